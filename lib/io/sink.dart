/// Takes bytes and text. A write that fails throws nothing: [flush], [close]
/// and [done] give the error.
abstract interface class IOSink implements StreamSink<List<int>>, StringSink {
  /// Dart's unnamed constructor, a factory, is not supported.
  IOSink._();

  abstract Encoding encoding;

  Future<dynamic> flush();
}

/// A failed write of which the program has not heard yet, for [exit] to report.
Object? _untoldFailure;

/// It keeps nothing back: when a write returns, the system has the bytes.
abstract class _DescriptorSink implements IOSink {
  Encoding encoding;

  /// Negative if the file could not be opened, or has been closed.
  int _descriptor;
  final String _path;
  Completer<Object?>? _end;
  AsyncError? _failure;
  bool _isFailureTold = false;
  bool _isClosed = false;
  bool _isBound = false;

  _DescriptorSink(this._descriptor, this._path, this.encoding);

  /// The value of [done].
  Object? get _result;

  /// Gives the descriptor back to the system.
  void _release();

  Future<dynamic> get done => (_end ??= Completer()).future;

  void write(Object? object) {
    final text = '$object';
    if (text.isNotEmpty) add(encoding.encode(text));
  }

  void writeln([Object? object = '']) => write('$object\n');

  void writeCharCode(int charCode) => write(String.fromCharCode(charCode));

  void writeAll(Iterable<dynamic> objects, [String separator = '']) {
    var isFirst = true;
    for (final object in objects) {
      if (!isFirst) write(separator);
      write(object);
      isFirst = false;
    }
  }

  void add(List<int> data) {
    _checkOpen();
    if (_failure != null) return;
    try {
      _writeAll(_descriptor, data, _path);
    } on FileSystemException catch (error, trace) {
      _fail(error, trace);
    }
  }

  void addError(Object error, [StackTrace? stackTrace]) {
    _checkOpen();
    _fail(error, stackTrace);
  }

  Future<dynamic> addStream(Stream<List<int>> stream) {
    _checkOpen();
    if (_failure != null) return flush();
    final copying = stream.forEach(
      (data) => _writeAll(_descriptor, data, _path),
    );
    _isBound = true;
    return copying.whenComplete(() => _isBound = false).then((_) => _result);
  }

  Future<dynamic> flush() {
    _checkUnbound();
    final failure = _tellFailure();
    return _later(() {
      if (failure == null) return this;
      Error.throwWithStackTrace(failure.error, failure.stackTrace);
    });
  }

  Future<dynamic> close() {
    _checkUnbound();
    if (_isClosed) return done;
    _isClosed = true;
    try {
      _release();
    } on FileSystemException catch (error, trace) {
      _fail(error, trace);
    }
    _later(_finish);
    return done;
  }

  void _checkUnbound() {
    if (_isBound) throw StateError('StreamSink is bound to a stream');
  }

  void _checkOpen() {
    _checkUnbound();
    if (_isClosed) throw StateError('StreamSink is closed');
  }

  /// Unless the program asks in this turn, the error goes to [done], where it
  /// is uncaught if nothing listens.
  void _fail(Object error, StackTrace? trace) {
    if (_failure != null) return;
    _failure = AsyncError(error, trace);
    _untoldFailure = error;
    _later(() {
      if (!_isFailureTold) _finish();
    });
  }

  AsyncError? _tellFailure() {
    final failure = _failure;
    if (failure == null) return null;
    _isFailureTold = true;
    if (identical(_untoldFailure, failure.error)) _untoldFailure = null;
    return failure;
  }

  void _finish() {
    final end = _end ??= Completer();
    if (end.isCompleted) return;
    final failure = _tellFailure();
    if (failure == null) return end.complete(_result);
    end.completeError(failure.error, failure.stackTrace);
  }
}
