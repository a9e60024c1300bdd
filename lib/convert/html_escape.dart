const HtmlEscape htmlEscape = HtmlEscape();

/// Which characters are escaped besides `&`, which always is.
final class HtmlEscapeMode {
  static const HtmlEscapeMode unknown = HtmlEscapeMode(
    name: 'unknown',
    escapeLtGt: true,
    escapeQuot: true,
    escapeApos: true,
    escapeSlash: true,
  );
  static const HtmlEscapeMode attribute = HtmlEscapeMode(
    name: 'attribute',
    escapeLtGt: true,
    escapeQuot: true,
  );
  static const HtmlEscapeMode sqAttribute = HtmlEscapeMode(
    name: 'attribute',
    escapeLtGt: true,
    escapeApos: true,
  );
  static const HtmlEscapeMode element = HtmlEscapeMode(
    name: 'element',
    escapeLtGt: true,
  );

  final String _name;
  final bool escapeLtGt;
  final bool escapeQuot;
  final bool escapeApos;
  final bool escapeSlash;

  const HtmlEscapeMode({
    String name = 'custom',
    this.escapeLtGt = false,
    this.escapeQuot = false,
    this.escapeApos = false,
    this.escapeSlash = false,
  }) : _name = name;

  String toString() => _name;
}

final class HtmlEscape extends Converter<String, String> {
  final HtmlEscapeMode mode;

  const HtmlEscape([this.mode = HtmlEscapeMode.unknown]);

  String convert(String text) {
    var escaped = '';
    var copied = 0;
    for (var i = 0; i < text.length; i++) {
      final entity = _entityFor(_codeUnitAt(text, i));
      if (entity == null) continue;
      escaped += _substring(text, copied, i) + entity;
      copied = i + 1;
    }
    return escaped + _substring(text, copied, text.length);
  }

  StringConversionSink startChunkedConversion(Sink<String> sink) => _TextSink(
    (chunk, start, end) => sink.add(convert(_substring(chunk, start, end))),
    sink.close,
  );

  String? _entityFor(int unit) => switch (unit) {
    0x26 => '&amp;',
    0x22 when mode.escapeQuot => '&quot;',
    0x27 when mode.escapeApos => '&#39;',
    0x2f when mode.escapeSlash => '&#47;',
    0x3c when mode.escapeLtGt => '&lt;',
    0x3e when mode.escapeLtGt => '&gt;',
    _ => null,
  };
}
