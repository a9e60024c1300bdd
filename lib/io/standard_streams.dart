Stdin get stdin => _standardInput;
Stdout get stdout => _standardOutput;
Stdout get stderr => _standardError;

final Stdin _standardInput = Stdin._();
final Stdout _standardOutput = Stdout._(1);
final Stdout _standardError = Stdout._(2);

const SystemEncoding systemEncoding = SystemEncoding();

/// It is UTF-8 on every system.
final class SystemEncoding extends Encoding {
  const SystemEncoding();

  String get name => 'system';
  Converter<String, List<int>> get encoder => utf8.encoder;
  Converter<List<int>, String> get decoder => utf8.decoder;
}

bool _hasTerminal(int descriptor) =>
    _terminalProperty(descriptor, 'isTTY') != 0;

bool _supportsAnsiEscapes(int descriptor) =>
    _hasTerminal(descriptor) &&
    (_isWindows() || (Platform.environment['TERM'] ?? 'dumb') != 'dumb');

/// Standard output or standard error.
class Stdout extends _DescriptorSink {
  String _lineTerminator = '\n';
  bool _isAfterReturn = false;

  Stdout._(int descriptor) : super(descriptor, '', utf8);

  bool get hasTerminal => _hasTerminal(_descriptor);
  bool get supportsAnsiEscapes => _supportsAnsiEscapes(_descriptor);
  int get terminalColumns => _terminalSize('columns');
  int get terminalLines => _terminalSize('rows');

  /// What each line feed in written text becomes, unless a return is before it.
  String get lineTerminator => _lineTerminator;

  set lineTerminator(String terminator) {
    if (terminator != '\n' && terminator != '\r\n') {
      throw ArgumentError.value(
        terminator,
        'lineTerminator',
        r'invalid line terminator, must be one of "\n" or "\r\n"',
      );
    }
    _lineTerminator = terminator;
    _isAfterReturn = false;
  }

  void write(Object? object) => super.write(_withTerminators('$object'));

  void writeln([Object? object = '']) {
    super.write(_withTerminators('$object') + _lineTerminator);
    _isAfterReturn = false;
  }

  String _withTerminators(String text) {
    if (_lineTerminator == '\n') return text;
    final lines = text.split('\n');
    for (final (index, line) in lines.indexed) {
      if (line.isNotEmpty) _isAfterReturn = line.endsWith('\r');
      if (index == lines.length - 1) break;
      if (!_isAfterReturn) lines[index] = '$line\r';
      _isAfterReturn = false;
    }
    return lines.join('\n');
  }

  int _terminalSize(String name) {
    if (hasTerminal) return _terminalProperty(_descriptor, name);
    throw const StdoutException(
      'Could not get terminal size',
      OSError('Inappropriate ioctl for device', 25),
    );
  }

  Object? get _result => null;

  /// The descriptor stays open, for `print` and for an uncaught exception.
  void _release() {}
}

/// Standard input. It may be read line by line first, and then as a stream.
class Stdin extends Stream<List<int>> {
  /// The bytes from [_start] up to [_end] are read but not yet given out.
  final Uint8List _buffer = Uint8List(_chunkLength);
  int _start = 0;
  int _end = 0;

  StreamController<List<int>>? _controller;

  /// The host's timer, while the stream waits for input.
  Object? _waiting;

  Stdin._();

  bool get hasTerminal => _hasTerminal(0);
  bool get supportsAnsiEscapes => _supportsAnsiEscapes(0);

  /// Waits for a byte. It gives -1 at the end.
  int readByteSync() => _fill() ? _buffer[_start++] : -1;

  /// Waits for a line, which ends with LF or CR LF. It gives null at the end.
  String? readLineSync({
    Encoding encoding = systemEncoding,
    bool retainNewlines = false,
  }) {
    const lineFeed = 0x0a, carriageReturn = 0x0d;
    final builder = BytesBuilder();
    var isComplete = false;
    while (!isComplete && _fill()) {
      var end = _start;
      while (!isComplete && end < _end) {
        isComplete = _buffer[end++] == lineFeed;
      }
      builder.add(_takeUpTo(end));
    }
    if (builder.isEmpty) return null;
    final line = builder.takeBytes();
    if (retainNewlines || !isComplete) return encoding.decode(line);
    final hasReturn =
        line.length > 1 && line[line.length - 2] == carriageReturn;
    return encoding.decode(line.sublist(0, line.length - (hasReturn ? 2 : 1)));
  }

  StreamSubscription<List<int>> listen(
    void Function(List<int> event)? onData, {
    Function? onError,
    void Function()? onDone,
    bool? cancelOnError,
  }) {
    final controller = _controller ??= StreamController(
      onListen: _awaitChunk,
      onResume: _awaitChunk,
      onCancel: _stopWaiting,
    );
    return controller.stream.listen(
      onData,
      onError: onError,
      onDone: onDone,
      cancelOnError: cancelOnError,
    );
  }

  /// Whether there is a byte to give out, once one has been waited for.
  bool _fill() {
    if (_start == _end) _accept(_readBytes(0, _buffer._array, -1));
    return _start < _end;
  }

  void _accept(int count) {
    final error = _lastError();
    if (error != null) {
      throw StdinException('Error reading byte from stdin', error);
    }
    _start = 0;
    _end = count;
  }

  Uint8List _takeUpTo(int end) {
    final bytes = _buffer.sublist(_start, end);
    _start = end;
    return bytes;
  }

  void _awaitChunk() {
    final controller = _controller!;
    if (_start < _end) controller.add(_takeUpTo(_end));
    if (controller.isClosed || controller.isPaused) return;
    _waiting ??= _awaitInput(() {
      _waiting = null;
      try {
        if (_start == _end) _accept(_takeInput(_buffer._array));
      } on StdinException catch (error, trace) {
        controller.addError(error, trace);
      }
      if (_start < _end) return _awaitChunk();
      controller.close();
    });
  }

  void _stopWaiting() {
    final waiting = _waiting;
    _waiting = null;
    if (waiting != null) _cancelHostTimer(waiting);
  }
}
