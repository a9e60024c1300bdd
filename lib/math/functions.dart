const double e = 2.718281828459045;
const double pi = 3.141592653589793;
const double ln2 = 0.6931471805599453;
const double ln10 = 2.302585092994046;
const double log2e = 1.4426950408889634;
const double log10e = 0.4342944819032518;
const double sqrt1_2 = 0.7071067811865476;
const double sqrt2 = 1.4142135623730951;

/// NaN if either is NaN; `-0.0` counts as less than `0`.
@pragma('reifold:intrinsic', 'math.min')
external T min<T extends num>(T a, T b);

/// NaN if either is NaN; `0` counts as more than `-0.0`.
@pragma('reifold:intrinsic', 'math.max')
external T max<T extends num>(T a, T b);

@pragma('reifold:intrinsic', 'math.pow')
external num pow(num x, num exponent);
@pragma('reifold:intrinsic', 'math.sqrt')
external double sqrt(num x);
@pragma('reifold:intrinsic', 'math.exp')
external double exp(num x);

/// The natural logarithm.
@pragma('reifold:intrinsic', 'math.log')
external double log(num x);

@pragma('reifold:intrinsic', 'math.sin')
external double sin(num radians);
@pragma('reifold:intrinsic', 'math.cos')
external double cos(num radians);
@pragma('reifold:intrinsic', 'math.tan')
external double tan(num radians);
@pragma('reifold:intrinsic', 'math.asin')
external double asin(num x);
@pragma('reifold:intrinsic', 'math.acos')
external double acos(num x);
@pragma('reifold:intrinsic', 'math.atan')
external double atan(num x);

/// The angle from the positive x-axis to the point ([b], [a]).
@pragma('reifold:intrinsic', 'math.atan2')
external double atan2(num a, num b);
