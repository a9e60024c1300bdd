/// A URI reference of RFC 3986. Its parts are normalized when it is made.
abstract interface class Uri {
  /// The working directory on Node, and the page's address in a browser.
  static Uri get base {
    final directory = _workingDirectory();
    if (directory != '') return Uri.directory(directory);
    final address = _pageAddress();
    if (address == '') _throwUnsupported("'Uri.base' is not supported");
    return parse(address);
  }

  factory Uri({
    String? scheme,
    String? userInfo,
    String? host,
    int? port,
    String? path,
    Iterable<String>? pathSegments,
    String? query,
    Map<String, dynamic>? queryParameters,
    String? fragment,
  }) {
    final uri = _Uri.assemble(
      _normalizeScheme(scheme ?? ''),
      _normalizeUserInfo(userInfo ?? ''),
      host == null ? null : _normalizeHost(host),
      port,
      _pathFrom(path, pathSegments) ?? '',
      _queryFrom(query == '' ? null : query, queryParameters),
      fragment == null ? null : _normalizeQuery(fragment),
    );
    // With no authority before it, such a path would be read as one.
    final isAmbiguous = !uri.hasAuthority && uri.path.startsWith('//');
    return isAmbiguous ? uri.replace(host: '') : uri;
  }

  factory Uri.http(
    String authority, [
    String unencodedPath = '',
    Map<String, dynamic>? queryParameters,
  ]) => _webUri('http', authority, unencodedPath, queryParameters);

  factory Uri.https(
    String authority, [
    String unencodedPath = '',
    Map<String, dynamic>? queryParameters,
  ]) => _webUri('https', authority, unencodedPath, queryParameters);

  factory Uri.file(String path, {bool? windows}) =>
      _fileUri(path, false, windows ?? _isWindows());

  factory Uri.directory(String path, {bool? windows}) =>
      _fileUri(path, true, windows ?? _isWindows());

  factory Uri.dataFromString(
    String content, {
    String? mimeType,
    Encoding? encoding,
    Map<String, String>? parameters,
    bool base64 = false,
  }) => UriData.fromString(
    content,
    mimeType: mimeType,
    encoding: encoding,
    parameters: parameters,
    base64: base64,
  ).uri;

  factory Uri.dataFromBytes(
    List<int> bytes, {
    String mimeType = 'application/octet-stream',
    Map<String, String>? parameters,
    bool percentEncoded = false,
  }) => UriData.fromBytes(
    bytes,
    mimeType: mimeType,
    parameters: parameters,
    percentEncoded: percentEncoded,
  ).uri;

  static Uri parse(String uri, [int start = 0, int? end]) =>
      _parseUri(uri.substring(start, end));

  static Uri? tryParse(String uri, [int start = 0, int? end]) {
    try {
      return parse(uri, start, end);
    } on FormatException {
      return null;
    }
  }

  static String encodeComponent(String component) =>
      _escapeText(component, "!'()*");

  static String encodeFull(String uri) => _escapeText(uri, '$_queryMarks#');

  static String encodeQueryComponent(
    String component, {
    Encoding encoding = utf8,
  }) => _escapeBytes(encoding.encode(component), '').replaceAll('%20', '+');

  static String decodeComponent(String encodedComponent) =>
      _unescape(encodedComponent);

  static String decodeFull(String uri) => _unescape(uri);

  static String decodeQueryComponent(
    String encodedComponent, {
    Encoding encoding = utf8,
  }) => _unescape(encodedComponent.replaceAll('+', ' '), encoding);

  /// Of the values of one name, it keeps the last.
  static Map<String, String> splitQueryString(
    String query, {
    Encoding encoding = utf8,
  }) {
    final parameters = <String, String>{};
    _forEachParameter(query, (name, value) {
      if (name == '') return;
      parameters[decodeQueryComponent(name, encoding: encoding)] =
          decodeQueryComponent(value, encoding: encoding);
    });
    return parameters;
  }

  static List<int> parseIPv4Address(String host, [int start = 0, int? end]) =>
      Uint8List.fromList(
        _readIPv4(host, start, _checkSlice(start, end, host.length)),
      );

  static List<int> parseIPv6Address(String host, [int start = 0, int? end]) =>
      Uint8List.fromList(
        _readIPv6(host, start, _checkSlice(start, end, host.length)),
      );

  // A part that is absent reads as empty.
  String get scheme;
  String get authority;
  String get userInfo;
  String get host;
  String get path;
  String get query;
  String get fragment;

  /// If there is none, that of the scheme, or else zero.
  int get port;

