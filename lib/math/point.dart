/// A position in the plane.
class Point<T extends num> {
  final T x;
  final T y;

  const Point(this.x, this.y);

  Point<T> operator +(Point<T> other) =>
      Point<T>((x + other.x) as T, (y + other.y) as T);

  Point<T> operator -(Point<T> other) =>
      Point<T>((x - other.x) as T, (y - other.y) as T);

  Point<T> operator *(num factor) =>
      Point<T>((x * factor) as T, (y * factor) as T);

  /// The distance from the origin.
  double get magnitude => sqrt(_sumOfSquares(x, y));

  double distanceTo(Point<T> other) =>
      sqrt(_sumOfSquares(x - other.x, y - other.y));

  T squaredDistanceTo(Point<T> other) =>
      _sumOfSquares(x - other.x, y - other.y) as T;

  bool operator ==(Object other) =>
      other is Point && x == other.x && y == other.y;

  int get hashCode => _mixHash(x.hashCode, y.hashCode);

  String toString() => 'Point($x, $y)';
}

num _sumOfSquares(num a, num b) => a * a + b * b;
