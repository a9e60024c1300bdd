/// An iterable whose [length] and [elementAt] are cheap, so that it need never
/// compute an element that is not asked for.
abstract class _IndexedIterable<E> extends Iterable<E> implements _View {
  const _IndexedIterable();

  bool get _knowsLength => true;
  Iterator<E> get iterator => _IndexedIterator<E>(this, length);
  bool get isEmpty => length == 0;
  E get first => isEmpty ? _throwNoElement() : elementAt(0);
  E get last => isEmpty ? _throwNoElement() : elementAt(length - 1);
  E get single => length > 1 ? _throwTooManyElements() : first;

  E lastWhere(bool test(E element), {E orElse()?}) =>
      _lastWhere<E>(this, test, orElse);

  Iterable<T> map<T>(T toElement(E e)) =>
      _MappedIndexedIterable<E, T>(this, toElement);

  Iterable<E> take(int count) =>
      _Slice<E>(this, 0, _checkNotNegative(count, 'end'));
  Iterable<E> skip(int count) =>
      _Slice<E>(this, _checkNotNegative(count, 'start'), null);
}

final class _IndexedIterator<E> extends _IteratorBase<E> {
  final Iterable<E> _source;
  final int _length;
  int _index = 0;

  _IndexedIterator(this._source, this._length);

  bool moveNext() {
    if (_source.length != _length) _throwConcurrentModification(_source);
    return _index < _length ? _produce(_source.elementAt(_index++)) : _finish();
  }
}

/// Searches from the end of a list or another indexed iterable.
E _lastWhere<E>(Iterable<E> source, bool test(E element), E orElse()?) {
  final length = source.length;
  for (var i = length - 1; i >= 0; i--) {
    final element = source.elementAt(i);
    if (test(element)) return element;
    if (source.length != length) _throwConcurrentModification(source);
  }
  return orElse == null ? _throwNoElement() : orElse();
}

final class _GeneratedIterable<E> extends _IndexedIterable<E> {
  final int length;
  final E Function(int) _generate;

  _GeneratedIterable(this.length, this._generate);

  E elementAt(int index) => _generate(_checkIndex(index, length, this));
}

E Function(int) _indexGenerator<E>() {
  final Object generator = (int index) => index;
  if (generator is E Function(int)) return generator;
  throw ArgumentError(
    'Without a generator, the elements must be integers',
    'generator',
  );
}

@pragma('reifold:display-name', 'MappedListIterable')
final class _MappedIndexedIterable<S, E> extends _IndexedIterable<E> {
  final Iterable<S> _source;
  final E Function(S) _convert;

  _MappedIndexedIterable(this._source, this._convert);

  Iterator<E> get iterator => _MappedIterator<S, E>(_source.iterator, _convert);
  int get length => _source.length;
  E elementAt(int index) => _convert(_source.elementAt(index));
}

@pragma('reifold:display-name', 'ReversedListIterable')
final class _ReversedIterable<E> extends _IndexedIterable<E> {
  final List<E> _list;

  _ReversedIterable(this._list);

  int get length => _list.length;
  E elementAt(int index) => _list[_list.length - 1 - index];
}

/// As much as the source now has from [_start] up to [_end].
@pragma('reifold:display-name', 'SubListIterable')
final class _Slice<E> extends _IndexedIterable<E> {
  final Iterable<E> _source;
  final int _start;
  final int? _end;

  _Slice(this._source, this._start, this._end);

  int get length {
    final end = _clip(_source.length);
    return end > _start ? end - _start : 0;
  }

  E elementAt(int index) =>
      _source.elementAt(_start + _checkIndex(index, length, this));

  Iterable<E> take(int count) => _Slice<E>(
    _source,
    _start,
    _clip(_start + _checkNotNegative(count, 'count')),
  );

  Iterable<E> skip(int count) =>
      _Slice<E>(_source, _start + _checkNotNegative(count, 'count'), _end);

  int _clip(int position) {
    final end = _end;
    return end != null && end < position ? end : position;
  }
}
