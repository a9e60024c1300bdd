/// The content of a `data:` URI and what describes it, as RFC 2397 has them.
final class UriData {
  /// The media type, then each parameter's name and value, all still escaped.
  final List<String> _fields;
  final bool isBase64;
  final String contentText;

  /// What follows `data:`.
  final String _text;

  UriData._(this._fields, this.isBase64, this.contentText, this._text);

  factory UriData.fromString(
    String content, {
    String? mimeType,
    Encoding? encoding,
    Map<String, String>? parameters,
    bool base64 = false,
  }) {
    final charset = parameters?['charset'];
    final bytes = (encoding ?? Encoding.getByName(charset) ?? ascii).encode(
      content,
    );
    return UriData._encode(bytes, mimeType, base64, {
      if (encoding != null && charset == null) 'charset': encoding.name,
      ...?parameters,
    });
  }

  factory UriData.fromBytes(
    List<int> bytes, {
    String mimeType = 'application/octet-stream',
    Map<String, String>? parameters,
    bool percentEncoded = false,
  }) => UriData._encode(bytes, mimeType, !percentEncoded, parameters ?? {});

  factory UriData._encode(
    List<int> bytes,
    String? mimeType,
    bool isBase64,
    Map<String, String> parameters,
  ) {
    final fields = [_escapeMediaType(mimeType ?? '')];
    var header = fields[0];
    parameters.forEach((name, value) {
      if (name == '') {
        throw ArgumentError.value('', 'Parameter names must not be empty');
      }
      if (value == '') {
        const problem = 'Parameter values must not be empty';
        throw ArgumentError.value('', problem, 'parameters["$name"]');
      }
      final pair = [name, value].map((text) => _escapeText(text, _tokenMarks));
      fields.addAll(pair);
      header += ';${pair.join('=')}';
    });
    if (isBase64) header += ';base64';
    for (final byte in bytes) {
      if (byte < 0 || byte > 255)
        throw ArgumentError.value(byte, 'non-byte value');
    }
    final content = isBase64
        ? base64Encode(bytes)
        : _escapeBytes(bytes, _queryMarks);
    return UriData._(fields, isBase64, content, '$header,$content');
  }

  factory UriData.fromUri(Uri uri) {
    Never refuse(String message) =>
        throw ArgumentError.value(uri, 'uri', message);
    if (!uri.isScheme('data')) refuse("Scheme must be 'data'");
    if (uri.hasAuthority) refuse('Data uri must not have authority');
    if (uri.hasFragment) refuse('Data uri must not have a fragment part');
    return parse(uri.toString()).._uri = uri;
  }

  static UriData parse(String uri) {
    Never fail(String message, int at) =>
        throw FormatException(message, uri, at);
    if (!_hasDataScheme(uri)) fail("Does not start with 'data:'", 0);
    const start = 'data:'.length;
    var at = _findAny(uri, ';,', start, uri.length);
    final fields = [_substring(uri, start, at)];
    if (at > start && fields[0].split('/').length != 2) {
      fail('Invalid MIME type', at);
    }
    var isBase64 = false;
    while (!uri.startsWith(',', at)) {
      if (at == uri.length) fail("Expecting '='", at + 1);
      final name = at + 1;
      at = _findAny(uri, ';,', name, uri.length);
      final equals = _findAny(uri, '=', name, at);
      if (equals < at) {
        fields
          ..add(_substring(uri, name, equals))
          ..add(_substring(uri, equals + 1, at));
      } else {
        isBase64 = uri.startsWith('base64,', name);
        if (!isBase64) fail("Expecting '='", at);
      }
    }
    final header = _substring(uri, start, ++at);
    final content = isBase64
        ? base64.normalize(uri, at).substring(at)
        : _normalizeEscapes(uri, at, uri.length, _queryMarks);
    return UriData._(fields, isBase64, content, header + content);
  }

  Uri get uri => _uri;

  /// Its path is data, in which `..` means nothing.
  late Uri _uri = () {
    final end = _text.length;
    final question = _findAny(_text, '?', 0, end);
    final path = _normalizeEscapes(_text, 0, question, _pathMarks, '#[]');
    final query = question == end
        ? null
        : _normalizeEscapes(_text, question + 1, end, _queryMarks);
    return _Uri('data', '', null, null, path, query, null);
  }();

  String get mimeType =>
      _fields[0] == '' ? 'text/plain' : _unescape(_fields[0]);

  String get charset {
    for (var i = 1; i < _fields.length; i += 2) {
      if (_asciiLowerCase(_unescape(_fields[i])) == 'charset') {
        return _unescape(_fields[i + 1]);
      }
    }
    return 'US-ASCII';
  }

  Map<String, String> get parameters => {
    for (var i = 1; i < _fields.length; i += 2)
      _unescape(_fields[i]): _unescape(_fields[i + 1]),
  };

  bool isMimeType(String mimeType) =>
      _asciiLowerCase(mimeType == '' ? 'text/plain' : mimeType) ==
      _asciiLowerCase(this.mimeType);

  /// Two names of one [Encoding] are the same character set.
  bool isCharset(String charset) {
    if (charset == '') charset = 'US-ASCII';
    final encoding = Encoding.getByName(charset);
    return encoding == null
        ? _asciiLowerCase(charset) == _asciiLowerCase(this.charset)
        : isEncoding(encoding);
  }

  bool isEncoding(Encoding encoding) =>
      _asciiLowerCase(encoding.name) == _asciiLowerCase(charset) ||
      identical(encoding, Encoding.getByName(charset));

  Uint8List contentAsBytes() => isBase64
      ? base64Decode(contentText)
      : Uint8List.fromList(_unescapeBytes(contentText));

  String contentAsString({Encoding? encoding}) {
    encoding ??=
        Encoding.getByName(charset) ??
        _throwUnsupported('Unknown charset: $charset');
    return encoding.decode(contentAsBytes());
  }

  String toString() => 'data:$_text';
}

/// What a token of RFC 2045 may hold, less what would be misread in a URI.
const String _tokenMarks = r"!$&'*+^`{|}";

bool _hasDataScheme(String text) =>
    text.length >= 5 && _substring(text, 0, 5).toLowerCase() == 'data:';

/// It is empty for the default type.
String _escapeMediaType(String type) {
  if (type == '' || _asciiLowerCase(type) == 'text/plain') return '';
  if (type.split('/').length == 2) return _escapeText(type, '$_tokenMarks/');
  throw ArgumentError.value(type, 'mimeType', 'Invalid MIME type');
}
