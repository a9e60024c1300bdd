int count = 1;
const limit = 3;
int twice(int n) => 2 * n;
String loadLibrary() => 'hidden by the prefix';

class Square<T> {
  static const sides = 4;
  const Square();
  Square.named();
  String toString() => 'square of $T';
}

enum Color { red }

extension type Id(int value) {}
