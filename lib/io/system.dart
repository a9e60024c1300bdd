// What `dart:io` has from the host. A call on a file throws nothing:
// `_lastError` tells afterwards whether it failed.

/// How much is read at a time.
const _chunkLength = 0x10000;

/// How the latest call failed, if it did.
OSError? _lastError() {
  final code = _lastErrorCode();
  if (code == '') return null;
  final text = switch (code) {
    // Node has other words for these than the system has.
    'EEXIST' => 'file exists',
    'EISDIR' => 'is a directory',
    'ENAMETOOLONG' => 'file name too long',
    'ELOOP' => 'too many levels of symbolic links',
    _ => _lastErrorText(),
  };
  final message = text.substring(0, 1).toUpperCase() + text.substring(1);
  return OSError(message, _lastErrorNumber());
}

/// Throws if the latest call failed.
void _checkCall(String message, String path) {
  final error = _lastError();
  if (error == null) return;
  throw switch (_lastErrorCode()) {
    'ENOENT' => PathNotFoundException(path, error, message),
    'EEXIST' => PathExistsException(path, error, message),
    'EACCES' || 'EPERM' => PathAccessException(path, error, message),
    _ => FileSystemException(message, path, error),
  };
}

Uint8List _asByteList(List<int> bytes) =>
    bytes is Uint8List ? bytes : Uint8List.fromList(bytes);

void _writeAll(int descriptor, List<int> bytes, String path) {
  _writeBytes(descriptor, _asByteList(bytes)._array);
  _checkCall('writeFrom failed', path);
}

/// Does [action] in a turn of its own, so that timers run between two such.
Future<T> _later<T>(T Function() action) {
  final turn = Completer<void>();
  _nextTurn(() => turn.complete());
  return turn.future.then((_) => action());
}

/// Ends the program at once. All that it has written is out already.
Never exit(int code) {
  final lost = _untoldFailure;
  if (lost != null) _writeBytes(2, utf8.encode('$lost\n')._array);
  while (true) {
    _exitProcess(lost != null && code == 0 ? 1 : code);
  }
}

int _exitCode = 0;

/// The status with which the program will end, unless it fails or calls [exit].
int get exitCode => _exitCode;

set exitCode(int code) {
  _exitCode = code;
  _setExitStatus(code);
}

abstract final class Platform {
  /// On Windows, its names are in upper case, and are found in any case.
  static Map<String, String> get environment => _environmentVariables;
}

final Map<String, String> _environmentVariables = _readEnvironment();

Map<String, String> _readEnvironment() {
  final variables = <String, String>{};
  for (final entry in _environmentBlock().split('\x00')) {
    final sign = entry.indexOf('=');
    if (sign < 1) continue;
    variables[_variableName(entry.substring(0, sign))] = entry.substring(
      sign + 1,
    );
  }
  return _EnvironmentView(variables);
}

String _variableName(String name) => _isWindows() ? name.toUpperCase() : name;

final class _EnvironmentView extends UnmodifiableMapView<String, String> {
  _EnvironmentView(super.map);

  String? operator [](Object? key) =>
      key is String ? super[_variableName(key)] : null;

  bool containsKey(Object? key) => this[key] != null;
}

@pragma('reifold:intrinsic', 'system.lastErrorCode')
external String _lastErrorCode();
@pragma('reifold:intrinsic', 'system.lastErrorNumber')
external int _lastErrorNumber();
@pragma('reifold:intrinsic', 'system.lastErrorText')
external String _lastErrorText();
@pragma('reifold:intrinsic', 'system.openFile')
external int _openFile(String path, String flags);
@pragma('reifold:intrinsic', 'system.closeFile')
external void _closeFile(int descriptor);
@pragma('reifold:intrinsic', 'system.syncFile')
external void _syncFile(int descriptor);
@pragma('reifold:intrinsic', 'system.readBytes')
external int _readBytes(int descriptor, Object array, int position);
@pragma('reifold:intrinsic', 'system.writeBytes')
external void _writeBytes(int descriptor, Object array);
@pragma('reifold:intrinsic', 'system.fileStatus')
external num _fileStatus(String path, String part);
@pragma('reifold:intrinsic', 'system.removeFile')
external void _removeFile(String path, bool isRecursive);
@pragma('reifold:intrinsic', 'system.renameFile')
external void _renameFile(String path, String newPath);
@pragma('reifold:intrinsic', 'system.copyFile')
external void _copyFile(String path, String newPath);
@pragma('reifold:intrinsic', 'system.makeFolders')
external void _makeFolders(String path);
@pragma('reifold:intrinsic', 'system.environmentBlock')
external String _environmentBlock();
@pragma('reifold:intrinsic', 'system.terminalProperty')
external int _terminalProperty(int descriptor, String name);
@pragma('reifold:intrinsic', 'system.setExitStatus')
external void _setExitStatus(int status);
@pragma('reifold:intrinsic', 'system.exitProcess')
external void _exitProcess(int status);
@pragma('reifold:intrinsic', 'system.nextTurn')
external void _nextTurn(void Function() task);
@pragma('reifold:intrinsic', 'system.awaitInput')
external Object _awaitInput(void Function() task);
@pragma('reifold:intrinsic', 'system.takeInput')
external int _takeInput(Object array);