  List<String> get pathSegments;
  Map<String, String> get queryParameters;
  Map<String, List<String>> get queryParametersAll;

  bool get isAbsolute;
  bool get hasScheme => scheme.isNotEmpty;
  bool get hasAuthority;
  bool get hasPort;
  bool get hasQuery;
  bool get hasFragment;
  bool get hasEmptyPath;
  bool get hasAbsolutePath;

  /// The scheme, host and port of an `http` or `https` URI.
  String get origin;

  /// Null unless the scheme is `data`.
  UriData? get data;

  bool isScheme(String scheme);
  String toFilePath({bool? windows});

  Uri replace({
    String? scheme,
    String? userInfo,
    String? host,
    int? port,
    String? path,
    Iterable<String>? pathSegments,
    String? query,
    Map<String, dynamic>? queryParameters,
    String? fragment,
  });

  Uri removeFragment();
  Uri resolve(String reference);
  Uri resolveUri(Uri reference);
  Uri normalizePath();
}

/// Its parts are normalized, and those that are absent are null.
final class _Uri implements Uri {
  final String scheme;
  final String userInfo;

  /// An IP literal has its brackets.
  final String? _host;
  final int? _port;
  final String path;
  final String? _query;
  final String? _fragment;

  late final String _text = _compose();

  late final List<String> pathSegments = List<String>.unmodifiable([
    if (path != '' && path != '/')
      for (final segment in _segmentsOf(path)) _unescape(segment),
  ]);

  late final Map<String, String> queryParameters =
      UnmodifiableMapView<String, String>(Uri.splitQueryString(query));

  late final Map<String, List<String>> queryParametersAll = _allParameters(
    query,
  );

  _Uri(
    this.scheme,
    this.userInfo,
    this._host,
    int? port,
    this.path,
    this._query,
    this._fragment,
  ) : _port = port == _defaultPort(scheme) ? null : port;

  /// Fits together parts whose characters have been normalized, each by itself.
  factory _Uri.assemble(
    String scheme,
    String userInfo,
    String? host,
    int? port,
    String path,
    String? query,
    String? fragment, {
    bool keepsDots = false,
  }) {
    final isFile = scheme == 'file';
    if (port == _defaultPort(scheme)) port = null;
    if (userInfo != '' || port != null || isFile) host ??= '';
    if (host != null && (path != '' || isFile) && !path.startsWith('/')) {
      path = '/$path';
    }
    if (!keepsDots)
      path = _normalizeSegments(path, scheme != '' || host != null);
    return _Uri(scheme, userInfo, host, port, path, query, fragment);
  }

  String get host {
    final host = _host ?? '';
    final isIPv6 = host.startsWith('[') && !host.startsWith('[v');
    return isIPv6 ? host.substring(1, host.length - 1) : host;
  }

  int get port => _port ?? _defaultPort(scheme);
  String get query => _query ?? '';
  String get fragment => _fragment ?? '';
  String get authority => userInfo == '' ? _address : '$userInfo@$_address';
  String get _address => _port == null ? _host ?? '' : '$_host:$_port';

  bool get isAbsolute => hasScheme && fragment == '';
  bool get hasScheme => scheme != '';
  bool get hasAuthority => _host != null;
  bool get hasPort => _port != null;
  bool get hasQuery => _query != null;
  bool get hasFragment => _fragment != null;
  bool get hasEmptyPath => path == '';
  bool get hasAbsolutePath => path.startsWith('/');

  UriData? get data => scheme == 'data' ? UriData.fromUri(this) : null;

  String get origin {
    if (!hasScheme)
      throw StateError('Cannot use origin without a scheme: $this');
    if (scheme != 'http' && scheme != 'https') {
      throw StateError(
        'Origin is only applicable to schemes http and https: $this',
      );
    }
    if (host == '') {
      throw StateError(
        'A $scheme: URI should have a non-empty host name: $this',
      );
    }
    return '$scheme://$_address';
  }

  bool isScheme(String scheme) => _asciiLowerCase(scheme) == this.scheme;

  String toFilePath({bool? windows}) =>
      _filePathOf(this, windows ?? _isWindows());

  Uri replace({
    String? scheme,
    String? userInfo,
    String? host,
    int? port,
    String? path,
    Iterable<String>? pathSegments,
    String? query,
    Map<String, dynamic>? queryParameters,
    String? fragment,
  }) => _Uri.assemble(
    scheme == null ? this.scheme : _normalizeScheme(scheme),
    userInfo == null ? this.userInfo : _normalizeUserInfo(userInfo),
    host == null ? _host : _normalizeHost(host),
    port ?? _port,
    _pathFrom(path, pathSegments) ?? this.path,
    _queryFrom(query, queryParameters) ?? _query,
    fragment == null ? _fragment : _normalizeQuery(fragment),
    keepsDots: path == null && pathSegments == null,
  );

