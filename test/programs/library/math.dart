// dart:math.

import 'dart:math';

void main() {
  print([e, pi, ln2, ln10, log2e, log10e, sqrt1_2, sqrt2]);
  final samples = <num>[-1, -0.0, 0, 0.5, 2, double.infinity, double.nan];
  for (final a in samples) {
    print(
      [
        sqrt,
        exp,
        log,
        sin,
        cos,
        tan,
        asin,
        acos,
        atan,
      ].map((f) => f(a).toStringAsFixed(6)).toList(),
    );
    print([
      for (final b in samples)
        [
          min(a, b),
          max(a, b),
          pow(a, b).toStringAsFixed(3),
          atan2(a, b).toStringAsFixed(3),
        ],
    ]);
  }
  print([3, 9, 4].reduce(max));

  const a = Point(3, 4);
  const b = Point(-1, 1);
  print([
    a + b,
    a - b,
    a * 2,
    a.magnitude,
    a.distanceTo(b),
    a.squaredDistanceTo(b),
    a == Point(3.0, 4.0),
    a == b,
    {a, Point(3, 4)},
  ]);
  show('a * 0.5', () => a * 0.5);

  final box = Rectangle.fromPoints(a, b);
  print([
    box,
    box.right,
    box.bottom,
    box.topLeft,
    box.topRight,
    box.bottomLeft,
    box.bottomRight,
  ]);
  for (final other in const [
    Rectangle(0, 2, 1, 1),
    Rectangle(3, 4, 5, 5),
    Rectangle(9, 0, 1, 9),
    Rectangle(-1, 1, 4, 3),
    Rectangle(0, 0, -2, 2),
  ]) {
    print([
      other,
      box.intersects(other),
      box.intersection(other),
      box.boundingBox(other),
      box.containsRectangle(other),
      box.containsPoint(other.topLeft),
      box == other,
    ]);
  }
  print(Rectangle(0.5, 0, -0.0, double.negativeInfinity));

  final mutable = MutableRectangle.fromPoints(a, b);
  print([
    mutable == box,
    mutable.hashCode == box.hashCode,
    mutable is Rectangle<int>,
  ]);
  print(
    mutable
      ..left = 5
      ..top = 6
      ..width = -1
      ..height = 2,
  );
  print(MutableRectangle(1, 2, 3, -4));
}

/// Prints what [action] gives, or the class of what it throws.
void show(String label, Object? Function() action) {
  try {
    print('$label: ${action()}');
  } catch (error) {
    print('$label throws ${classOf(error)}');
  }
}

String classOf(Object error) {
  if (error is IndexError) return 'IndexError';
  if (error is RangeError) return 'RangeError';
  if (error is ArgumentError) return 'ArgumentError';
  if (error is StateError) return 'StateError';
  if (error is UnsupportedError) return 'UnsupportedError';
  if (error is ConcurrentModificationError)
    return 'ConcurrentModificationError';
  if (error is TypeError) return 'TypeError';
  if (error is FormatException) return 'FormatException';
  return error is Exception ? 'Exception' : 'something else';
}
