/// A number with no fraction. Bit operations work on the low 32 bits and give
/// unsigned results.
abstract final class int extends num {
  const factory int.fromEnvironment(String name, {int defaultValue = 0}) =>
      _throwNotConstant();

  static int parse(String source, {int? radix}) =>
      _tryParseInt(source, radix) ??
      _throwFormatException('Invalid integer', source);

  static int? tryParse(String source, {int? radix}) =>
      _tryParseInt(source, radix);

  int operator -();
  int abs();
  int get sign;

  @pragma('reifold:intrinsic', 'int.and')
  external int operator &(int other);
  @pragma('reifold:intrinsic', 'int.or')
  external int operator |(int other);
  @pragma('reifold:intrinsic', 'int.xor')
  external int operator ^(int other);
  @pragma('reifold:intrinsic', 'int.not')
  external int operator ~();

  @pragma('reifold:always-inline')
  int operator <<(int shiftAmount) => shiftAmount >= 0 && shiftAmount < 32
      ? _shiftLeft(this, shiftAmount)
      : _shiftOut(0, shiftAmount);

  @pragma('reifold:always-inline')
  int operator >>(int shiftAmount) {
    if (shiftAmount >= 0 && shiftAmount < 32) {
      return this < 0
          ? _shiftRight(this, shiftAmount)
          : _shiftRightUnsigned(this, shiftAmount);
    }
    return _shiftOut(this, shiftAmount);
  }

  @pragma('reifold:always-inline')
  int operator >>>(int shiftAmount) => shiftAmount >= 0 && shiftAmount < 32
      ? _shiftRightUnsigned(this, shiftAmount)
      : _shiftOut(0, shiftAmount);

  bool get isEven => this & 1 == 0;
  bool get isOdd => this & 1 == 1;

  int get bitLength {
    num rest = this < 0 ? -this - 1 : this;
    var bits = 32;
    for (; rest >= _twoTo32; bits += 32) {
      rest = rest ~/ _twoTo32;
    }
    return bits - _leadingZeros(_toInt32(rest));
  }

  int toUnsigned(int width) => this & ((1 << width) - 1);

  int toSigned(int width) {
    final signBit = 1 << (width - 1);
    return (this & (signBit - 1)) - (this & signBit);
  }

  int gcd(int other) {
    var a = abs();
    var b = other.abs();
    while (b > 0) {
      final rest = a % b;
      a = b;
      b = rest;
    }
    return a;
  }

  int modPow(int exponent, int modulus) {
    _checkNotNegative(exponent, 'exponent');
    if (modulus <= 0) _throwRangeError(modulus, 1, null, 'modulus');
    var result = 1;
    var square = this % modulus;
    for (var rest = exponent; rest > 0; rest ~/= 2) {
      if (rest.isOdd) result = _multiplyModulo(result, square, modulus);
      square = _multiplyModulo(square, square, modulus);
    }
    return result;
  }

  int modInverse(int modulus) {
    if (modulus <= 0) _throwRangeError(modulus, 1, null, 'modulus');
    // Euclid's algorithm, with each remainder kept as a multiple of `this`.
    var remainder = modulus;
    var factor = 0;
    var nextRemainder = this % modulus;
    var nextFactor = 1;
    while (nextRemainder > 0) {
      final rest = remainder % nextRemainder;
      final quotient = (remainder - rest) ~/ nextRemainder;
      final restFactor = factor - quotient * nextFactor;
      remainder = nextRemainder;
      factor = nextFactor;
      nextRemainder = rest;
      nextFactor = restFactor;
    }
    if (remainder != 1) throw Exception('Not coprime');
    return factor % modulus;
  }

  String toRadixString(int radix) =>
      _toRadix(this, _checkRange(radix, 2, 36, 'radix'));
}

/// A shift by a count outside 0 to 31, which leaves only the sign of [value].
@pragma('reifold:never-inline')
int _shiftOut(int value, int count) {
  if (count < 0) _throwArgumentError('A shift count must not be negative');
  return value < 0 ? _shiftRight(value, 31) : 0;
}

/// Exact for any factors below [modulus], though their product may not be.
int _multiplyModulo(int a, int b, int modulus) {
  const largestExact = 0x1fffffffffffff;
  if (a * b <= largestExact) return a * b % modulus;
  var product = 0;
  for (; b > 0; b ~/= 2) {
    if (b.isOdd) product = (product - (modulus - a)) % modulus;
    a = (a - (modulus - a)) % modulus;
  }
  return product;
}
