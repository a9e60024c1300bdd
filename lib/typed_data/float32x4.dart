/// Four single-precision numbers, each in a lane of its own.
final class Float32x4 {
  final double x;
  final double y;
  final double z;
  final double w;

  Float32x4(double x, double y, double z, double w)
    : x = _toFloat32(x),
      y = _toFloat32(y),
      z = _toFloat32(z),
      w = _toFloat32(w);

  factory Float32x4.splat(double value) =>
      Float32x4(value, value, value, value);
  factory Float32x4.zero() => Float32x4.splat(0);
  factory Float32x4.fromFloat64x2(Float64x2 xy) => Float32x4(xy.x, xy.y, 0, 0);

  factory Float32x4.fromInt32x4Bits(Int32x4 x) => Float32x4(
    _floatWithBits(x.x),
    _floatWithBits(x.y),
    _floatWithBits(x.z),
    _floatWithBits(x.w),
  );

  int get signMask => Int32x4.fromFloat32x4Bits(this).signMask;

  Float32x4 operator +(Float32x4 other) =>
      Float32x4(x + other.x, y + other.y, z + other.z, w + other.w);

  Float32x4 operator -(Float32x4 other) =>
      Float32x4(x - other.x, y - other.y, z - other.z, w - other.w);

  Float32x4 operator *(Float32x4 other) =>
      Float32x4(x * other.x, y * other.y, z * other.z, w * other.w);

  Float32x4 operator /(Float32x4 other) =>
      Float32x4(x / other.x, y / other.y, z / other.z, w / other.w);

  Float32x4 operator -() => Float32x4(-x, -y, -z, -w);
  Float32x4 abs() => Float32x4(x.abs(), y.abs(), z.abs(), w.abs());

  Float32x4 scale(double scale) =>
      Float32x4(x * scale, y * scale, z * scale, w * scale);

  Float32x4 sqrt() =>
      Float32x4(_squareRoot(x), _squareRoot(y), _squareRoot(z), _squareRoot(w));

  Float32x4 min(Float32x4 other) => Float32x4(
    _lesser(x, other.x),
    _lesser(y, other.y),
    _lesser(z, other.z),
    _lesser(w, other.w),
  );

  Float32x4 max(Float32x4 other) => Float32x4(
    _greater(x, other.x),
    _greater(y, other.y),
    _greater(z, other.z),
    _greater(w, other.w),
  );

  Float32x4 clamp(Float32x4 lowerLimit, Float32x4 upperLimit) =>
      lowerLimit.max(upperLimit.min(this));

  Float32x4 reciprocal() => Float32x4(1 / x, 1 / y, 1 / z, 1 / w);

  Float32x4 reciprocalSqrt() => Float32x4(
    _squareRoot(1 / x),
    _squareRoot(1 / y),
    _squareRoot(1 / z),
    _squareRoot(1 / w),
  );

  Int32x4 lessThan(Float32x4 other) =>
      Int32x4.bool(x < other.x, y < other.y, z < other.z, w < other.w);

  Int32x4 lessThanOrEqual(Float32x4 other) =>
      Int32x4.bool(x <= other.x, y <= other.y, z <= other.z, w <= other.w);

  Int32x4 equal(Float32x4 other) =>
      Int32x4.bool(x == other.x, y == other.y, z == other.z, w == other.w);

  Int32x4 notEqual(Float32x4 other) =>
      Int32x4.bool(x != other.x, y != other.y, z != other.z, w != other.w);

  Int32x4 greaterThan(Float32x4 other) => other.lessThan(this);
  Int32x4 greaterThanOrEqual(Float32x4 other) => other.lessThanOrEqual(this);

  Float32x4 withX(double x) => Float32x4(x, y, z, w);
  Float32x4 withY(double y) => Float32x4(x, y, z, w);
  Float32x4 withZ(double z) => Float32x4(x, y, z, w);
  Float32x4 withW(double w) => Float32x4(x, y, z, w);

  Float32x4 shuffle(int mask) => shuffleMix(this, mask);

  /// The first two lanes come from this vector, and the others from [other].
  Float32x4 shuffleMix(Float32x4 other, int mask) => Float32x4(
    _lane(_checkRange(mask, 0, 255, 'mask') & 3),
    _lane(mask >> 2 & 3),
    other._lane(mask >> 4 & 3),
    other._lane(mask >> 6),
  );

