extension NullableIterableExtensions<T extends Object> on Iterable<T?> {
  Iterable<T> get nonNulls => _NonNullIterable<T>(this);
}

extension IterableExtensions<T> on Iterable<T> {
  /// Each element after its index.
  Iterable<(int, T)> get indexed => _NumberedIterable<T>(this, 0);

  T? get firstOrNull {
    final elements = iterator;
    return elements.moveNext() ? _elementOf(elements) : null;
  }

  T? get lastOrNull {
    if (_hasKnownLength(this)) return isEmpty ? null : last;
    T? latest;
    for (final element in this) {
      latest = element;
    }
    return latest;
  }

  T? get singleOrNull {
    final elements = iterator;
    if (!elements.moveNext()) return null;
    final only = _elementOf(elements);
    return elements.moveNext() ? null : only;
  }

  T? elementAtOrNull(int index) {
    _checkNotNegative(index, 'index');
    if (!_hasKnownLength(this)) return skip(index).firstOrNull;
    return index < length ? elementAt(index) : null;
  }
}

final class _NonNullIterable<E extends Object> extends Iterable<E> {
  final Iterable<E?> _source;

  _NonNullIterable(this._source);

  Iterator<E> get iterator => _NonNullIterator<E>(_source.iterator);
}

final class _NonNullIterator<E> extends _IteratorBase<E> {
  final Iterator<Object?> _source;

  _NonNullIterator(this._source);

  E get current =>
      identical(_current, _absent) ? _throwNoElement() : _trust<E>(_current);

  bool moveNext() {
    while (_source.moveNext()) {
      final element = _elementOf(_source);
      if (element != null) return _produce(element);
    }
    return _finish();
  }
}

final class _NumberedIterable<E> extends Iterable<(int, E)> implements _View {
  final Iterable<E> _source;
  final int _firstNumber;

  _NumberedIterable(this._source, this._firstNumber);

  Iterator<(int, E)> get iterator =>
      _NumberedIterator<E>(_source.iterator, _firstNumber - 1);

  bool get _knowsLength => _hasKnownLength(_source);
  int get length => _source.length;
  bool get isEmpty => _source.isEmpty;
  (int, E) get first => (_firstNumber, _source.first);
  (int, E) get single => (_firstNumber, _source.single);

  (int, E) get last =>
      _knowsLength ? (_firstNumber + length - 1, _source.last) : super.last;

  (int, E) elementAt(int index) =>
      (_firstNumber + index, _source.elementAt(index));

  Iterable<(int, E)> take(int count) =>
      _NumberedIterable<E>(_source.take(count), _firstNumber);

  Iterable<(int, E)> skip(int count) =>
      _NumberedIterable<E>(_source.skip(count), _firstNumber + count);
}

final class _NumberedIterator<E> implements Iterator<(int, E)> {
  final Iterator<E> _source;
  int _number;

  _NumberedIterator(this._source, this._number);

  (int, E) get current => (_number, _source.current);
  Object? get _element => (_number, _source._element);

  bool moveNext() {
    _number++;
    return _source.moveNext();
  }
}
