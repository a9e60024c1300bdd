import 'dart:developer';
import 'dart:math';

void main() {
  log(1); // error: more than one library
}
