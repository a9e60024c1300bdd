// JavaScript's parsers accept any prefix, so the whole text is validated first.

const int _plus = 0x2b;
const int _minus = 0x2d;
const int _period = 0x2e;
const int _digitZero = 0x30;
const int _lowercaseA = 0x61;
const int _lowercaseE = 0x65;
const int _lowercaseX = 0x78;
const int _lowercaseBit = 0x20;

int? _tryParseInt(String source, int? radix) {
  final text = source.trim();
  var start = _skipSign(text, 0);
  var base = _checkRange(radix ?? 10, 2, 36, 'radix');
  if (radix == null &&
      _unitOrZero(text, start) == _digitZero &&
      _unitOrZero(text, start + 1) | _lowercaseBit == _lowercaseX) {
    start += 2;
    base = 16;
  }
  return _isDigitsFrom(text, start, base) ? _parseInt(text, base) : null;
}

bool _isDoubleLiteral(String text) {
  final start = _skipSign(text, 0);
  var end = _skipDigits(text, start, 10);
  var hasDigits = end > start;
  if (_unitOrZero(text, end) == _period) {
    final fraction = end + 1;
    end = _skipDigits(text, fraction, 10);
    hasDigits = hasDigits || end > fraction;
  }
  if (!hasDigits) {
    final word = _substring(text, start, text.length);
    return word == 'NaN' || word == 'Infinity';
  }
  if (_unitOrZero(text, end) | _lowercaseBit == _lowercaseE) {
    return _isDigitsFrom(text, _skipSign(text, end + 1), 10);
  }
  return end == text.length;
}

bool _isDigitsFrom(String text, int start, int radix) =>
    start < text.length && _skipDigits(text, start, radix) == text.length;

int _skipSign(String text, int index) {
  final unit = _unitOrZero(text, index);
  return unit == _plus || unit == _minus ? index + 1 : index;
}

int _skipDigits(String text, int index, int radix) {
  while (_isDigit(_unitOrZero(text, index), radix)) {
    index++;
  }
  return index;
}

bool _isDigit(int unit, int radix) {
  final digit = unit - _digitZero;
  if (digit < 10) return digit >= 0 && digit < radix;
  final letter = (unit | _lowercaseBit) - _lowercaseA;
  return letter >= 0 && letter + 10 < radix;
}

int _unitOrZero(String text, int index) =>
    index < text.length ? _codeUnitAt(text, index) : 0;
