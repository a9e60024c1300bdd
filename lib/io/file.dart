// Each asynchronous member does what its synchronous twin does, in a later turn.

class FileMode {
  static const read = FileMode._('r', false);
  static const write = FileMode._('w', false);
  static const append = FileMode._('a', false);
  static const writeOnly = FileMode._('w', true);
  static const writeOnlyAppend = FileMode._('a', true);

  final String _flags;

  /// Nothing here reads a file that it writes, so this only tells modes apart.
  final bool _isWriteOnly;

  const FileMode._(this._flags, this._isWriteOnly);
}

/// Something that a path names. Only a [File] is one here.
abstract class FileSystemEntity {
  String get path;
  Uri get uri;
  bool get isAbsolute;
  FileSystemEntity get absolute;

  bool existsSync();
  void deleteSync({bool recursive = false});
  FileSystemEntity renameSync(String newPath);

  Future<bool> exists();
  Future<FileSystemEntity> delete({bool recursive = false});
  Future<FileSystemEntity> rename(String newPath);
}

/// A path. The file need not exist.
abstract interface class File implements FileSystemEntity {
  factory File(String path) = _File;
  factory File.fromUri(Uri uri) => File(uri.toFilePath());

  File get absolute;

  /// False for a folder.
  bool existsSync();
  int lengthSync();
  DateTime lastModifiedSync();
  Uint8List readAsBytesSync();
  String readAsStringSync({Encoding encoding = utf8});
  List<String> readAsLinesSync({Encoding encoding = utf8});
  void writeAsBytesSync(
    List<int> bytes, {
    FileMode mode = FileMode.write,
    bool flush = false,
  });
  void writeAsStringSync(
    String contents, {
    FileMode mode = FileMode.write,
    Encoding encoding = utf8,
    bool flush = false,
  });
  void createSync({bool recursive = false, bool exclusive = false});

  /// With [recursive], it deletes a folder of this path too.
  void deleteSync({bool recursive = false});
  File renameSync(String newPath);
  File copySync(String newPath);

  Future<int> length();
  Future<DateTime> lastModified();
  Future<Uint8List> readAsBytes();
  Future<String> readAsString({Encoding encoding = utf8});
  Future<List<String>> readAsLines({Encoding encoding = utf8});
  Future<File> writeAsBytes(
    List<int> bytes, {
    FileMode mode = FileMode.write,
    bool flush = false,
  });
  Future<File> writeAsString(
    String contents, {
    FileMode mode = FileMode.write,
    Encoding encoding = utf8,
    bool flush = false,
  });
  Future<File> create({bool recursive = false, bool exclusive = false});
  Future<File> rename(String newPath);
  Future<File> copy(String newPath);

  /// The bytes from [start] up to [end], a chunk at a time.
  Stream<List<int>> openRead([int? start, int? end]);
  IOSink openWrite({FileMode mode = FileMode.write, Encoding encoding = utf8});
}

final class _File implements File {
  final String path;

  _File(this.path);

  Uri get uri => Uri.file(path);

