const int unicodeReplacementCharacterRune = 0xfffd;
const int unicodeBomCharacterRune = 0xfeff;

const Utf8Codec utf8 = Utf8Codec();

final class Utf8Codec extends Encoding {
  final bool _allowMalformed;

  const Utf8Codec({bool allowMalformed = false})
    : _allowMalformed = allowMalformed;

  String get name => 'utf-8';
  Utf8Encoder get encoder => const Utf8Encoder();

  Utf8Decoder get decoder => _allowMalformed
      ? const Utf8Decoder(allowMalformed: true)
      : const Utf8Decoder();

  Uint8List encode(String string) => _encodeUtf8(string, 0, string.length);

  String decode(List<int> codeUnits, {bool? allowMalformed}) => _Utf8Reader(
    allowMalformed ?? _allowMalformed,
  ).readAll(codeUnits, 0, codeUnits.length);
}

/// It writes an unpaired surrogate as U+FFFD.
final class Utf8Encoder extends Converter<String, List<int>> {
  const Utf8Encoder();

  Uint8List convert(String string, [int start = 0, int? end]) =>
      _encodeUtf8(string, start, _checkSlice(start, end, string.length));

  StringConversionSink startChunkedConversion(Sink<List<int>> sink) {
    // A lead surrogate at the end of a chunk waits for the next.
    var held = '';
    return _TextSink(
      (chunk, start, end) {
        if (start == end) return;
        final text = held + _substring(chunk, start, end);
        final isCut = _codeUnitAt(text, text.length - 1) & 0xfc00 == 0xd800;
        final length = isCut ? text.length - 1 : text.length;
        held = _substring(text, length, text.length);
        if (length > 0) sink.add(_encodeUtf8(text, 0, length));
      },
      () {
        if (held.isNotEmpty) sink.add(_encodeUtf8(held, 0, 1));
        held = '';
        sink.close();
      },
    );
  }
}

/// It drops a byte-order mark at the start.
final class Utf8Decoder extends Converter<List<int>, String> {
  final bool _allowMalformed;

  const Utf8Decoder({bool allowMalformed = false})
    : _allowMalformed = allowMalformed;

  String convert(List<int> codeUnits, [int start = 0, int? end]) => _Utf8Reader(
    _allowMalformed,
  ).readAll(codeUnits, start, _checkSlice(start, end, codeUnits.length));

  ByteConversionSink startChunkedConversion(Sink<String> sink) =>
      _asTextSink(sink).asUtf8Sink(_allowMalformed);
}

Uint8List _encodeUtf8(String text, int start, int end) {
  var length = 0;
  for (var i = start; i < end; i++) {
    final rune = _scalarValueAt(text, i, end);
    length += _utf8Length(rune);
    if (rune > 0xffff) i++;
  }
  final bytes = Uint8List(length);
  for (var i = start, at = 0; i < end; i++) {
    final rune = _scalarValueAt(text, i, end);
    if (rune < 0x80) {
      bytes[at++] = rune;
      continue;
    }
    if (rune > 0xffff) i++;
    final count = _utf8Length(rune);
    var shift = 6 * (count - 1);
    // The first byte opens with as many ones as the sequence has bytes.
    bytes[at++] = 0xff00 >> count | rune >> shift;
    while (shift > 0) {
      shift -= 6;
      bytes[at++] = 0x80 | rune >> shift & 0x3f;
    }
  }
  return bytes;
}

int _utf8Length(int rune) {
  if (rune < 0x80) return 1;
  if (rune < 0x800) return 2;
  return rune < 0x10000 ? 3 : 4;
}

/// The code point at [index], or U+FFFD for an unpaired surrogate.
int _scalarValueAt(String text, int index, int end) {
  final unit = _codeUnitAt(text, index);
  if (unit & 0xf800 != 0xd800) return unit;
  final next = index + 1 < end ? _codeUnitAt(text, index + 1) : 0;
  return unit < 0xdc00 && next & 0xfc00 == 0xdc00
      ? 0x10000 + ((unit & 0x3ff) << 10 | next & 0x3ff)
      : unicodeReplacementCharacterRune;
}

/// Decodes bytes that may be cut anywhere. If it allows malformed input, it
/// gives one U+FFFD for each maximal ill-formed part, as Unicode recommends.
final class _Utf8Reader {
  final bool _allowsMalformed;
  bool _isAtStart = true;

  /// The bits of the sequence that is under way, and how many bytes it lacks.
  int _bits = 0;
  int _missing = 0;

  /// The first byte of the sequence until the second has been read, then zero.
  int _lead = 0;

  _Utf8Reader(this._allowsMalformed);

  String readAll(List<int> bytes, int start, int end) =>
      read(bytes, start, end) + finish(bytes, end);

  String read(List<int> bytes, int start, int end) {
    final text = _CodeUnitBuffer();
    for (var i = start; i < end; i++) {
      final byte = bytes[i];
      final String? fault;
      if (_missing > 0) {
        fault = _extend(byte, text);
        if (fault == null) continue;
        _reject(fault, bytes, i);
        // The byte that broke the sequence may begin another.
        i--;
      } else if (byte >= 0 && byte < 0x80) {
        text.add(byte);
        continue;
      } else {
        fault = _begin(byte);
        if (fault == null) continue;
        _reject(fault, bytes, i);
      }
      text.add(unicodeReplacementCharacterRune);
    }
    return _dropByteOrderMark(text.finish());
  }

  /// What stands for a sequence that the input leaves unfinished.
  String finish(List<int>? bytes, int? offset) {
    if (_missing == 0) return '';
    _reject('Unfinished UTF-8 octet sequence', bytes, offset);
    return '\ufffd';
  }

  /// Gives what is wrong with the first byte of a sequence, if anything.
  String? _begin(int byte) {
    if (byte >= 0x80 && byte < 0xc0) return 'Unexpected extension byte';
    if (byte < 0xc2 || byte > 0xf4) return 'Invalid UTF-8 byte';
    _missing = byte < 0xe0 ? 1 : (byte < 0xf0 ? 2 : 3);
    _bits = byte & 0x3f >> _missing;
    _lead = byte;
    return null;
  }

  /// Gives what is wrong with a later byte of a sequence, if anything.
  String? _extend(int byte, _CodeUnitBuffer text) {
    if (byte < 0x80 || byte > 0xbf) return 'Missing extension byte';
    final lead = _lead;
    if (lead == 0xe0 && byte < 0xa0 || lead == 0xf0 && byte < 0x90) {
      return 'Overlong encoding';
    }
    if (lead == 0xed && byte >= 0xa0) return 'Encoded surrogate';
    if (lead == 0xf4 && byte >= 0x90) return 'Out of unicode range';
    _lead = 0;
    final bits = _bits = _bits << 6 | byte & 0x3f;
    if (--_missing > 0) return null;
    if (bits > 0xffff) text.add(0xd800 + (bits - 0x10000 >> 10));
    text.add(bits > 0xffff ? 0xdc00 + (bits & 0x3ff) : bits);
    return null;
  }

  void _reject(String fault, List<int>? bytes, int? offset) {
    _missing = 0;
    if (!_allowsMalformed) throw FormatException(fault, bytes, offset);
  }

  String _dropByteOrderMark(String text) {
    if (!_isAtStart || text.isEmpty) return text;
    _isAtStart = false;
    return _codeUnitAt(text, 0) == unicodeBomCharacterRune
        ? _substring(text, 1, text.length)
        : text;
  }
}
