// JavaScript's protocols of iteration.

/// An object with a method `[Symbol.iterator]`.
extension type JSIterableProtocol<T extends JSAny?>._(Object _jsIterable)
    implements JSAny {
  JSIteratorProtocol<T> get iterator =>
      _iteratorOf(_release(this)) as JSIteratorProtocol<T>;
}

/// One whose iterators are instances of `Iterator`.
extension type JSIterable<T extends JSAny?>._(Object _jsProperIterable)
    implements JSIterableProtocol<T> {
  JSIterator<T> get iterator => _iteratorOf(_release(this)) as JSIterator<T>;
}

Object? _iteratorOf(_Foreign iterable) =>
    _adopt(_foreignInvoke0(iterable, _iteratorKey._value));

_Foreign get _iteratorKey => _foreignGet(_globalNamed('Symbol'), 'iterator');

/// An object with a method `next`, and perhaps `return` and `throw`.
extension type JSIteratorProtocol<T extends JSAny?>._(Object _jsIterator)
    implements JSAny {
  external JSIteratorResult<T> next([JSAny? yieldValue]);

  /// Its method `return`, if it has one.
  JSIteratorResult<T> Function([T? value])? get returnValue =>
      _optionalMethod('return');

  /// Its method `throw`, if it has one.
  JSIteratorResult<T> Function([JSAny? error])? get throwError =>
      _optionalMethod('throw');

  JSIteratorResult<T> Function([JSAny?])? _optionalMethod(String name) {
    final self = _release(this);
    if (_foreignIsNullish(_foreignGet(self, name))) return null;
    return ([argument]) => JSIteratorResult._(
      _adoptObject(
        argument == null
            ? _foreignInvoke0(self, name)
            : _foreignInvoke1(self, name, _release(argument)),
      ),
    );
  }
}

/// An instance of `Iterator`.
@JS('Iterator')
extension type JSIterator<T extends JSAny?>._(JSObject _jsProperIterator)
    implements JSObject, JSIteratorProtocol<T>, JSIterable<T> {
  external static JSIterator<T> from<T extends JSAny?>(
    JSIteratorProtocol<T> object,
  );

  @JS('from')
  external static JSIterator<T> fromIterable<T extends JSAny?>(
    JSIterableProtocol<T> object,
  );

  static JSIterator<T> fromFunctions<T extends JSAny?>(
    JSIteratorResult<T> Function() next, {
    JSIteratorResult<T> Function()? returnValue,
  }) {
    // Not every host has `Iterator`, but an array's iterator leads to its prototype.
    var prototype = _foreignInvoke0(_newForeignArray(), 'values');
    for (var i = 0; i < 2; i++) {
      prototype = _callStatic('Object', 'getPrototypeOf', prototype);
    }
    final iterator = _callStatic('Object', 'create', prototype);
    _foreignSet(iterator, 'next', _release(next.toJS));
    if (returnValue != null) {
      _foreignSet(iterator, 'return', _release(returnValue.toJS));
    }
    return _box(iterator) as JSIterator<T>;
  }

  external JSIterator<T> drop(int limit);
  external JSIterator<T> take(int limit);
}

/// What `next` gives.
extension type JSIteratorResult<T extends JSAny?>._(_JSObject _jsResult)
    implements JSObject {
  factory JSIteratorResult.value(T value) =>
      JSIteratorResult<T>._of(value: value);

  factory JSIteratorResult.done([T? returnValue]) => returnValue == null
      ? JSIteratorResult<T>._of(done: true)
      : JSIteratorResult<T>._of(done: true, value: returnValue);

  external JSIteratorResult._of({bool done, T? value});

  bool get isDone => _done.isTruthy.toDart;
  external T? get value;

  @JS('done')
  external JSAny? get _done;
}

extension IterableToJSIterable<T extends JSAny?> on Iterable<T> {
  /// A view, which starts anew each time that it is iterated.
  JSIterable<T> get toJSIterable {
    final view = _newForeignObject();
    final start = _foreignFunction((_, _) => _release(iterator.toJSIterator));
    _foreignSet(view, _iteratorKey._value, start);
    return _box(view) as JSIterable<T>;
  }
}

extension IteratorToJSIterator<T extends JSAny?> on Iterator<T> {
  JSIterator<T> get toJSIterator => JSIterator.fromFunctions<T>(() {
    if (moveNext()) return JSIteratorResult<T>.value(current);
    return JSIteratorResult<T>.done();
  });
}

extension JSIterableToIterable<T extends JSAny?> on JSIterable<T> {
  Iterable<T> get toDartIterable => _JSIterableView<T>(this);
}

extension JSIteratorToIterator<T extends JSAny?> on JSIterator<T> {
  Iterator<T> get toDartIterator => _JSIteratorView<T>(this);
}

final class _JSIterableView<T extends JSAny?> extends Iterable<T> {
  final JSIterable<T> _source;

  _JSIterableView(this._source);

  Iterator<T> get iterator => _JSIteratorView<T>(_source.iterator);
}

final class _JSIteratorView<T extends JSAny?> extends _IteratorBase<T> {
  final JSIterator<T> _source;

  _JSIteratorView(this._source);

  bool moveNext() {
    final result = _source.next();
    return result.isDone ? _finish() : _produce(result.value as T);
  }
}
