// What a `sync*` function returns.
//
// Its body hands each element to the iterator and then suspends, so nothing but
// control passes through JavaScript's generator. The body of a nested `yield*`
// is given the outermost iterator, and so takes one step however deep it is.

/// Makes a generator that has not yet run any of the body.
typedef _GeneratorBody = Object Function(_SyncStarIterator<Object?> iterator);

/// Runs [generator] until it suspends, which gives true, or ends.
@pragma('reifold:intrinsic', 'generator.resume')
external bool _resumeGenerator(Object generator);

final class _SyncStarIterable<E> extends Iterable<E> {
  final _GeneratorBody _body;

  _SyncStarIterable(this._body);

  Iterator<E> get iterator {
    final iterator = _SyncStarIterator<E>();
    iterator._generator = _body(iterator);
    return iterator;
  }
}

final class _SyncStarIterator<E> extends _IteratorBase<E> {
  /// The innermost generator that is under way.
  Object? _generator;

  /// Made at the first `yield*`, so that a program with none has no need of it.
  _Delegation? _delegation;

  bool moveNext() {
    if (_delegation == null) {
      if (!_resume()) return _finish();
      // A `yield*` whose operand threw has begun nothing.
      if (!(_delegation?._hasEntered ?? false)) return true;
    }
    return _trust<_Delegation>(_delegation).advance(this);
  }

  bool _resume() => _resumeGenerator(_trust<Object>(_generator));
}

/// `yield element`, up to the suspension.
void _yield(_SyncStarIterator<Object?> iterator, Object? element) {
  iterator._current = element;
}

/// `yield* elements`, up to the suspension.
void _yieldAll(
  _SyncStarIterator<Object?> iterator,
  Iterable<Object?> elements,
) {
  (iterator._delegation ??= _Delegation()).enter(iterator, elements);
}

/// `yield*`, after the suspension. It throws what the elements threw.
void _afterYieldAll(_SyncStarIterator<Object?> iterator) {
  _trust<_Delegation>(iterator._delegation).rethrowFailure();
}

/// The `yield*` statements that are under way for one iterator.
final class _Delegation {
  /// The generators that wait for another to end, outermost first.
  final List<Object?> _waiting = [];

  /// What the innermost generator waits for, unless that is a generator too.
  Iterator<Object?>? _source;

  /// Whether the latest suspension was for a `yield*`, and so gave no element.
  bool _hasEntered = false;

  Object? _error;
  StackTrace? _trace;

  void enter(_SyncStarIterator<Object?> iterator, Iterable<Object?> elements) {
    if (elements is _SyncStarIterable<Object?>) {
      final inner = elements._body(iterator);
      _listPush(_waiting, iterator._generator);
      iterator._generator = inner;
    } else {
      _source = elements.iterator;
    }
    _hasEntered = true;
  }

  bool advance(_SyncStarIterator<Object?> iterator) {
    while (true) {
      if (_drawFromSource(iterator)) return true;
      _hasEntered = false;
      try {
        if (iterator._resume()) {
          if (_hasEntered) continue;
          return true;
        }
        if (_waiting.isEmpty) return iterator._finish();
      } catch (error, trace) {
        if (_waiting.isEmpty) rethrow;
        _fail(error, trace);
      }
      iterator._generator = _listPop(_waiting);
    }
  }

  void rethrowFailure() {
    final error = _error;
    if (error == null) return;
    _error = null;
    Error.throwWithStackTrace(error, _trust<StackTrace>(_trace));
  }

  bool _drawFromSource(_SyncStarIterator<Object?> iterator) {
    final source = _source;
    if (source == null) return false;
    try {
      if (source.moveNext()) return iterator._produce(_elementOf(source));
    } catch (error, trace) {
      _fail(error, trace);
    }
    _source = null;
    return false;
  }

  void _fail(Object error, StackTrace trace) {
    _error = error;
    _trace = trace;
  }
}
