// Base64 as in RFC 4648. Decoding takes both alphabets, and `%3D` for `=`.

const Base64Codec base64 = Base64Codec();
const Base64Codec base64Url = Base64Codec.urlSafe();

String base64Encode(List<int> bytes) => const Base64Encoder().convert(bytes);

String base64UrlEncode(List<int> bytes) =>
    const Base64Encoder.urlSafe().convert(bytes);

Uint8List base64Decode(String source) => const Base64Decoder().convert(source);

const String _base64Alphanumerics =
    'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const String _base64Alphabet = '$_base64Alphanumerics+/';
const int _base64Pad = 0x3d;
const int _base64Escape = 0x25;

final class Base64Codec extends Codec<List<int>, String> {
  final Base64Encoder encoder;

  const Base64Codec() : encoder = const Base64Encoder();
  const Base64Codec.urlSafe() : encoder = const Base64Encoder.urlSafe();

  Base64Decoder get decoder => const Base64Decoder();

  Uint8List decode(String encoded) => decoder.convert(encoded);

  /// [source] with the range unescaped, padded and in the standard alphabet.
  String normalize(String source, [int start = 0, int? end]) {
    end = _checkSlice(start, end, source.length);
    Never fail(String fault, int? offset) =>
        throw FormatException('Invalid base64 $fault', source, offset);
    final text = _CodeUnitBuffer();
    var length = 0;
    int? firstPad;
    var digitsBeforePad = 0;
    var pads = 0;
    for (var i = start; i < end; length++) {
      final at = i;
      var unit = _codeUnitAt(source, i++);
      if (unit == _base64Escape && i + 2 <= end) {
        unit = _hexPairAt(source, i);
        i += 2;
      }
      if (unit == _base64Pad) {
        firstPad ??= at;
        pads++;
        text.add(unit);
      } else {
        final value = _base64Value(unit);
        if (value < 0) fail('data', at);
        if (firstPad == null) digitsBeforePad++;
        text.add(_codeUnitAt(_base64Alphabet, value));
      }
    }
    if (firstPad == null) {
      if (length % 4 == 1) fail('encoding length ', end);
    } else if (length % 4 != 0) {
      fail('padding, padded length must be multiple of four, is $length', end);
    } else if (digitsBeforePad + pads != length) {
      fail("padding, '=' not at the end", firstPad);
    } else if (pads > 2) {
      fail("padding, more than two '=' characters", firstPad);
    }
    return source.replaceRange(start, end, text.finish() + '=' * (-length % 4));
  }
}

final class Base64Encoder extends Converter<List<int>, String> {
  final String _alphabet;

  const Base64Encoder() : _alphabet = _base64Alphabet;
  const Base64Encoder.urlSafe() : _alphabet = '$_base64Alphanumerics-_';

  String convert(List<int> input) {
    final writer = _Base64Writer(_alphabet);
    return writer.write(input, 0, input.length) + writer.finish();
  }

  ByteConversionSink startChunkedConversion(Sink<String> sink) {
    final writer = _Base64Writer(_alphabet);
    void pass(String text) {
      if (text.isNotEmpty) sink.add(text);
    }

    return _ByteSink(
      (chunk, start, end) => pass(writer.write(chunk, start, end)),
      () {
        pass(writer.finish());
        sink.close();
      },
    );
  }
}

final class Base64Decoder extends Converter<String, List<int>> {
  const Base64Decoder();

  Uint8List convert(String input, [int start = 0, int? end]) {
    end = _checkSlice(start, end, input.length);
    final reader = _Base64Reader();
    final bytes = reader.read(input, start, end);
    reader.finish(input, end);
    return bytes;
  }

  StringConversionSink startChunkedConversion(Sink<List<int>> sink) {
    final reader = _Base64Reader();
    return _TextSink(
      (chunk, start, end) {
        final givesBytes = start < end && !reader.isPadded;
        final bytes = reader.read(chunk, start, end);
        if (givesBytes) sink.add(bytes);
      },
      () {
        reader.finish(null, null);
        sink.close();
      },
    );
  }
}

/// Writes four digits for each group of three bytes.
final class _Base64Writer {
  final String _alphabet;

  /// The bytes of an unfinished group, and how many they are.
  int _bits = 0;
  int _count = 0;

