// What crosses a library's boundary bit by bit: iterables, futures and streams.

_Foreign _sendIterable<E>(Iterable<E> elements, bool isReadOnly, _Send<E> send) {
  if (elements is _ForeignView) return _trust<_ForeignView>(elements)._original;
  return _iterableOf('iterator', (iterator) {
    final source = elements.iterator;
    _foreignSet(
      iterator,
      'next',
      _entryPoint(
        (_) => source.moveNext()
            ? _stepTo(send(_trust<E>(source._element), isReadOnly), false)
            : _stepTo(_foreignUndefined(), true),
      ),
    );
  });
}

/// An object whose method under [symbol] gives a new one, which [fill] makes an
/// iterator of.
_Foreign _iterableOf(String symbol, void fill(_Foreign iterator)) {
  final key = _symbol(symbol)._value;
  // It has a class, so that it is not taken for a map if it comes back.
  final iterable = _foreignInvoke1(
    _globalNamed('Object'),
    'create',
    _newForeignObject(),
  );
  final start = _entryPoint((_) {
    final iterator = _newForeignObject();
    fill(iterator);
    _foreignSet(iterator, key, _namedFunction((self, _) => self, ''));
    return iterator;
  });
  _foreignSet(iterable, key, start);
  return iterable;
}

_Foreign _stepTo(_Foreign value, bool isDone) {
  final step = _newForeignObject();
  _foreignSet(step, 'value', value);
  _foreignSet(step, 'done', _foreign(isDone));
  return step;
}

// Futures.

Future<T> _receiveFuture<T>(
  _Foreign value,
  String place,
  _Receive<T> receive,
  _Send<T> send,
) => _isThenable(value)
    ? _futureFrom<T>(value, (result) => receive(result, "$place's result"))
    : _refuse(value, place, 'a promise');

Future<T> _futureFrom<T>(_Foreign promise, T convert(_Foreign result)) {
  final completer = Completer<T>();
  _Foreign settling(T Function(_Foreign) outcome) => _entryPoint((arguments) {
    try {
      completer.complete(outcome(_foreignGet(arguments, 0)));
    } catch (error, trace) {
      completer.completeError(error, trace);
    }
    return _foreignUndefined();
  });
  _foreignInvoke2(
    _foreignInvoke1(_globalNamed('Promise'), 'resolve', promise),
    'then',
    settling(convert),
    settling(_throwForeign),
  );
  return completer.future;
}

_Foreign _sendFuture<T>(Future<T> future, bool isReadOnly, _Send<T> send) =>
    _promiseFrom<T>(future, (result) => send(result, isReadOnly));

/// From a future that went out as an `Object` to its promise.
final Object _promisesByValue = _newWeakMap();

/// An `async` function with no return type gives such a future.
_Foreign _promiseByValue(Future<Object?> future) {
  final known = _weakMapGet(_promisesByValue, future);
  if (known != null) return _Foreign._(known);
  final promise = _sendFuture<Object?>(future, false, _sendAny);
  _weakMapSet(_promisesByValue, future, promise._value);
  _weakMapSet(_viewsByValue, promise._value, future);
  return promise;
}

_Foreign _promiseFrom<T>(Future<T> future, _Foreign convert(T result)) {
  final executor = _namedFunction((_, functions) {
    void settle(int index, _Foreign outcome) => _leavePromise((failure) {
      if (failure != null) _foreignInvoke1(functions, 1, _errorOf(failure, ''));
      _foreignInvoke1(functions, index, outcome);
    });

    void reject(Object error, StackTrace trace) =>
        settle(1, _errorOfCaught(error, trace));

    try {
      _promisedCount++;
      future.then<void>((result) {
        try {
          settle(0, convert(result));
        } catch (error, trace) {
          reject(error, trace);
        }
      }, onError: reject);
    } catch (error, trace) {
      reject(error, trace);
    }
    return _foreignUndefined();
  }, '');
  _hasPromised = _lastPending != null;
  return _foreignNew1(_globalNamed('Promise'), executor);
}

