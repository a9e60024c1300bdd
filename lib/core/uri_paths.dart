// The paths of URIs: their dot segments, and how they stand for those of files.

List<String> _segmentsOf(String path) =>
    (path.startsWith('/') ? path.substring(1) : path).split('/');

bool _hasDotSegments(String path) =>
    path.startsWith('.') || path.contains('/.');

/// A URI [isAnchored] if it has a scheme or an authority. Only a path that is
/// relative in every way may climb above its start.
String _normalizeSegments(String path, bool isAnchored) =>
    isAnchored || path.startsWith('/')
    ? _removeDotSegments(path)
    : _normalizeRelativePath(path);

/// Section 5.2.4 of RFC 3986.
String _removeDotSegments(String path) {
  if (!_hasDotSegments(path)) return path;
  final kept = <String>[];
  var endsInDots = false;
  for (final segment in path.split('/')) {
    endsInDots = segment == '.' || segment == '..';
    if (!endsInDots) {
      kept.add(segment);
    } else if (segment == '..' && kept.isNotEmpty) {
      kept.removeLast();
      if (kept.isEmpty) kept.add('');
    }
  }
  if (endsInDots) kept.add('');
  return kept.join('/');
}

/// It keeps the `..` segments that are left at the start.
String _normalizeRelativePath(String path) {
  if (_hasDotSegments(path)) {
    final kept = <String>[];
    var endsInDots = false;
    for (final segment in path.split('/')) {
      final goesBack = segment == '..' && kept.isNotEmpty && kept.last != '..';
      endsInDots = goesBack || segment == '.';
      if (goesBack) kept.removeLast();
      if (!endsInDots) kept.add(segment);
    }
    if (endsInDots || kept.last == '..') kept.add('');
    path = kept.join('/');
    // Neither an empty nor an absolute path would mean the same.
    if (path == '' || path.startsWith('/')) return './$path';
  }
  // The path must not seem to start with a scheme.
  final colon = path.indexOf(':');
  return colon > 0 &&
          _isAsciiLetter(_codeUnitAt(path, 0)) &&
          _skipUnescaped(path, 0, colon, '+') == colon &&
          _findAny(path, '_~', 0, colon) == colon
      ? path.replaceRange(colon, colon + 1, '%3A')
      : path;
}

/// The path that [reference], which is not empty, leads to from [base].
String _mergePaths(_Uri base, String reference) {
  final path = base.path;
  // Nothing leads out of the package of a `package:` URI.
  final root = path.substring(0, _packageNameLength(base));
  final directory = path.substring(root.length, path.lastIndexOf('/') + 1);
  if (reference.startsWith('/')) return root + _removeDotSegments(reference);
  final merged =
      (base.hasAuthority && path == '' ? '/' : directory) + reference;
  return root + _normalizeSegments(merged, base.hasScheme || base.hasAuthority);
}

/// Zero unless [uri] has the form `package:name/path`.
int _packageNameLength(_Uri uri) {
  if (uri.scheme != 'package' || uri.hasAuthority) return 0;
  final path = uri.path;
  final end = _findAny(path, '/%:', 0, path.length);
  final isName =
      path.startsWith('/', end) && path.substring(0, end) != '.' * end;
  return isName ? end : 0;
}

Uri _fileUri(String path, bool isDirectory, bool isWindows) {
  String? host;
  if (isWindows) {
    path = _withoutLongPrefix(path).replaceAll(r'\', '/');
    if (path.startsWith('//')) {
      final end = _findAny(path, '/', 2, path.length);
      host = _normalizeHost(path.substring(2, end));
      path = end == path.length ? '/' : path.substring(end);
    }
    final hasDrive = host == null && path.length > 1 && path[1] == ':';
    if (hasDrive) {
      _checkDriveLetter(path[0], _throwArgumentError);
      if (!path.startsWith('/', 2)) {
        const problem = 'Windows paths with drive letter must be absolute';
        throw ArgumentError.value(path, 'path', problem);
      }
    }
    if (_hasReservedCharacter(path.substring(hasDrive ? 2 : 0), '')) {
      _throwArgumentError('Illegal character in path');
    }
    if (hasDrive) path = '/$path';
  }
  if (isDirectory && path != '' && !path.endsWith('/')) path += '/';
  final scheme = path.startsWith('/') ? 'file' : '';
  final escaped = _escapeText(path, _pathMarks);
  return _Uri.assemble(scheme, '', host, null, escaped, null, null);
}

/// Windows takes a path of any length after `\\?\`.
String _withoutLongPrefix(String path) {
  const prefix = r'\\?\';
  if (!path.startsWith(prefix)) return path;
  final rest = path.substring(prefix.length);
  // After the prefix, a slash is no separator.
  if (rest.contains('/')) _throwArgumentError('Illegal character in path');
  if (rest.startsWith(r'UNC\')) return rest.replaceRange(0, 3, r'\');
  if (rest.isNotEmpty && rest.startsWith(r':\', 1)) return rest;
  const problem = 'Windows paths with $prefix prefix must be absolute';
  throw ArgumentError.value(path, 'path', problem);
}

void _checkDriveLetter(String letter, Never fail(String message)) {
  if (!_isAsciiLetter(_codeUnitAt(letter, 0))) {
    fail('Illegal drive letter $letter');
  }
}

/// Whether [text] has what no name may have on Windows, or one of the [others].
bool _hasReservedCharacter(String text, String others) =>
    _findAny(text, '"*:<>?|$others', 0, text.length) < text.length;

String _filePathOf(Uri uri, bool isWindows) {
  Never refuse(String what) =>
      _throwUnsupported('Cannot extract a file path from a $what');
  if (uri.hasScheme && uri.scheme != 'file') refuse('${uri.scheme} URI');
  if (uri.query != '') refuse('URI with a query component');
  if (uri.fragment != '') refuse('URI with a fragment component');
  if (isWindows) return _windowsPathOf(uri);
  if (uri.host != '') {
    _throwUnsupported(
      'Cannot extract a non-Windows file path from a file URI with an authority',
    );
  }
  for (final segment in uri.pathSegments) {
    if (segment.contains('/')) {
      _throwUnsupported('Illegal path character $segment');
    }
  }
  return (uri.hasAbsolutePath ? '/' : '') + uri.pathSegments.join('/');
}

String _windowsPathOf(Uri uri) {
  final segments = uri.pathSegments;
  final first = segments.isEmpty ? '' : segments[0];
  final hasDrive = first.length == 2 && first.endsWith(':');
  if (hasDrive) _checkDriveLetter(first[0], _throwUnsupported);
  for (var i = hasDrive ? 1 : 0; i < segments.length; i++) {
    if (_hasReservedCharacter(segments[i], r'/\')) {
      _throwUnsupported('Illegal character in path: ${segments[i]}');
    }
  }
  final path = hasDrive && segments.length == 1
      ? '$first\\'
      : segments.join(r'\');
  if (uri.host != '') return '\\\\${uri.host}\\$path';
  return uri.hasAbsolutePath && !hasDrive ? '\\$path' : path;
}