  _Base64Writer(this._alphabet);

  String write(List<int> bytes, int start, int end) {
    final text = _CodeUnitBuffer();
    for (var i = start; i < end; i++) {
      final byte = bytes[i];
      if (byte < 0 || byte > 0xff) {
        final fault =
            'Not a byte value at index $i: 0x${byte.toRadixString(16)}';
        throw ArgumentError.value(bytes, fault);
      }
      _bits = _bits << 8 | byte;
      if (++_count == 3) _writeGroup(text);
    }
    return text.finish();
  }

  String finish() {
    if (_count == 0) return '';
    final text = _CodeUnitBuffer();
    _bits <<= 8 * (3 - _count);
    _writeGroup(text);
    return text.finish();
  }

  void _writeGroup(_CodeUnitBuffer text) {
    for (var i = 0; i < 4; i++) {
      final value = _bits >> 18 - 6 * i & 0x3f;
      text.add(i <= _count ? _codeUnitAt(_alphabet, value) : _base64Pad);
    }
    _bits = _count = 0;
  }
}

/// Reads three bytes from each group of four digits.
final class _Base64Reader {
  /// The digits of an unfinished group, and how many they are.
  int _bits = 0;
  int _count = 0;

  bool isPadded = false;

  /// How much padding must still come, counted in the characters of `%3D`.
  int _paddingLeft = 0;

  Uint8List read(String text, int start, int end) {
    final bytes = Uint8List((_count + end - start) * 3 ~/ 4);
    var length = 0;
    for (var i = start; i < end; i++) {
      final unit = _codeUnitAt(text, i);
      if (!isPadded) {
        final value = _base64Value(unit);
        if (value >= 0) {
          _bits = _bits << 6 | value;
          if (++_count == 4) length = _takeGroup(bytes, length);
          continue;
        }
        _beginPadding(unit, text, i);
        length = _takeGroup(bytes, length);
      }
      _readPadding(unit, text, i);
    }
    return length == bytes.length ? bytes : bytes.sublist(0, length);
  }

  void finish(String? text, int? offset) {
    if (_paddingLeft > 0) {
      throw FormatException('Missing padding character', text, offset);
    }
    if (_count > 0) {
      const fault = 'Invalid length, must be multiple of four';
      throw FormatException(fault, text, offset);
    }
  }

  /// Stores the whole bytes of the group at [at], and gives their end.
  int _takeGroup(Uint8List bytes, int at) {
    for (var shift = 6 * _count - 8; shift >= 0; shift -= 8) {
      bytes[at++] = _bits >> shift;
    }
    _bits = _count = 0;
    return at;
  }

  void _beginPadding(int unit, String text, int offset) {
    if (_count < 2 || unit != _base64Pad && unit != _base64Escape) {
      throw FormatException('Invalid character', text, offset);
    }
    if (_bits & (_count == 2 ? 0xf : 0x3) != 0) {
      throw FormatException('Invalid encoding before padding', text, offset);
    }
    isPadded = true;
    _paddingLeft = 3 * (4 - _count);
  }

  void _readPadding(int unit, String text, int offset) {
    final step = switch (_paddingLeft % 3) {
      0 when unit == _base64Pad => 3,
      0 when unit == _base64Escape => 1,
      2 when unit == 0x33 => 1,
      1 when unit == 0x44 || unit == 0x64 => 1,
      _ => 0,
    };
    if (step == 0 || _paddingLeft == 0) {
      throw FormatException('Invalid padding character', text, offset);
    }
    _paddingLeft -= step;
  }
}

/// The value of a digit of either alphabet, or -1.
int _base64Value(int unit) => switch (unit) {
  >= 0x61 && <= 0x7a => unit - 0x61 + 26,
  >= 0x41 && <= 0x5a => unit - 0x41,
  >= 0x30 && <= 0x39 => unit - 0x30 + 52,
  0x2b || 0x2d => 62,
  0x2f || 0x5f => 63,
  _ => -1,
};

/// The value of the two hexadecimal digits at [index], or -1.
int _hexPairAt(String text, int index) =>
    _isDigit(_codeUnitAt(text, index), 16) &&
        _isDigit(_codeUnitAt(text, index + 1), 16)
    ? _parseInt(_substring(text, index, index + 2), 16)
    : -1;
