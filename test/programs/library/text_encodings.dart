// UTF-8, ASCII, Latin-1, Base64, HTML escapes and lines, converted whole.
import 'dart:convert';
import 'dart:typed_data';

void show(String name, Object? Function() action) {
  try {
    final result = action();
    print('$name: ${result is String ? jsonEncode(result.codeUnits) : result}');
  } on FormatException catch (e) {
    print('$name: ${e.message} at ${e.offset}');
  } on RangeError {
    print('$name: RangeError');
  } on ArgumentError catch (e) {
    print('$name: ${e.name} ${e.message}');
  }
}

void unicode() {
  for (final text in ['', 'a\x7f\x80\u07ff\u0800\uffff', '😀\u{10ffff}']) {
    show('encode', () => utf8.encode(text));
    print(utf8.decode(utf8.encode(text)) == text);
  }
  show('lone', () => utf8.encode('\ud83d\ud83d\ude00\ude00\ud83d'));
  show('cut pair', () => utf8.encoder.convert('a😀b', 0, 2));
  show('range', () => utf8.encoder.convert('ab', 1, 3));
  for (final bytes in [
    [0xef, 0xbb, 0xbf, 0xef, 0xbb, 0xbf],
    [0x41, 0xef, 0xbb, 0xbf],
    [0xef, 0xbb],
    [0x41, 0x80, 0x41],
    [0xc0, 0x80],
    [0xc1, 0x41],
    [0xc2, 0x41],
    [0xc2, 0xc2, 0x80],
    [0xe0, 0x9f, 0x80],
    [0xe0, 0x41],
    [0xe2, 0x82, 0x41],
    [0xed, 0xa0, 0x80],
    [0xf0, 0x8f, 0x80, 0x80],
    [0xf4, 0x90, 0x80, 0x80],
    [0xf5, 0x80],
    [0xc2, 0xff],
    [0x41, 0xf0, 0x9f, 0x98],
    [0x41, 0x141, -1],
  ]) {
    show('$bytes', () => utf8.decode(bytes));
    show('  lenient', () => utf8.decode(bytes, allowMalformed: true));
  }
  show('slice', () => utf8.decoder.convert([0xff, 0x41, 0xff], 1, 2));
  show('offset', () => utf8.decoder.convert([0xff, 0x41, 0xff], 1));
  show('codec', () => const Utf8Codec(allowMalformed: true).decode([0xff]));
  print([unicodeBomCharacterRune, unicodeReplacementCharacterRune]);
}

void singleBytes() {
  for (final Encoding codec in [ascii, latin1]) {
    print(codec.name);
    show('encode', () => codec.encode('a\x7f') is Uint8List);
    show('encode', () => codec.encode('aé'));
    show('encode', () => codec.encode('a€'));
    show('decode', () => codec.decode([0x61, 0xe9]));
    show('decode', () => codec.decode([0x61, 0x100]));
    show('decode', () => codec.decode([-1]));
  }
  show('lenient', () => ascii.decode([0x61, 0xe9, -1], allowInvalid: true));
  show('lenient', () => const Latin1Codec(allowInvalid: true).decode([256]));
  show('slice', () => latin1.encoder.convert('€a€', 1, 2));
  show('slice', () => ascii.decoder.convert([255, 97, 255], 1, 2));
  final names = '''UTF-8 utf8 csUTF8 US-ASCII ascii us iso646-us ANSI_X3.4-1968
      ansi_x3.4-1986 iso-ir-6 iso_646.irv:1991 ibm367 cp367 csASCII latin1 l1
      ISO-8859-1 iso_8859-1 iso_8859-1:1987 iso-ir-100 ibm819 cp819 csISOLatin1
      utf-16''';
  for (final name in [...names.split(RegExp(r'\s+')), null]) {
    print('$name ${Encoding.getByName(name)?.name}');
  }
}

void sixtyFour() {
  for (var n = 0; n < 5; n++) {
    final bytes = [251, 255, 254, 0].sublist(0, n);
    print([base64Encode(bytes), base64UrlEncode(bytes)]);
  }
  show('not a byte', () => base64.encode([1, 256]));
  show('not a byte', () => base64.encode([-1]));
  final inputs = '''QUJD +/-_ QQ== QUI= QQ%3D%3d QQ=%3D QQ QUI Q QQ= Q=== = ====
      QUJD= QQ=== QR== QUJ= QQ==QQ== QQ=A Q!== QQé= QQ%3 QQ%3E= QQ%3D QQ%
      %2B%2f%2D%5F %51Q %25 QQ%3D%3D%3D QUJD%3D Q%3D''';
  for (final input in ['', ...inputs.split(RegExp(r'\s+'))]) {
    show(input, () => base64Decode(input));
    show('  normal', () => [base64.normalize(input)]);
  }
  show('slice', () => base64.decoder.convert('!QQ==!', 1, 5));
  show('slice', () => [base64Url.normalize('!-_8!', 1, 4)]);
  show('slice', () => [base64.normalize('!QQ!', 1, 3)]);
}

void markup() {
  const text = '''<a href="/x?a&b">it's\u00a0</a>''';
  for (final mode in [
    HtmlEscapeMode.unknown,
    HtmlEscapeMode.attribute,
    HtmlEscapeMode.sqAttribute,
    HtmlEscapeMode.element,
    const HtmlEscapeMode(escapeSlash: true),
  ]) {
    print('$mode ${HtmlEscape(mode).convert(text)}');
  }
  print(htmlEscape.convert('plain'));
}

void lines() {
  for (final text in ['', '\n', 'a', 'a\r\nb\n\rc\r', 'a\n\n']) {
    print(jsonEncode(const LineSplitter().convert(text)));
    print(jsonEncode(LineSplitter.split(text).toList()));
  }
  print(LineSplitter.split('ab\r\ncd', 1, 3).toList());
  show('range', () => LineSplitter.split('ab', 3));
}

void fused() {
  final codec = json.fuse(utf8).fuse(base64);
  print(codec.decode(codec.encode({'é': 1.5})));
  print(json.encoder.fuse(utf8.encoder) is JsonUtf8Encoder);
  print(utf8.decode(JsonUtf8Encoder('\t', (_) => 'é').convert([1, #a])));
  print(utf8.inverted.encode([0xc3, 0xa9]));
}

void main() {
  unicode();
  singleBytes();
  sixtyFour();
  markup();
  lines();
  fused();
}