  Uri removeFragment() => hasFragment
      ? _Uri(scheme, userInfo, _host, _port, path, _query, null)
      : this;

  Uri normalizePath() {
    final normal = _normalizeSegments(path, hasScheme || hasAuthority);
    return normal == path ? this : replace(path: normal);
  }

  Uri resolve(String reference) => resolveUri(_parseUri(reference));

  /// Section 5.2 of RFC 3986, extended to a base that is itself relative.
  Uri resolveUri(Uri reference) {
    final other = reference is _Uri ? reference : _parseUri('$reference');
    if (other.hasScheme || other.hasAuthority) {
      return _Uri.assemble(
        other.hasScheme ? other.scheme : scheme,
        other.userInfo,
        other._host,
        other._port,
        other.path,
        other._query,
        other._fragment,
      );
    }
    return _Uri(
      scheme,
      userInfo,
      _host,
      _port,
      other.hasEmptyPath ? path : _mergePaths(this, other.path),
      other.hasEmptyPath ? other._query ?? _query : other._query,
      other._fragment,
    );
  }

  bool operator ==(Object other) => other is Uri && _text == other.toString();
  int get hashCode => _text.hashCode;
  String toString() => _text;

  String _compose() =>
      '${hasScheme ? '$scheme:' : ''}'
      '${hasAuthority ? '//$authority' : ''}$path'
      '${hasQuery ? '?$_query' : ''}${hasFragment ? '#$_fragment' : ''}';
}

int _defaultPort(String scheme) => switch (scheme) {
  'http' => 80,
  'https' => 443,
  _ => 0,
};

Uri _webUri(
  String scheme,
  String authority,
  String path,
  Map<String, dynamic>? queryParameters,
) {
  final (userInfo, host, port) = _parseAuthority(
    authority,
    0,
    authority.length,
  );
  return _Uri.assemble(
    scheme,
    userInfo,
    authority == '' && !path.startsWith('//') ? null : host,
    port,
    _escapeText(path, _pathMarks),
    _queryFrom(null, queryParameters),
    null,
  );
}

String? _pathFrom(String? path, Iterable<String>? segments) {
  if (segments == null) return path == null ? null : _normalizePath(path);
  if (path != null) _throwArgumentError('Both path and pathSegments specified');
  return _joinSegments(segments);
}

String _joinSegments(Iterable<String> segments) => [
  for (final segment in segments) _escapeText(segment, _segmentMarks),
].join('/');

/// A value of [parameters] is null, a string, or an iterable of those.
String? _queryFrom(String? query, Map<String, dynamic>? parameters) {
  if (parameters == null) return query == null ? null : _normalizeQuery(query);
  if (query != null) {
    _throwArgumentError('Both query and queryParameters specified');
  }
  String escape(String text) => _escapeText(text, '').replaceAll('%20', '+');
  final pairs = <String>[];
  parameters.forEach((name, values) {
    final each = values is String? ? [values] : values as Iterable<Object?>;
    for (final value in each) {
      final text = value as String? ?? '';
      pairs.add(text == '' ? escape(name) : '${escape(name)}=${escape(text)}');
    }
  });
  return pairs.join('&');
}

/// The names and values are still escaped.
void _forEachParameter(String query, void action(String name, String value)) {
  for (final pair in query.split('&')) {
    final equals = pair.indexOf('=');
    if (equals >= 0) {
      action(pair.substring(0, equals), pair.substring(equals + 1));
    } else if (pair != '') {
      action(pair, '');
    }
  }
}

Map<String, List<String>> _allParameters(String query) {
  final all = <String, List<String>>{};
  _forEachParameter(query, (name, value) {
    (all[Uri.decodeQueryComponent(name)] ??= []).add(
      Uri.decodeQueryComponent(value),
    );
  });
  all.updateAll((_, values) => List<String>.unmodifiable(values));
  return UnmodifiableMapView<String, List<String>>(all);
}

@pragma('reifold:intrinsic', 'io.workingDirectory')
external String _workingDirectory();
@pragma('reifold:intrinsic', 'io.pageAddress')
external String _pageAddress();
@pragma('reifold:intrinsic', 'io.isWindows')
external bool _isWindows();
