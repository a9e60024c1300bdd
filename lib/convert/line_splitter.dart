/// Splits text at CR, LF and CR LF. A terminator at the end begins no line.
final class LineSplitter extends StreamTransformerBase<String, String> {
  const LineSplitter();

  static Iterable<String> split(String lines, [int start = 0, int? end]) =>
      _linesOf(lines, start, _checkSlice(start, end, lines.length));

  List<String> convert(String data) {
    final lines = <String>[];
    _LineReader(lines.add)
      ..read(data, 0, data.length)
      ..finish();
    return lines;
  }

  StringConversionSink startChunkedConversion(Sink<String> sink) {
    final reader = _LineReader(sink.add);
    return _TextSink(reader.read, () {
      reader.finish();
      sink.close();
    });
  }

  Stream<String> bind(Stream<String> stream) =>
      _convertStream<String, String>(stream, startChunkedConversion);
}

Iterable<String> _linesOf(String text, int start, int end) sync* {
  for (var at = start; at < end;) {
    final lineEnd = _endOfLine(text, at, end);
    yield _substring(text, at, lineEnd);
    at = lineEnd + (_stringStartsWith(text, '\r\n', lineEnd) ? 2 : 1);
  }
}

/// The index of the first CR or LF in the range, or else [end].
int _endOfLine(String text, int start, int end) {
  for (var i = start; i < end; i++) {
    final unit = _codeUnitAt(text, i);
    if (unit == 0x0a || unit == 0x0d) return i;
  }
  return end;
}

/// Finds the lines of a text that may be cut anywhere.
final class _LineReader {
  final void Function(String line) _onLine;
  String _unfinished = '';
  bool _isAfterReturn = false;

  _LineReader(this._onLine);

  void read(String text, int start, int end) {
    for (var at = start; at < end; at++) {
      final endsPair = _isAfterReturn && _codeUnitAt(text, at) == 0x0a;
      _isAfterReturn = false;
      if (endsPair) continue;
      final lineEnd = _endOfLine(text, at, end);
      _unfinished += _substring(text, at, lineEnd);
      if (lineEnd == end) return;
      _isAfterReturn = _codeUnitAt(text, lineEnd) == 0x0d;
      at = lineEnd;
      _passLine();
    }
  }

  void finish() {
    if (_unfinished.isNotEmpty) _passLine();
  }

  void _passLine() {
    final line = _unfinished;
    _unfinished = '';
    _onLine(line);
  }
}
