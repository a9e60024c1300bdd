// The lazy results of Iterable's members. A view that can answer without going
// through its source does so, which also decides how often callbacks run.

abstract interface class _View {
  /// Whether `length` computes no element.
  bool get _knowsLength;
}

bool _hasKnownLength(Object elements) => elements is _View
    ? elements._knowsLength
    : elements is List || elements is Set || elements is Queue;

final class _EmptyIterable<E> extends Iterable<E> implements _View {
  const _EmptyIterable();

  bool get _knowsLength => true;
  Iterator<E> get iterator => _EmptyIterator<E>();
  E elementAt(int index) => _throwRangeError(index, 0, 0, 'index');
  Iterable<T> map<T>(T toElement(E e)) => _EmptyIterable<T>();
  Iterable<E> where(bool test(E element)) => this;
  Iterable<E> take(int count) => skip(count);

  Iterable<E> skip(int count) {
    _checkNotNegative(count, 'count');
    return this;
  }
}

final class _EmptyIterator<E> implements Iterator<E> {
  E get current => _throwNoElement();
  bool moveNext() => false;
}

final class _FactoryIterable<E> extends Iterable<E> {
  final Iterator<E> Function() _create;

  _FactoryIterable(this._create);

  Iterator<E> get iterator => _create();
}

@pragma('reifold:display-name', 'MappedIterable')
final class _MappedIterable<S, E> extends Iterable<E> implements _View {
  final Iterable<S> _source;
  final E Function(S) _convert;

  _MappedIterable(this._source, this._convert);

  Iterator<E> get iterator => _MappedIterator<S, E>(_source.iterator, _convert);
  bool get _knowsLength => _hasKnownLength(_source);
  int get length => _source.length;
  bool get isEmpty => _source.isEmpty;
  E get first => _convert(_source.first);
  E get last => _convert(_source.last);
  E get single => _convert(_source.single);
  E elementAt(int index) => _convert(_source.elementAt(index));
}

final class _MappedIterator<S, E> extends _IteratorBase<E> {
  final Iterator<S> _source;
  final E Function(S) _convert;

  _MappedIterator(this._source, this._convert);

  bool moveNext() =>
      _source.moveNext() ? _produce(_convert(_elementOf(_source))) : _finish();
}

@pragma('reifold:display-name', 'WhereIterable')
final class _WhereIterable<E> extends Iterable<E> {
  final Iterable<E> _source;
  final bool Function(E) _test;

  _WhereIterable(this._source, this._test);

  Iterator<E> get iterator => _WhereIterator<E>(_source.iterator, _test);
}

final class _WhereIterator<E> implements Iterator<E> {
  final Iterator<E> _source;
  final bool Function(E) _test;

  _WhereIterator(this._source, this._test);

  E get current => _source.current;
  Object? get _element => _source._element;

  bool moveNext() {
    while (_source.moveNext()) {
      if (_test(_elementOf(_source))) return true;
    }
    return false;
  }
}

@pragma('reifold:display-name', 'WhereTypeIterable')
final class _WhereTypeIterable<E> extends Iterable<E> {
  final Iterable<Object?> _source;

  _WhereTypeIterable(this._source);

  Iterator<E> get iterator => _WhereTypeIterator<E>(_source.iterator);
}

final class _WhereTypeIterator<E> implements Iterator<E> {
  final Iterator<Object?> _source;

  _WhereTypeIterator(this._source);

  E get current => _source.current as E;

  /// It fails without naming the types, so that no code need print them.
  @pragma('reifold:always-inline')
  Object? get _element {
    final element = _source._element;
    return element is E ? element : _throwTypeError('the element has changed');
  }

  bool moveNext() {
    while (_source.moveNext()) {
      if (_source._element is E) return true;
    }
    return false;
  }
}

@pragma('reifold:display-name', 'ExpandIterable')
final class _ExpandedIterable<S, E> extends Iterable<E> {
  final Iterable<S> _source;
  final Iterable<E> Function(S) _expand;

  _ExpandedIterable(this._source, this._expand);

  Iterator<E> get iterator =>
      _ExpandedIterator<S, E>(_source.iterator, _expand);
}

final class _ExpandedIterator<S, E> extends _IteratorBase<E> {
  final Iterator<S> _source;
  final Iterable<E> Function(S) _expand;
  Iterator<Object?>? _inner;

  _ExpandedIterator(this._source, this._expand);

  bool moveNext() {
    var inner = _inner;
    while (inner == null || !inner.moveNext()) {
      _inner = null;
      if (!_source.moveNext()) return _finish();
      inner = _inner = _expand(_elementOf(_source)).iterator;
    }
    return _produce(_elementOf(inner));
  }
}

final class _ChainedIterable<E> extends Iterable<E> implements _View {
  final Iterable<E> _head;
  final Iterable<E> _tail;