  bool get isAbsolute {
    if (!_isWindows()) return path.startsWith('/');
    return path.startsWith(r'\\') ||
        path.startsWith(r':\', path.isEmpty ? 0 : 1) ||
        path.startsWith(':/', path.isEmpty ? 0 : 1);
  }

  File get absolute => isAbsolute ? this : File(Uri.base.toFilePath() + path);

  String toString() => "File: '$path'";

  bool existsSync() => !_isFolder(path) && _lastErrorCode() == '';

  int lengthSync() => _status('size', 'Cannot retrieve length of file');

  DateTime lastModifiedSync() {
    final time = _status('mtimeMs', 'Cannot retrieve modification time');
    // The VM keeps whole seconds.
    return DateTime.fromMillisecondsSinceEpoch(time - time % 1000);
  }

  Uint8List readAsBytesSync() {
    final builder = BytesBuilder();
    final chunk = Uint8List(_chunkLength);
    final descriptor = _open(FileMode.read._flags);
    try {
      for (int count; (count = _read(descriptor, chunk, -1)) > 0;) {
        builder.add(Uint8List.sublistView(chunk, 0, count));
      }
    } finally {
      _closeFile(descriptor);
    }
    return builder.takeBytes();
  }

  String readAsStringSync({Encoding encoding = utf8}) {
    final bytes = readAsBytesSync();
    try {
      return encoding.decode(bytes);
    } on FormatException {
      throw FileSystemException(
        "Failed to decode data using encoding '${encoding.name}'",
        path,
      );
    }
  }

  List<String> readAsLinesSync({Encoding encoding = utf8}) =>
      const LineSplitter().convert(readAsStringSync(encoding: encoding));

  void writeAsBytesSync(
    List<int> bytes, {
    FileMode mode = FileMode.write,
    bool flush = false,
  }) {
    // To read a list may throw, and to open the file empties it.
    final list = _asByteList(bytes);
    final descriptor = _open(mode._flags);
    try {
      _writeAll(descriptor, list, path);
      if (flush) _syncFile(descriptor);
      _checkCall('flush failed', path);
    } finally {
      _closeFile(descriptor);
    }
    _checkCall('Cannot close file', path);
  }

  void writeAsStringSync(
    String contents, {
    FileMode mode = FileMode.write,
    Encoding encoding = utf8,
    bool flush = false,
  }) => writeAsBytesSync(encoding.encode(contents), mode: mode, flush: flush);

  void createSync({bool recursive = false, bool exclusive = false}) {
    if (!exclusive && existsSync()) return;
    if (recursive) _makeParent();
    final descriptor = _openFile(path, exclusive ? 'wx' : 'a');
    _checkCall('Cannot create file', path);
    _closeFile(descriptor);
  }

  void deleteSync({bool recursive = false}) {
    final message = recursive ? 'Deletion failed' : 'Cannot delete file';
    if (!recursive) _checkExists(message);
    _removeFile(path, recursive);
    _checkCall(message, path);
  }

  File renameSync(String newPath) {
    final message = "Cannot rename file to '$newPath'";
    _checkExists(message);
    _renameFile(path, newPath);
    _checkCall(message, path);
    return File(newPath);
  }

  File copySync(String newPath) {
    final message = "Cannot copy file to '$newPath'";
    _checkExists(message);
    _copyFile(path, newPath);
    _checkCall(message, path);
    return File(newPath);
  }

  Future<bool> exists() => _later(existsSync);
  Future<int> length() => _later(lengthSync);
  Future<DateTime> lastModified() => _later(lastModifiedSync);
  Future<Uint8List> readAsBytes() => _later(readAsBytesSync);

  Future<String> readAsString({Encoding encoding = utf8}) =>
      _later(() => readAsStringSync(encoding: encoding));

  Future<List<String>> readAsLines({Encoding encoding = utf8}) =>
      _later(() => readAsLinesSync(encoding: encoding));

  Future<File> writeAsBytes(
    List<int> bytes, {
    FileMode mode = FileMode.write,
    bool flush = false,
  }) => _later(() => this..writeAsBytesSync(bytes, mode: mode, flush: flush));

  Future<File> writeAsString(
    String contents, {
    FileMode mode = FileMode.write,
    Encoding encoding = utf8,
    bool flush = false,
  }) => _later(() {
    writeAsStringSync(contents, mode: mode, encoding: encoding, flush: flush);
    return this;
  });

  Future<File> create({bool recursive = false, bool exclusive = false}) =>
      _later(
        () => this..createSync(recursive: recursive, exclusive: exclusive),
      );

  Future<FileSystemEntity> delete({bool recursive = false}) =>
      _later(() => this..deleteSync(recursive: recursive));

  Future<File> rename(String newPath) => _later(() => renameSync(newPath));
  Future<File> copy(String newPath) => _later(() => copySync(newPath));

  Stream<List<int>> openRead([int? start, int? end]) async* {
    var position = start ?? 0;
    if (position < 0) throw RangeError('Bad start position: $position');
    final descriptor = await _later(() => _open(FileMode.read._flags));
    try {
      if (end != null && end < position) {
        throw RangeError('Bad end position: $end');
      }
      // A pipe has no positions, and can be read only from where it is.
      final seeks = position > 0;
      while (position != end) {
        final wanted = end == null ? _chunkLength : end - position;
        final chunk = Uint8List(min(wanted, _chunkLength));
        final count = await _later(
          () => _read(descriptor, chunk, seeks ? position : -1),
        );
        if (count == 0) break;
        position += count;
        yield count == chunk.length ? chunk : chunk.sublist(0, count);
      }
    } finally {
      _closeFile(descriptor);
    }
  }

  IOSink openWrite({FileMode mode = FileMode.write, Encoding encoding = utf8}) {
    if (mode == FileMode.read) {
      throw ArgumentError('Invalid file mode for this operation');
    }
    final sink = _FileSink(this, encoding);
    try {
      sink._descriptor = _open(mode._flags);
    } on FileSystemException catch (error, trace) {
      sink._fail(error, trace);
    }
    return sink;
  }

  int _open(String flags) {
    // The system would open a folder for reading.
    _refuseFolder('Cannot open file');
    final descriptor = _openFile(path, flags);
    _checkCall('Cannot open file', path);
    return descriptor;
  }

  int _read(int descriptor, Uint8List chunk, int position) {
    final count = _readBytes(descriptor, chunk._array, position);
    _checkCall('read failed', path);
    return count;
  }

  int _status(String part, String message) {
    _refuseFolder(message);
    final value = _fileStatus(path, part);
    _checkCall(message, path);
    return value.floor();
  }

  void _refuseFolder(String message) {
    if (!_isFolder(path)) return;
    throw FileSystemException(
      message,
      path,
      const OSError('Is a directory', 21),
    );
  }

  void _checkExists(String message) {
    _refuseFolder(message);
    if (_lastErrorCode() == 'ENOTDIR') {
      const error = OSError('No such file or directory', 2);
      throw PathNotFoundException(path, error, message);
    }
    _checkCall(message, path);
  }

  void _makeParent() {
    var end = path.lastIndexOf('/');
    if (_isWindows()) end = max(end, path.lastIndexOf(r'\'));
    if (end < 1) return;
    final parent = path.substring(0, end);
    if (_isFolder(parent)) return;
    _makeFolders(parent);
    _checkCall('Creation failed', parent);
  }
}

/// Afterwards, `_lastError` tells whether there is anything at [path].
bool _isFolder(String path) {
  const typeBits = 0xf000, folder = 0x4000;
  return _fileStatus(path, 'mode').floor() & typeBits == folder;
}

final class _FileSink extends _DescriptorSink {
  final File _result;

  _FileSink(this._result, Encoding encoding)
    : super(-1, _result.path, encoding);

  void _release() {
    if (_descriptor < 0) return;
    _closeFile(_descriptor);
    _descriptor = -1;
    _checkCall('Cannot close file', _path);
  }
}
