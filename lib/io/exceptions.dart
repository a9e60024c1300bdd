abstract class IOException implements Exception {
  String toString() => 'IOException';
}

/// A failure in the operating system's own words, with its `errno`.
class OSError implements Exception {
  static const int noErrorCode = -1;

  final String message;
  final int errorCode;

  const OSError([this.message = '', this.errorCode = noErrorCode]);

  String toString() {
    final parts = [
      if (message.isNotEmpty) message,
      if (errorCode != noErrorCode) 'errno = $errorCode',
    ];
    return parts.isEmpty ? 'OS Error' : 'OS Error: ${parts.join(', ')}';
  }
}

class FileSystemException implements IOException {
  final String message;
  final String? path;
  final OSError? osError;

  const FileSystemException([this.message = '', this.path = '', this.osError]);

  String toString() => _describeAs('FileSystemException');

  String _describeAs(String name) {
    final place = path == null ? '' : ", path = '$path'";
    if (message.isNotEmpty) {
      return '$name: $message$place${osError == null ? '' : ' ($osError)'}';
    }
    if (osError != null) return '$name: $osError$place';
    return path == null ? name : '$name: $path';
  }
}

class PathAccessException extends FileSystemException {
  const PathAccessException(String path, OSError osError, [String message = ''])
    : super(message, path, osError);

  String toString() => _describeAs('PathAccessException');
}

class PathExistsException extends FileSystemException {
  const PathExistsException(String path, OSError osError, [String message = ''])
    : super(message, path, osError);

  String toString() => _describeAs('PathExistsException');
}

class PathNotFoundException extends FileSystemException {
  const PathNotFoundException(
    String path,
    OSError osError, [
    String message = '',
  ]) : super(message, path, osError);

  String toString() => _describeAs('PathNotFoundException');
}

class StdinException implements IOException {
  final String message;
  final OSError? osError;

  const StdinException(this.message, [this.osError]);

  String toString() =>
      'StdinException: $message${osError == null ? '' : ', $osError'}';
}

class StdoutException implements IOException {
  final String message;
  final OSError? osError;

  const StdoutException(this.message, [this.osError]);

  String toString() =>
      'StdoutException: $message${osError == null ? '' : ', $osError'}';
}
