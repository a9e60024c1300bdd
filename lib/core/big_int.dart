/// An integer of any size. Bit operations see it in two's complement.
final class BigInt implements Comparable<BigInt> {
  /// JavaScript's `bigint`.
  final Object _value;

  BigInt._(this._value);

  /// Drops the fraction of [value].
  factory BigInt.from(num value) => value.isFinite
      ? BigInt._(_toBig(_truncate(value)))
      : _throwArgumentError('Infinity or NaN has no integer value');

  static BigInt get zero => _bigZero;
  static BigInt get one => _bigOne;
  static BigInt get two => _bigTwo;

  static BigInt parse(String source, {int? radix}) =>
      tryParse(source, radix: radix) ??
      _throwFormatException('Invalid integer', source);

  static BigInt? tryParse(String source, {int? radix}) {
    if (_tryParseInt(source, radix) == null) return null;
    final text = source.trim();
    final digits = text.substring(_skipSign(text, 0));
    final isHexadecimal = radix == null && !_isDigitsFrom(digits, 0, 10);
    final magnitude = isHexadecimal
        ? _parseMagnitude(digits.substring('0x'.length), 16)
        : _parseMagnitude(digits, radix ?? 10);
    return text.startsWith('-') ? -magnitude : magnitude;
  }

  // Arithmetic.

  BigInt operator -() => BigInt._(_bigNegate(_value));
  BigInt operator +(BigInt other) => BigInt._(_bigAdd(_value, other._value));

  BigInt operator -(BigInt other) =>
      BigInt._(_bigSubtract(_value, other._value));

  BigInt operator *(BigInt other) =>
      BigInt._(_bigMultiply(_value, other._value));

  double operator /(BigInt other) => toDouble() / other.toDouble();

  BigInt operator ~/(BigInt other) =>
      BigInt._(_bigDivide(_value, other._asDivisor));

  BigInt remainder(BigInt other) =>
      BigInt._(_bigRemainder(_value, other._asDivisor));

  /// Never negative.
  BigInt operator %(BigInt other) {
    final rest = remainder(other);
    return rest.isNegative ? rest + other.abs() : rest;
  }

  BigInt abs() => isNegative ? -this : this;

  BigInt pow(int exponent) {
    if (exponent < 0) _throwArgumentError(_negativeExponent);
    if (exponent == 0) return one;
    final root = pow(exponent ~/ 2);
    return exponent.isOdd ? root * root * this : root * root;
  }

  BigInt modPow(BigInt exponent, BigInt modulus) {
    if (exponent.isNegative) _throwArgumentError(_negativeExponent);
    modulus._checkModulus();
    if (exponent._isZero) return one;
    final base = this % modulus;
    final bits = exponent.toRadixString(2);
    var result = base;
    for (var i = 1; i < bits.length; i++) {
      result = (result * result).remainder(modulus);
      if (bits[i] == '1') result = (result * base).remainder(modulus);
    }
    return result;
  }

  BigInt modInverse(BigInt modulus) {
    modulus._checkModulus();
    // Euclid's algorithm, with each remainder kept as a multiple of `this`.
    var remainder = modulus;
    var factor = zero;
    var nextRemainder = this % modulus;
    var nextFactor = one;
    while (!nextRemainder._isZero) {
      final quotient = remainder ~/ nextRemainder;
      final rest = remainder - quotient * nextRemainder;
      final restFactor = factor - quotient * nextFactor;
      remainder = nextRemainder;
      factor = nextFactor;
      nextRemainder = rest;
      nextFactor = restFactor;
    }
    if (remainder != one) throw Exception('Not coprime');
    return factor % modulus;
  }

  BigInt gcd(BigInt other) {
    var a = this;
    var b = other;
    while (!b._isZero) {
      final rest = a.remainder(b);
      a = b;
      b = rest;
    }
    return a.abs();
  }

  // Bits.

  BigInt operator ~() => BigInt._(_bigNot(_value));
  BigInt operator &(BigInt other) => BigInt._(_bigAnd(_value, other._value));
  BigInt operator |(BigInt other) => BigInt._(_bigOr(_value, other._value));
  BigInt operator ^(BigInt other) => BigInt._(_bigXor(_value, other._value));

  BigInt operator <<(int shiftAmount) =>
      BigInt._(_bigShift(_value, _shiftCount(shiftAmount)));

  BigInt operator >>(int shiftAmount) =>
      BigInt._(_bigShift(_value, _bigNegate(_shiftCount(shiftAmount))));

