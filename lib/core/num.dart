/// A JavaScript number. Every member that both [int] and [double] have is
/// implemented here; they redeclare some only to narrow the types.
sealed class num implements Comparable<num> {
  /// [onError] is never called.
  static num parse(String input, [@deprecated num onError(String input)?]) =>
      tryParse(input) ?? (throw FormatException(input));

  static num? tryParse(String input) =>
      int.tryParse(input) ?? double.tryParse(input);

  @pragma('reifold:intrinsic', 'num.add')
  external num operator +(num other);
  @pragma('reifold:intrinsic', 'num.subtract')
  external num operator -(num other);
  @pragma('reifold:intrinsic', 'num.multiply')
  external num operator *(num other);
  @pragma('reifold:intrinsic', 'num.divide')
  external double operator /(num other);
  @pragma('reifold:intrinsic', 'num.negate')
  external num operator -();
  @pragma('reifold:intrinsic', 'num.remainder')
  external num remainder(num other);
  @pragma('reifold:intrinsic', 'num.abs')
  external num abs();

  /// Never negative. Adding zero turns `-0.0` into `0`.
  @pragma('reifold:always-inline')
  num operator %(num other) {
    final rest = _remainder(this, other);
    return rest < 0 ? rest + other.abs() : rest + 0;
  }

  @pragma('reifold:always-inline')
  int operator ~/(num other) => other >= 1 && identical(_toInt32(this), this)
      ? _toInt32(this / other)
      : _truncatingDivide(this, other);

  @pragma('reifold:intrinsic', 'num.less')
  external bool operator <(num other);
  @pragma('reifold:intrinsic', 'num.lessOrEqual')
  external bool operator <=(num other);
  @pragma('reifold:intrinsic', 'num.greater')
  external bool operator >(num other);
  @pragma('reifold:intrinsic', 'num.greaterOrEqual')
  external bool operator >=(num other);

  /// A total order: `-0.0` is below `0`, and NaN is above everything else.
  int compareTo(num other) {
    if (this < other) return -1;
    if (this > other) return 1;
    return this == other && this != 0 ? 0 : _compareZeroOrNaN(this, other);
  }

  int get hashCode {
    final low = _toInt32(this);
    return low == this ? low & _hashMask : _wideHash(this);
  }

  @pragma('reifold:intrinsic', 'num.isFinite')
  external bool get isFinite;
  bool get isInfinite => abs() == double.infinity;
  bool get isNaN => !identical(this, this);
  bool get isNegative => this < 0 || _isNegativeZero(this);

  num get sign {
    if (this > 0) return 1;
    return this < 0 ? -1 : this;
  }

  int round() => _wholeToInt(roundToDouble());
  int floor() => _wholeToInt(_floor(this));
  int ceil() => _wholeToInt(_ceil(this));
  int truncate() => _wholeToInt(_truncate(this));
  int toInt() => _wholeToInt(_truncate(this));

  double roundToDouble() =>
      this < 0 ? -_roundHalfUp(-this) : _roundHalfUp(this);
  double floorToDouble() => _floor(this);
  double ceilToDouble() => _ceil(this);
  double truncateToDouble() => _truncate(this);
  double toDouble() => _trust<double>(this);

  num clamp(num lowerLimit, num upperLimit) {
    if (lowerLimit.compareTo(upperLimit) > 0) {
      _throwArgumentError('The lower limit is above the upper limit');
    }
    if (compareTo(lowerLimit) < 0) return lowerLimit;
    return compareTo(upperLimit) > 0 ? upperLimit : this;
  }

  @pragma('reifold:never-inline')
  String toString() => _isNegativeZero(this) ? '-0.0' : _numberToString(this);

  String toStringAsFixed(int fractionDigits) => _withZeroSign(
    this,
    _toFixed(this, _checkRange(fractionDigits, 0, 20, 'fractionDigits')),
  );

  String toStringAsExponential([int? fractionDigits]) => _withZeroSign(
    this,
    fractionDigits == null
        ? _toShortestExponential(this)
        : _toExponential(
            this,
            _checkRange(fractionDigits, 0, 20, 'fractionDigits'),
          ),
  );

  String toStringAsPrecision(int precision) => _withZeroSign(
    this,
    _toPrecision(this, _checkRange(precision, 1, 21, 'precision')),
  );
}

const int _twoTo32 = 0x100000000;

@pragma('reifold:never-inline')
int _wideHash(num value) => _mixHash(
  _toInt32(value) ^ _toInt32(value / _twoTo32),
  _toInt32(value * _twoTo32),
);

bool _isNegativeZero(num value) => value == 0 && 1 / value < 0;

/// JavaScript's formatting drops the sign of `-0.0`.
String _withZeroSign(num value, String text) =>
    _isNegativeZero(value) ? '-$text' : text;

/// Adding zero turns `-0.0` into `0`.
int _wholeToInt(double whole) => whole.isFinite
    ? _trust<int>(whole + 0)
    : _throwUnsupported('Infinity or NaN has no integer value');

@pragma('reifold:never-inline')
int _truncatingDivide(num a, num b) => (a / b).truncate();

@pragma('reifold:never-inline')
int _compareZeroOrNaN(num a, num b) => (_specialRank(a) - _specialRank(b)).sign;

/// Orders numbers that `<` does not tell apart.
int _specialRank(num value) {
  if (value.isNaN) return 2;
  return _isNegativeZero(value) ? 0 : 1;
}
