// ASCII and Latin-1, which write each character as the byte of its code.

const AsciiCodec ascii = AsciiCodec();
const Latin1Codec latin1 = Latin1Codec();

final class AsciiCodec extends Encoding {
  final bool _allowInvalid;

  const AsciiCodec({bool allowInvalid = false}) : _allowInvalid = allowInvalid;

  String get name => 'us-ascii';
  AsciiEncoder get encoder => const AsciiEncoder();

  AsciiDecoder get decoder => _allowInvalid
      ? const AsciiDecoder(allowInvalid: true)
      : const AsciiDecoder();

  Uint8List encode(String source) => encoder.convert(source);

  String decode(List<int> bytes, {bool? allowInvalid}) =>
      AsciiDecoder(allowInvalid: allowInvalid ?? _allowInvalid).convert(bytes);
}

final class AsciiEncoder extends _SingleByteEncoder {
  const AsciiEncoder() : super(0x7f);
}

final class AsciiDecoder extends _SingleByteDecoder {
  const AsciiDecoder({bool allowInvalid = false}) : super(0x7f, allowInvalid);
}

final class Latin1Codec extends Encoding {
  final bool _allowInvalid;

  const Latin1Codec({bool allowInvalid = false}) : _allowInvalid = allowInvalid;

  String get name => 'iso-8859-1';
  Latin1Encoder get encoder => const Latin1Encoder();

  Latin1Decoder get decoder => _allowInvalid
      ? const Latin1Decoder(allowInvalid: true)
      : const Latin1Decoder();

  Uint8List encode(String source) => encoder.convert(source);

  String decode(List<int> bytes, {bool? allowInvalid}) =>
      Latin1Decoder(allowInvalid: allowInvalid ?? _allowInvalid).convert(bytes);
}

final class Latin1Encoder extends _SingleByteEncoder {
  const Latin1Encoder() : super(0xff);
}

final class Latin1Decoder extends _SingleByteDecoder {
  const Latin1Decoder({bool allowInvalid = false}) : super(0xff, allowInvalid);
}

abstract final class _SingleByteEncoder extends Converter<String, List<int>> {
  final int _lastCode;

  const _SingleByteEncoder(this._lastCode);

  Uint8List convert(String string, [int start = 0, int? end]) {
    final length = _checkSlice(start, end, string.length) - start;
    final bytes = Uint8List(length);
    for (var i = 0; i < length; i++) {
      final unit = _codeUnitAt(string, start + i);
      if (unit > _lastCode) {
        throw ArgumentError.value(
          string,
          'string',
          'Contains invalid characters.',
        );
      }
      bytes[i] = unit;
    }
    return bytes;
  }

  StringConversionSink startChunkedConversion(Sink<List<int>> sink) =>
      _TextSink(
        (chunk, start, end) => sink.add(convert(chunk, start, end)),
        sink.close,
      );
}

abstract final class _SingleByteDecoder extends Converter<List<int>, String> {
  final int _lastCode;
  final bool _allowInvalid;

  const _SingleByteDecoder(this._lastCode, this._allowInvalid);

  String convert(List<int> bytes, [int start = 0, int? end]) {
    end = _checkSlice(start, end, bytes.length);
    final text = _CodeUnitBuffer();
    for (var i = start; i < end; i++) {
      final byte = bytes[i];
      final isValid = byte >= 0 && byte <= _lastCode;
      if (!isValid && !_allowInvalid) {
        throw FormatException('Invalid value in input: $byte');
      }
      text.add(isValid ? byte : unicodeReplacementCharacterRune);
    }
    return text.finish();
  }

  ByteConversionSink startChunkedConversion(Sink<String> sink) =>
      _ByteSink((chunk, start, end) {
        if (start < end) sink.add(convert(chunk, start, end));
      }, sink.close);
}
