// What each converter hands to its sink, and when, as its input comes in chunks.
import 'dart:convert';

class Log<T> implements Sink<T> {
  final events = <Object?>[];

  void add(T chunk) => events.add(chunk is List ? [...chunk] : chunk);
  void close() => events.add('closed');
}

void feed<S, T>(String name, Converter<S, T> converter, List<S> chunks) {
  final log = Log<T>();
  try {
    final sink = converter.startChunkedConversion(log);
    for (final chunk in chunks) {
      sink.add(chunk);
      log.events.add('|');
    }
    sink.close();
  } on FormatException {
    log.events.add('FormatException');
  } on ArgumentError {
    log.events.add('ArgumentError');
  } on StateError {
    log.events.add('StateError');
  } on UnsupportedError {
    log.events.add('UnsupportedError');
  }
  print('$name ${jsonEncode(log.events)}');
}

class Lengths extends Converter<String, int> {
  int convert(String input) => input.length;
}

void converters() {
  feed('utf8', utf8.encoder, ['a', '', 'é\ud83d', '\ude00b']);
  final bytes = [
    [0xef],
    [0xbb, 0xbf, 0x61, 0xc3],
    <int>[],
    [0xa9, 0xe2],
  ];
  feed('utf8', utf8.decoder, bytes);
  feed('utf8', const Utf8Decoder(allowMalformed: true), bytes);
  feed('ascii', ascii.encoder, ['ab', '', 'é']);
  final high = [
    [0x61],
    [0xe9],
    [0x100],
  ];
  feed('ascii', ascii.decoder, high);
  feed('ascii', const AsciiDecoder(allowInvalid: true), high);
  feed('latin1', latin1.encoder, ['é', '€']);
  feed('latin1', latin1.decoder, high);
  feed('latin1', const Latin1Decoder(allowInvalid: true), high);
  feed('base64', base64.encoder, [
    [1],
    <int>[],
    [2, 3, 4],
    [5],
  ]);
  feed('base64', base64.decoder, ['Q', 'UJDQ', '', 'Q', '%3', 'D', '=']);
  feed('base64', base64.decoder, ['QUJDQQ']);
  feed('base64', base64.decoder, ['QQ==', 'QQ==']);
  feed('html', htmlEscape, ['a<', '', 'b']);
  feed('json', json.encoder, [1]);
  feed('json', json.encoder, [1, 2]);
  feed('json', json.encoder, []);
  feed('json', json.decoder, ['{"a', '": 1', '2}']);
  feed('json', json.decoder, ['[']);
  feed('json', JsonUtf8Encoder(), ['é']);
  feed('json', JsonUtf8Encoder(null, null, 4), ['abcdefghi']);
  feed('json', JsonUtf8Encoder(), [1, 2]);
  feed('json', JsonUtf8Encoder(), []);
  feed('fused', utf8.decoder.fuse(json.decoder), [
    [0x22, 0xc3],
    [0xa9, 0x22],
  ]);
  feed('fused', utf8.encoder.fuse(base64.encoder), ['é', 'é']);
  feed('cast', utf8.encoder.cast<String, List<int>>(), ['é']);
  feed('whole only', Lengths(), ['a']);

  final log = Log<String>();
  final lines = const LineSplitter().startChunkedConversion(log);
  for (final chunk in ['a', 'b\r', '', '\nc\n\r', '\r\nd']) {
    lines.add(chunk);
    log.events.add('|');
  }
  lines.addSlice('xe\nfx', 1, 4, true);
  print(log.events);
}

void sinks() {
  ChunkedConversionSink<int>.withCallback(print)
    ..add(1)
    ..add(2)
    ..close();
  ByteConversionSink.withCallback(print)
    ..add([1, 257])
    ..addSlice([3, 4, 5], 1, 2, true);
  final bytes = Log<List<int>>();
  ByteConversionSink.from(bytes).addSlice([3, 4, 5], 1, 3, true);
  print(bytes.events);

  final text = Log<String>();
  StringConversionSink.from(text)
    ..addSlice('abc', 1, 2, false)
    ..asUtf8Sink(false).add([0xc3, 0xa9])
    ..asStringSink().writeAll([1, 2], '-')
    ..asStringSink().close();
  print(text.events);
  StringConversionSink.withCallback(print).asStringSink()
    ..write(1)
    ..writeCharCode(0x1f600)
    ..writeln(null)
    ..writeAll([2, 3], ', ')
    ..close();
  final buffer = StringBuffer();
  StringConversionSink.fromStringSink(buffer).asUtf8Sink(true)
    ..add([0x61, 0xe2, 0x82])
    ..close();
  ClosableStringSink.fromStringSink(buffer, () => print(buffer))
    ..write('!')
    ..close();
}

void main() {
  converters();
  sinks();
}
