/// Any number. On the web every [int] is also a `double` when tested.
abstract final class double extends num {
  static const double nan = 0.0 / 0.0;
  static const double infinity = 1.0 / 0.0;
  static const double negativeInfinity = -1.0 / 0.0;
  static const double minPositive = 5e-324;
  static const double maxFinite = 1.7976931348623157e+308;

  static double parse(String source) =>
      tryParse(source) ?? _throwFormatException('Invalid double', source);

  static double? tryParse(String source) {
    final text = source.trim();
    return _isDoubleLiteral(text) ? _parseFloat(text) : null;
  }

  double operator +(num other);
  double operator -(num other);
  double operator *(num other);
  double operator %(num other);
  double operator -();
  double remainder(num other);
  double abs();
  double get sign;
}
