/// Two double-precision numbers, each in a lane of its own.
final class Float64x2 {
  final double x;
  final double y;

  Float64x2(this.x, this.y);

  factory Float64x2.splat(double v) => Float64x2(v, v);
  factory Float64x2.zero() => Float64x2(0, 0);
  factory Float64x2.fromFloat32x4(Float32x4 v) => Float64x2(v.x, v.y);

  int get signMask => Float32x4.fromFloat64x2(this).signMask;

  Float64x2 operator +(Float64x2 other) => Float64x2(x + other.x, y + other.y);

  Float64x2 operator -(Float64x2 other) => Float64x2(x - other.x, y - other.y);

  Float64x2 operator *(Float64x2 other) => Float64x2(x * other.x, y * other.y);

  Float64x2 operator /(Float64x2 other) => Float64x2(x / other.x, y / other.y);

  Float64x2 operator -() => Float64x2(-x, -y);
  Float64x2 abs() => Float64x2(x.abs(), y.abs());

  Float64x2 scale(double s) => Float64x2(x * s, y * s);

  Float64x2 sqrt() => Float64x2(_squareRoot(x), _squareRoot(y));

  Float64x2 min(Float64x2 other) =>
      Float64x2(_lesser(x, other.x), _lesser(y, other.y));

  Float64x2 max(Float64x2 other) =>
      Float64x2(_greater(x, other.x), _greater(y, other.y));

  Float64x2 clamp(Float64x2 lowerLimit, Float64x2 upperLimit) =>
      lowerLimit.max(upperLimit.min(this));

  Float64x2 withX(double x) => Float64x2(x, y);
  Float64x2 withY(double y) => Float64x2(x, y);

  String toString() => '[$x, $y]';
}