/// A library is no program of its own, so an uncaught error is an unhandled
/// rejection of its caller's, and the other tasks go on.
void _reportToCaller(AsyncError failure) {
  _rejectUnhandled(_errorOfCaught(failure.error, failure.stackTrace));
  _hostMicrotask(_runQueue);
}

void _rejectUnhandled(_Foreign error) {
  _foreignInvoke1(_globalNamed('Promise'), 'reject', error);
}

// Streams.

Stream<E> _receiveStream<E>(
  _Foreign value,
  String place,
  _Receive<E> receive,
  _Send<E> send,
) => _hasMethod(value, 'asyncIterator')
    ? _streamFrom<E>(value, '$place[i]', receive)
    : _refuse(value, place, 'an async iterable');

Stream<E> _streamFrom<E>(_Foreign iterable, String place, _Receive<E> receive) =>
    _ForeignStreamSource<E>(iterable, place, receive)._controller.stream;

/// An `async*` function would not do: it cannot be cancelled while it waits.
final class _ForeignStreamSource<E> {
  final _Foreign _iterable;
  final String _place;
  final _Receive<E> _receive;

  /// An element is delivered, and may end the subscription, before the next is asked for.
  late final StreamController<E> _controller = StreamController<E>(
    sync: true,
    onListen: _pull,
    onResume: _pull,
    onCancel: _leave,
  );

  _Foreign _iterator = _foreignUndefined();

  /// It stays set once the stream is closed.
  bool _isPulling = false;

  /// Whether the iterator has given an element, and has not been asked since.
  bool _isIdle = false;
  bool _hasEnded = false;

  _ForeignStreamSource(this._iterable, this._place, this._receive);

  Future<_JSPlainObject> _ask(String method) => Future.sync(() {
    if (_foreignIsNullish(_iterator)) {
      _iterator = _foreignInvoke0(_iterable, _symbol('asyncIterator')._value);
    }
    return _futureFrom<_JSPlainObject>(
      _foreignInvoke0(_iterator, method),
      _JSPlainObject.new,
    );
  });

  void _pull() async {
    if (_isPulling) return;
    _isPulling = true;
    try {
      while (_controller.hasListener && !_controller.isPaused) {
        _isIdle = false;
        final step = (await _ask('next'))._raw;
        _hasEnded = _isLastStep(step);
        if (_hasEnded) break;
        _isIdle = true;
        _controller.add(_receive(_foreignGet(step, 'value'), _place));
      }
      _isPulling = _hasEnded;
      if (!_hasEnded) return;
    } catch (error, trace) {
      _hasEnded = !_isIdle;
      _controller.addError(error, trace);
    }
    _controller.close();
  }

  Future<void> _leave() async {
    if (_hasEnded || _foreignIsNullish(_iterator)) return;
    if (_foreignIsNullish(_foreignGet(_iterator, 'return'))) return;
    final left = _ask('return');
    // A generator that is waiting answers only after its next element, if ever.
    if (_isIdle) await left;
  }
}

_Foreign _sendStream<E>(Stream<E> stream, bool isReadOnly, _Send<E> send) =>
    _iterableOf('asyncIterator', (iterator) {
      final source = StreamIterator<E>(stream);
      // JavaScript may ask for more before it has an answer, and Dart may not.
      Future<void>? unanswered;
      final next = _entryPoint((_) {
        final request =
            unanswered?.then((_) => source.moveNext()) ?? source.moveNext();
        final promise = _promiseFrom<bool>(
          request,
          (hasNext) => hasNext
              ? _stepTo(send(source.current, isReadOnly), false)
              : _stepTo(_foreignUndefined(), true),
        );
        unanswered = request.then<void>((_) {}, onError: (Object _) {});
        return promise;
      });
      final leave = _entryPoint(
        (_) => _promiseFrom<void>(
          source.cancel(),
          (_) => _stepTo(_foreignUndefined(), true),
        ),
      );
      _foreignSet(iterator, 'next', next);
      _foreignSet(iterator, 'return', leave);
    });

@pragma('reifold:intrinsic', 'boundary.isThenable')
external bool _isThenable(_Foreign value);