  int get bitLength {
    final digits = _bigToRadix(isNegative ? _bigNot(_value) : _value, 16);
    return (digits.length - 1) * 4 + _parseInt(digits[0], 16).bitLength;
  }

  BigInt toUnsigned(int width) => this & ((one << width) - one);

  BigInt toSigned(int width) {
    final signBit = one << (width - 1);
    return (this & (signBit - one)) - (this & signBit);
  }

  // Comparison.

  bool operator <(BigInt other) => _bigLess(_value, other._value);
  bool operator >(BigInt other) => _bigLess(other._value, _value);
  bool operator <=(BigInt other) => !(this > other);
  bool operator >=(BigInt other) => !(this < other);

  int compareTo(BigInt other) {
    if (this < other) return -1;
    return this > other ? 1 : 0;
  }

  bool operator ==(Object other) =>
      other is BigInt && identical(_value, other._value);

  int get hashCode {
    const largestSmallPrime = 1073741789;
    return _bigToNumber(
      _bigRemainder(_value, _toBig(largestSmallPrime)),
    ).hashCode;
  }

  int get sign => compareTo(zero);
  bool get isNegative => _bigLess(_value, _toBig(0));
  bool get isEven => (this & one)._isZero;
  bool get isOdd => !isEven;

  // Conversion.

  /// Whether [toInt] is exact.
  bool get isValidInt {
    final nearest = toDouble();
    return nearest.isFinite && identical(_toBig(nearest), _value);
  }

  int toInt() => _trust<int>(_bigToNumber(_value));
  double toDouble() => _bigToNumber(_value);

  String toString() => _bigToRadix(_value, 10);

  String toRadixString(int radix) =>
      _bigToRadix(_value, _checkRange(radix, 2, 36));

  bool get _isZero => identical(_value, _toBig(0));

  Object get _asDivisor =>
      _isZero ? throw const IntegerDivisionByZeroException() : _value;

  void _checkModulus() {
    if (sign <= 0) _throwArgumentError('The modulus must be positive');
  }
}

final BigInt _bigZero = BigInt._(_toBig(0));
final BigInt _bigOne = BigInt._(_toBig(1));
final BigInt _bigTwo = BigInt._(_toBig(2));

const String _negativeExponent = 'The exponent must not be negative';

Object _shiftCount(int count) => count >= 0 && count.isFinite
    ? _toBig(count)
    : _throwArgumentError('A shift count must be finite and not negative');

/// It works by halves, so that long numbers do not take quadratic time.
BigInt _parseMagnitude(String digits, int radix) {
  const mostExactDigits = 10;
  if (digits.length <= mostExactDigits) {
    return BigInt._(_toBig(_parseInt(digits, radix)));
  }
  final middle = digits.length ~/ 2;
  final scale = BigInt._(_toBig(radix)).pow(digits.length - middle);
  return _parseMagnitude(digits.substring(0, middle), radix) * scale +
      _parseMagnitude(digits.substring(middle), radix);
}

@pragma('reifold:intrinsic', 'bigint.fromNumber')
external Object _toBig(num whole);
@pragma('reifold:intrinsic', 'bigint.toNumber')
external double _bigToNumber(Object value);
@pragma('reifold:intrinsic', 'bigint.toRadix')
external String _bigToRadix(Object value, int radix);
@pragma('reifold:intrinsic', 'bigint.less')
external bool _bigLess(Object a, Object b);
@pragma('reifold:intrinsic', 'bigint.negate')
external Object _bigNegate(Object value);
@pragma('reifold:intrinsic', 'bigint.not')
external Object _bigNot(Object value);
@pragma('reifold:intrinsic', 'bigint.add')
external Object _bigAdd(Object a, Object b);
@pragma('reifold:intrinsic', 'bigint.subtract')
external Object _bigSubtract(Object a, Object b);
@pragma('reifold:intrinsic', 'bigint.multiply')
external Object _bigMultiply(Object a, Object b);
@pragma('reifold:intrinsic', 'bigint.divide')
external Object _bigDivide(Object a, Object b);
@pragma('reifold:intrinsic', 'bigint.remainder')
external Object _bigRemainder(Object a, Object b);
@pragma('reifold:intrinsic', 'bigint.and')
external Object _bigAnd(Object a, Object b);
@pragma('reifold:intrinsic', 'bigint.or')
external Object _bigOr(Object a, Object b);
@pragma('reifold:intrinsic', 'bigint.xor')
external Object _bigXor(Object a, Object b);
@pragma('reifold:intrinsic', 'bigint.shift')
external Object _bigShift(Object value, Object count);
