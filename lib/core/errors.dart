/// A mistake in the program, which it is not expected to catch.
class Error {
  Error();

  /// Describes [object] without running any of the program's code.
  static String safeToString(Object? object) {
    if (object is String) return _quote(object);
    if (object is num) return object.toString();
    if (object is bool) return object.toString();
    return object == null ? 'null' : _describeInstance(object);
  }

  static Never throwWithStackTrace(Object error, StackTrace stackTrace) {
    while (true) {
      _throwWithTrace(error, stackTrace);
    }
  }

  /// Where this error was first thrown, if it has been.
  StackTrace? get stackTrace {
    final exception = _firstThrowOf(this);
    return exception == null ? null : _caughtStackTrace(exception);
  }
}

class AssertionError extends Error {
  final Object? message;

  AssertionError([this.message]);

  String toString() => message == null
      ? 'Assertion failed'
      : 'Assertion failed: ${Error.safeToString(message)}';
}

/// A value was not of the type that it had to be.
class TypeError extends Error {}

final class _TypeError extends TypeError {
  final String _message;

  _TypeError(this._message);

  String toString() => 'TypeError: $_message';
}

/// A dynamic call found no member that takes its arguments.
class NoSuchMethodError extends Error {
  final String _message;

  NoSuchMethodError._(this._message);

  factory NoSuchMethodError.withInvocation(
    Object? receiver,
    Invocation invocation,
  ) => NoSuchMethodError._(
    _describeMissingMember(receiver, _nameOfSymbol(invocation.memberName)),
  );

  String toString() => 'NoSuchMethodError: $_message';
}

/// The object never allows the operation.
class UnsupportedError extends Error {
  final String? message;

  UnsupportedError(String this.message);

  String toString() => 'Unsupported operation: $message';
}

class UnimplementedError extends Error implements UnsupportedError {
  final String? message;

  UnimplementedError([this.message]);

  String toString() => _withDetail('UnimplementedError', message);
}

/// The object does not allow the operation in its present state.
class StateError extends Error {
  final String message;

  StateError(this.message);

  String toString() => 'Bad state: $message';
}

/// A collection changed while something was going through it.
class ConcurrentModificationError extends Error {
  final Object? modifiedObject;

  ConcurrentModificationError([this.modifiedObject]);

  String toString() => 'Concurrent modification during iteration.';
}

final class OutOfMemoryError implements Error {
  const OutOfMemoryError();

  StackTrace? get stackTrace => null;
  String toString() => 'Out of Memory';
}

final class StackOverflowError implements Error {
  const StackOverflowError();

  StackTrace? get stackTrace => null;
  String toString() => 'Stack Overflow';
}

/// A `late` variable was misused, or JavaScript reached a limit of its own.
final class _RuntimeError extends Error {
  final String _description;

  _RuntimeError(this._description);

  String toString() => _description;
}

String _withDetail(String heading, Object? detail) =>
    detail == null ? heading : '$heading: $detail';
