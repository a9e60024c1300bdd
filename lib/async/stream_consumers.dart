// Making one future of the events of a stream. The first error ends it.

/// Gives each value to [take], and completes with [finish] at the end.
Future<R> _collect<T, R>(
  Stream<T> stream,
  void Function(T event) take,
  R Function() finish,
) {
  final result = _Future<R>();
  _listenUntilError<T>(stream, take, finish, result);
  return result;
}

/// Like [_collect], but it cancels as soon as [take] returns true or throws.
Future<R> _consume<T, R>(
  Stream<T> stream,
  bool Function(T event) take,
  R Function() finish,
) {
  final result = _Future<R>();
  final subscription = _listenUntilError<T>(stream, null, finish, result);
  subscription.onData((event) {
    AsyncError? failure;
    try {
      if (!take(event)) return;
    } catch (error, trace) {
      failure = _interceptThrown(error, trace);
    }
    _afterCancellation(subscription.cancel(), () {
      if (!result._isOpen) return;
      final error = failure;
      error == null ? result._completeWithCall(finish) : result._fail(error);
    });
  });
  return result;
}

StreamSubscription<T> _listenUntilError<T>(
  Stream<T> stream,
  void Function(T event)? onData,
  Object? Function() finish,
  _Future<Object?> result,
) => stream.listen(
  onData,
  // A cast stream carries on after a failed cast, whatever it is asked.
  onError: _unpacked((error) {
    if (result._isOpen) result._fail(error);
  }),
  onDone: () {
    if (result._isOpen) result._completeWithCall(finish);
  },
  cancelOnError: true,
);

/// Gives [answer] if some value passes [test], and otherwise its opposite.
Future<bool> _search<T>(
  Stream<T> stream,
  bool Function(T event) test,
  bool answer,
) {
  var isFound = false;
  return _consume<T, bool>(
    stream,
    (event) => isFound = test(event),
    () => isFound == answer,
  );
}

Future<T> _firstMatch<T>(
  Stream<T> stream,
  bool Function(T event) test,
  T Function()? orElse,
) {
  final match = _Found<T>(orElse);
  return _consume<T, T>(stream, (event) {
    if (test(event)) match.set(event);
    return match.isSet;
  }, match.get);
}

Future<T> _singleMatch<T>(
  Stream<T> stream,
  bool Function(T event) test,
  T Function()? orElse,
) {
  final match = _Found<T>(orElse);
  return _consume<T, T>(stream, (event) {
    if (!test(event)) return false;
    if (match.isSet) throw StateError('Too many elements');
    match.set(event);
    return false;
  }, match.get);
}

/// A value that there may not be yet.
final class _Found<T> {
  final T Function()? _orElse;
  bool isSet = false;
  Object? _value;

  _Found([this._orElse]);

  /// [value] is a `T`.
  void set(Object? value) {
    isSet = true;
    _value = value;
  }

  T get() {
    if (isSet) return _trust<T>(_value);
    final orElse = _orElse;
    return orElse == null ? throw StateError('No element') : orElse();
  }
}
