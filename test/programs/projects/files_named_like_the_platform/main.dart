// A name that two libraries have gets the name of its file, which must not make it one of the platform's.
import 'dart:developer' as platform;
import 'dart:math' as math;

import 'core.dart' as core;
import 'developer.dart' as developer;

void log(String text) => print('main.dart: $text');

int max(int a, int b) => 0;

void main(List<String> arguments) {
  if (arguments.isNotEmpty) platform.log('unused');
  developer.log('a');
  log('b');
  print([max(1, 2), core.max(1, 2), math.max(1, 2)]);
}