  _ChainedIterable(this._head, this._tail);

  Iterator<E> get iterator => _ChainedIterator<E>(_head.iterator, _tail);
  bool get _knowsLength => _hasKnownLength(_head) && _hasKnownLength(_tail);
  int get length => _head.length + _tail.length;
  bool get isEmpty => _head.isEmpty && _tail.isEmpty;

  bool contains(Object? element) =>
      _head.contains(element) || _tail.contains(element);

  E elementAt(int index) {
    if (!_knowsLength) return super.elementAt(index);
    final count = _head.length;
    return index < count
        ? _head.elementAt(index)
        : _tail.elementAt(index - count);
  }

  E get last {
    if (_knowsLength) return _tail.isEmpty ? _head.last : _tail.last;
    Object? latest = _absent;
    for (final element in _tail) {
      latest = element;
    }
    return identical(latest, _absent) ? _head.last : _trust<E>(latest);
  }
}

final class _ChainedIterator<E> implements Iterator<E> {
  Iterator<Object?> _source;
  Iterable<Object?>? _tail;

  _ChainedIterator(this._source, this._tail);

  E get current => _trust<E>(_source.current);
  Object? get _element => _source._element;

  bool moveNext() {
    if (_source.moveNext()) return true;
    final tail = _tail;
    if (tail == null) return false;
    _source = tail.iterator;
    _tail = null;
    return _source.moveNext();
  }
}

final class _TakeIterable<E> extends Iterable<E> implements _View {
  final Iterable<E> _source;
  final int _count;

  _TakeIterable(this._source, this._count);

  Iterator<E> get iterator => _TakeIterator<E>(_source.iterator, _count);
  bool get _knowsLength => _hasKnownLength(_source);

  int get length {
    if (!_knowsLength) return super.length;
    final all = _source.length;
    return all < _count ? all : _count;
  }
}

final class _TakeIterator<E> implements Iterator<E> {
  final Iterator<E> _source;
  int _remaining;

  _TakeIterator(this._source, this._remaining);

  E get current => _remaining < 0 ? null as E : _source.current;
  Object? get _element => _source._element;
  bool moveNext() => _remaining-- > 0 && _source.moveNext();
}

final class _SkipIterable<E> extends Iterable<E> implements _View {
  final Iterable<E> _source;
  final int _count;

  _SkipIterable(this._source, this._count);

  Iterator<E> get iterator => _SkipIterator<E>(_source.iterator, _count);
  bool get _knowsLength => _hasKnownLength(_source);

  int get length {
    if (!_knowsLength) return super.length;
    final all = _source.length;
    return all > _count ? all - _count : 0;
  }

  Iterable<E> skip(int count) =>
      _SkipIterable<E>(_source, _count + _checkNotNegative(count, 'count'));
}

final class _SkipIterator<E> implements Iterator<E> {
  final Iterator<E> _source;
  int _toSkip;

  _SkipIterator(this._source, this._toSkip);

  E get current => _source.current;
  Object? get _element => _source._element;

  bool moveNext() {
    for (; _toSkip > 0; _toSkip--) {
      if (!_source.moveNext()) return false;
    }
    return _source.moveNext();
  }
}

final class _TakeWhileIterable<E> extends Iterable<E> {
  final Iterable<E> _source;
  final bool Function(E) _test;

  _TakeWhileIterable(this._source, this._test);

  Iterator<E> get iterator => _TakeWhileIterator<E>(_source.iterator, _test);
}

final class _TakeWhileIterator<E> implements Iterator<E> {
  final Iterator<E> _source;
  final bool Function(E) _test;
  bool _isDone = false;

  _TakeWhileIterator(this._source, this._test);

  E get current => _isDone ? null as E : _source.current;
  Object? get _element => _source._element;

  bool moveNext() {
    if (!_isDone) _isDone = !(_source.moveNext() && _test(_elementOf(_source)));
    return !_isDone;
  }
}

final class _SkipWhileIterable<E> extends Iterable<E> {
  final Iterable<E> _source;
  final bool Function(E) _test;

  _SkipWhileIterable(this._source, this._test);

  Iterator<E> get iterator => _SkipWhileIterator<E>(_source.iterator, _test);
}

final class _SkipWhileIterator<E> implements Iterator<E> {
  final Iterator<E> _source;
  final bool Function(E) _test;
  bool _hasSkipped = false;

  _SkipWhileIterator(this._source, this._test);

  E get current => _source.current;
  Object? get _element => _source._element;

  bool moveNext() {
    if (_hasSkipped) return _source.moveNext();
    _hasSkipped = true;
    while (_source.moveNext()) {
      if (!_test(_elementOf(_source))) return true;
    }
    return false;
  }
}
