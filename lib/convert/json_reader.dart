const int _quotationMark = 0x22;
const int _comma = 0x2c;
const int _colon = 0x3a;
const int _openBracket = 0x5b;
const int _backslash = 0x5c;
const int _closeBracket = 0x5d;
const int _openBrace = 0x7b;
const int _closeBrace = 0x7d;

/// A list or a map whose end has not been read yet.
final class _OpenValue {
  final _OpenValue? outer;

  /// The one of these that is not null is the value.
  final List<dynamic>? list;
  final _HashTable? table;

  /// The key of the value that is being read for a map.
  String key = '';

  _OpenValue(this.outer, this.list, this.table);

  int get closer => list == null ? _closeBrace : _closeBracket;

  Object get value =>
      list ?? _HashMap<String, dynamic>(_trust<_HashTable>(table));

  void add(Object? value, _Reviver? reviver) {
    final list = this.list;
    if (reviver != null) value = reviver(list?.length ?? key, value);
    if (list != null) _listPush(list, value);
    table?.put(key, value);
  }
}

/// It keeps its own stack, so that nesting of any depth can be read.
final class _JsonReader {
  final String _source;
  final _Reviver? _reviver;
  int _position = 0;

  _JsonReader(this._source, this._reviver);

  Object? readDocument() {
    final value = _readValue();
    _skipSpace();
    if (_position < _source.length) _fail();
    final reviver = _reviver;
    return reviver == null ? value : reviver(null, value);
  }

  Object? _readValue() {
    _OpenValue? open;
    while (true) {
      if (open != null && open.table != null) open.key = _readKey();
      final Object? complete;
      final opened = _tryOpen(open);
      if (opened == null) {
        complete = _readPrimitive();
      } else if (_take(opened.closer)) {
        complete = opened.value;
      } else {
        open = opened;
        continue;
      }
      for (var value = complete; ; open = open.outer) {
        if (open == null) return value;
        open.add(value, _reviver);
        if (_take(_comma)) break;
        _expect(open.closer);
        value = open.value;
      }
    }
  }

  _OpenValue? _tryOpen(_OpenValue? outer) {
    if (_take(_openBracket)) return _OpenValue(outer, [], null);
    return _take(_openBrace) ? _OpenValue(outer, null, _HashTable(true)) : null;
  }

  String _readKey() {
    _expect(_quotationMark);
    final key = _readString();
    _expect(_colon);
    return key;
  }

  Object? _readPrimitive() {
    if (_take(_quotationMark)) return _readString();
    if (_unit == _minus || _isDigit(_unit, 10)) return _readNumber();
    if (_takeWord('true')) return true;
    if (_takeWord('false')) return false;
    return _takeWord('null') ? null : _fail();
  }

  num _readNumber() {
    final start = _position;
    if (_unit == _minus) _position++;
    if (_unit == _digitZero) {
      _position++;
    } else {
      _readDigits();
    }
    if (_unit == _period) {
      _position++;
      _readDigits();
    }
    if (_unit | _lowercaseBit == _lowercaseE) {
      _position = _skipSign(_source, _position + 1);
      _readDigits();
    }
    return _parseFloat(_substring(_source, start, _position));
  }

  void _readDigits() {
    if (!_isDigit(_unit, 10)) _fail();
    _position = _skipDigits(_source, _position, 10);
  }

  /// From after the opening quotation mark.
  String _readString() {
    var text = '';
    while (true) {
      var end = _position;
      var unit = _unit;
      while (unit >= 0x20 && unit != _quotationMark && unit != _backslash) {
        unit = _unitOrZero(_source, ++end);
      }
      text += _substring(_source, _position, end);
      _position = end;
      if (unit < 0x20) _fail();
      _position++;
      if (unit == _quotationMark) return text;
      text += _readEscape();
    }
  }

  /// From after the backslash.
  String _readEscape() {
    final index = r'"\/bfnrt'.indexOf(_fromCodeUnit(_unit));
    if (index >= 0) {
      _position++;
      return _charAt('"\\/\b\f\n\r\t', index);
    }
    if (!_takeWord('u')) _fail();
    final start = _position;
    for (; _position < start + 4; _position++) {
      if (!_isDigit(_unit, 16)) _fail();
    }
    return _fromCodeUnit(_parseInt(_substring(_source, start, _position), 16));
  }

  /// Zero at the end, which is valid nowhere.
  int get _unit => _unitOrZero(_source, _position);

  void _skipSpace() {
    for (var unit = _unit; ; unit = _unit) {
      if (unit != 0x20 && unit != 0x0a && unit != 0x0d && unit != 0x09) return;
      _position++;
    }
  }

  bool _take(int unit) {
    _skipSpace();
    if (_unit != unit) return false;
    _position++;
    return true;
  }

  bool _takeWord(String word) {
    if (!_stringStartsWith(_source, word, _position)) return false;
    _position += word.length;
    return true;
  }

  void _expect(int unit) {
    if (!_take(unit)) _fail();
  }

  @pragma('reifold:never-inline')
  Never _fail() => throw FormatException(
    _position < _source.length
        ? 'Unexpected character'
        : 'Unexpected end of input',
    _source,
    _position,
  );
}
