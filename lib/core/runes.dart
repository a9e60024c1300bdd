/// The code points of a string. A lone surrogate counts as one.
final class Runes extends Iterable<int> {
  final String string;

  Runes(this.string);

  RuneIterator get iterator => RuneIterator(string);

  int get last {
    final runes = RuneIterator.at(string, string.length);
    return runes.movePrevious() ? runes.current : _throwNoElement();
  }
}

/// Goes through the code points of a string, in either direction.
final class RuneIterator implements Iterator<int> {
  final String string;

  /// The code units of the current rune. There are none between runes.
  int _start = 0;
  int _end = 0;

  RuneIterator(this.string);

  RuneIterator.at(this.string, int index) {
    reset(index);
  }

  int get rawIndex => _start == _end ? -1 : _start;

  set rawIndex(int rawIndex) {
    reset(
      IndexError.check(
        rawIndex,
        string.length,
        indexable: string,
        name: 'rawIndex',
      ),
    );
    moveNext();
  }

  int get currentSize => _end - _start;
  String get currentAsString => _substring(string, _start, _end);

  int get current {
    if (_start == _end) return -1;
    final unit = _codeUnitAt(string, _start);
    if (currentSize == 1) return unit;
    final low = _codeUnitAt(string, _start + 1) & 0x3ff;
    return 0x10000 + (unit & 0x3ff) * 0x400 + low;
  }

  void reset([int rawIndex = 0]) {
    if (_splitsSurrogatePair(string, _checkRange(rawIndex, 0, string.length))) {
      _throwArgumentError('The index is inside a surrogate pair');
    }
    _start = _end = rawIndex;
  }

  bool moveNext() {
    _start = _end;
    if (_start == string.length) return false;
    _end += _splitsSurrogatePair(string, _start + 1) ? 2 : 1;
    return true;
  }

  bool movePrevious() {
    _end = _start;
    if (_end == 0) return false;
    _start -= _splitsSurrogatePair(string, _end - 1) ? 2 : 1;
    return true;
  }
}
