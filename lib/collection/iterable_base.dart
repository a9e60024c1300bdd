typedef IterableBase<E> = Iterable<E>;
typedef IterableMixin<E> = Iterable<E>;

/// Tells whether an iterator has another element before giving it.
@Deprecated('Use Iterator')
final class HasNextIterator<E> {
  final Iterator<E> _iterator;
  bool? _hasNext;

  HasNextIterator(Iterator<E> iterator) : _iterator = iterator;

  bool get hasNext => _hasNext ??= _iterator.moveNext();

  E next() {
    if (!hasNext) _throwNoElement();
    _hasNext = null;
    return _iterator.current;
  }
}
