/// The calls that were under way at some moment.
abstract interface class StackTrace {
  static const empty = _TextStackTrace('');

  StackTrace();

  factory StackTrace.fromString(String stackTraceString) = _TextStackTrace;

  static StackTrace get current => _ExceptionStackTrace(_exceptionHere());

  String toString();
}

final class _TextStackTrace implements StackTrace {
  final String _text;

  const _TextStackTrace(this._text);

  String toString() => _text;
}

/// Its text is costly, and so is made only when asked for.
final class _ExceptionStackTrace implements StackTrace {
  final Object _exception;

  _ExceptionStackTrace(this._exception);

  String toString() => _exceptionFrames(_exception);
}