  double _lane(int index) => switch (index) {
    0 => x,
    1 => y,
    2 => z,
    _ => w,
  };

  String toString() => '[$x, $y, $z, $w]';

  // The masks for [shuffle]: two bits name the source of each lane.
  static const int xxxx = 0x00, xxxy = 0x40, xxxz = 0x80, xxxw = 0xc0;
  static const int xxyx = 0x10, xxyy = 0x50, xxyz = 0x90, xxyw = 0xd0;
  static const int xxzx = 0x20, xxzy = 0x60, xxzz = 0xa0, xxzw = 0xe0;
  static const int xxwx = 0x30, xxwy = 0x70, xxwz = 0xb0, xxww = 0xf0;
  static const int xyxx = 0x04, xyxy = 0x44, xyxz = 0x84, xyxw = 0xc4;
  static const int xyyx = 0x14, xyyy = 0x54, xyyz = 0x94, xyyw = 0xd4;
  static const int xyzx = 0x24, xyzy = 0x64, xyzz = 0xa4, xyzw = 0xe4;
  static const int xywx = 0x34, xywy = 0x74, xywz = 0xb4, xyww = 0xf4;
  static const int xzxx = 0x08, xzxy = 0x48, xzxz = 0x88, xzxw = 0xc8;
  static const int xzyx = 0x18, xzyy = 0x58, xzyz = 0x98, xzyw = 0xd8;
  static const int xzzx = 0x28, xzzy = 0x68, xzzz = 0xa8, xzzw = 0xe8;
  static const int xzwx = 0x38, xzwy = 0x78, xzwz = 0xb8, xzww = 0xf8;
  static const int xwxx = 0x0c, xwxy = 0x4c, xwxz = 0x8c, xwxw = 0xcc;
  static const int xwyx = 0x1c, xwyy = 0x5c, xwyz = 0x9c, xwyw = 0xdc;
  static const int xwzx = 0x2c, xwzy = 0x6c, xwzz = 0xac, xwzw = 0xec;
  static const int xwwx = 0x3c, xwwy = 0x7c, xwwz = 0xbc, xwww = 0xfc;
  static const int yxxx = 0x01, yxxy = 0x41, yxxz = 0x81, yxxw = 0xc1;
  static const int yxyx = 0x11, yxyy = 0x51, yxyz = 0x91, yxyw = 0xd1;
  static const int yxzx = 0x21, yxzy = 0x61, yxzz = 0xa1, yxzw = 0xe1;
  static const int yxwx = 0x31, yxwy = 0x71, yxwz = 0xb1, yxww = 0xf1;
  static const int yyxx = 0x05, yyxy = 0x45, yyxz = 0x85, yyxw = 0xc5;
  static const int yyyx = 0x15, yyyy = 0x55, yyyz = 0x95, yyyw = 0xd5;
  static const int yyzx = 0x25, yyzy = 0x65, yyzz = 0xa5, yyzw = 0xe5;
  static const int yywx = 0x35, yywy = 0x75, yywz = 0xb5, yyww = 0xf5;
  static const int yzxx = 0x09, yzxy = 0x49, yzxz = 0x89, yzxw = 0xc9;
  static const int yzyx = 0x19, yzyy = 0x59, yzyz = 0x99, yzyw = 0xd9;
  static const int yzzx = 0x29, yzzy = 0x69, yzzz = 0xa9, yzzw = 0xe9;
  static const int yzwx = 0x39, yzwy = 0x79, yzwz = 0xb9, yzww = 0xf9;
  static const int ywxx = 0x0d, ywxy = 0x4d, ywxz = 0x8d, ywxw = 0xcd;
  static const int ywyx = 0x1d, ywyy = 0x5d, ywyz = 0x9d, ywyw = 0xdd;
  static const int ywzx = 0x2d, ywzy = 0x6d, ywzz = 0xad, ywzw = 0xed;
  static const int ywwx = 0x3d, ywwy = 0x7d, ywwz = 0xbd, ywww = 0xfd;
  static const int zxxx = 0x02, zxxy = 0x42, zxxz = 0x82, zxxw = 0xc2;
  static const int zxyx = 0x12, zxyy = 0x52, zxyz = 0x92, zxyw = 0xd2;
  static const int zxzx = 0x22, zxzy = 0x62, zxzz = 0xa2, zxzw = 0xe2;
  static const int zxwx = 0x32, zxwy = 0x72, zxwz = 0xb2, zxww = 0xf2;
  static const int zyxx = 0x06, zyxy = 0x46, zyxz = 0x86, zyxw = 0xc6;
  static const int zyyx = 0x16, zyyy = 0x56, zyyz = 0x96, zyyw = 0xd6;
  static const int zyzx = 0x26, zyzy = 0x66, zyzz = 0xa6, zyzw = 0xe6;
  static const int zywx = 0x36, zywy = 0x76, zywz = 0xb6, zyww = 0xf6;
  static const int zzxx = 0x0a, zzxy = 0x4a, zzxz = 0x8a, zzxw = 0xca;
  static const int zzyx = 0x1a, zzyy = 0x5a, zzyz = 0x9a, zzyw = 0xda;
  static const int zzzx = 0x2a, zzzy = 0x6a, zzzz = 0xaa, zzzw = 0xea;
  static const int zzwx = 0x3a, zzwy = 0x7a, zzwz = 0xba, zzww = 0xfa;
  static const int zwxx = 0x0e, zwxy = 0x4e, zwxz = 0x8e, zwxw = 0xce;
  static const int zwyx = 0x1e, zwyy = 0x5e, zwyz = 0x9e, zwyw = 0xde;
  static const int zwzx = 0x2e, zwzy = 0x6e, zwzz = 0xae, zwzw = 0xee;
  static const int zwwx = 0x3e, zwwy = 0x7e, zwwz = 0xbe, zwww = 0xfe;
  static const int wxxx = 0x03, wxxy = 0x43, wxxz = 0x83, wxxw = 0xc3;
  static const int wxyx = 0x13, wxyy = 0x53, wxyz = 0x93, wxyw = 0xd3;
  static const int wxzx = 0x23, wxzy = 0x63, wxzz = 0xa3, wxzw = 0xe3;
  static const int wxwx = 0x33, wxwy = 0x73, wxwz = 0xb3, wxww = 0xf3;
  static const int wyxx = 0x07, wyxy = 0x47, wyxz = 0x87, wyxw = 0xc7;
  static const int wyyx = 0x17, wyyy = 0x57, wyyz = 0x97, wyyw = 0xd7;
  static const int wyzx = 0x27, wyzy = 0x67, wyzz = 0xa7, wyzw = 0xe7;
  static const int wywx = 0x37, wywy = 0x77, wywz = 0xb7, wyww = 0xf7;
  static const int wzxx = 0x0b, wzxy = 0x4b, wzxz = 0x8b, wzxw = 0xcb;
  static const int wzyx = 0x1b, wzyy = 0x5b, wzyz = 0x9b, wzyw = 0xdb;
  static const int wzzx = 0x2b, wzzy = 0x6b, wzzz = 0xab, wzzw = 0xeb;
  static const int wzwx = 0x3b, wzwy = 0x7b, wzwz = 0xbb, wzww = 0xfb;
  static const int wwxx = 0x0f, wwxy = 0x4f, wwxz = 0x8f, wwxw = 0xcf;
  static const int wwyx = 0x1f, wwyy = 0x5f, wwyz = 0x9f, wwyw = 0xdf;
  static const int wwzx = 0x2f, wwzy = 0x6f, wwzz = 0xaf, wwzw = 0xef;
  static const int wwwx = 0x3f, wwwy = 0x7f, wwwz = 0xbf, wwww = 0xff;
}

// Where a lane is NaN, or the two are equal, these give the second.
double _lesser(double a, double b) => a < b ? a : b;
double _greater(double a, double b) => a > b ? a : b;

final Float32List _floatCell = Float32List(1);
final Int32List _bitsCell = _floatCell.buffer.asInt32List();

double _floatWithBits(int bits) {
  _bitsCell[0] = bits;
  return _floatCell[0];
}

int _bitsOfFloat(double value) {
  _floatCell[0] = value;
  return _bitsCell[0];
}

@pragma('reifold:intrinsic', 'num.toFloat32')
external double _toFloat32(num value);
@pragma('reifold:intrinsic', 'math.sqrt')
external double _squareRoot(num value);
