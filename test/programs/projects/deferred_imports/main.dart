import 'dart:math' deferred as math;

import 'other.dart';
import 'shapes.dart' deferred as p;
import 'shapes.dart' deferred as q;

int argument() {
  print('argument');
  return 5;
}

void useAll() {
  for (final use in <Object? Function()>[
    () => p.count,
    () => p.count += argument(),
    () => p.limit,
    () => p.twice(argument()),
    () => (p.twice)(1),
    () => p.Square<int>(),
    () => new p.Square.named(),
    () => p.Square.sides,
    () => p.Square,
    () => p.Color.red,
    () => p.Id(7).value,
    () => q.count,
    countElsewhere,
    () => math.max(1, 2),
  ]) {
    try {
      print(use());
    } on NoSuchMethodError {
      print('not loaded');
    }
  }
}

Future<void> main() async {
  final load = p.loadLibrary;
  print([load.runtimeType, load == p.loadLibrary]);
  final loading = load();
  useAll();
  print(await loading);
  await p.loadLibrary();
  await math.loadLibrary();
  useAll();
}
