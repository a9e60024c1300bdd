/// Gives the elements of an [Iterable], one for each call of [moveNext].
abstract interface class Iterator<E> {
  bool moveNext();
  E get current;
}

/// Elements that can be gone through in order. A subclass needs only [iterator].
///
/// Any class may implement this one, so it has no private members.
abstract mixin class Iterable<E> {
  const Iterable();

  const factory Iterable.empty() = _EmptyIterable<E>;

  factory Iterable.generate(int count, [E generator(int index)?]) {
    if (count <= 0) return _EmptyIterable<E>();
    return _GeneratedIterable<E>(count, generator ?? _indexGenerator<E>());
  }

  factory Iterable.withIterator(Iterator<E> Function() iteratorFactory) =
      _FactoryIterable<E>;

  static Iterable<T> castFrom<S, T>(Iterable<S> source) =>
      _CastIterable<T>(source);

  static String iterableToShortString(
    Iterable iterable, [
    String leftDelimiter = '(',
    String rightDelimiter = ')',
  ]) => _describeCollection(
    iterable,
    leftDelimiter,
    rightDelimiter,
    () => _abbreviate(iterable.iterator),
  );

  static String iterableToFullString(
    Iterable iterable, [
    String leftDelimiter = '(',
    String rightDelimiter = ')',
  ]) => _describeCollection(
    iterable,
    leftDelimiter,
    rightDelimiter,
    () => _join(iterable, ', '),
  );

  Iterator<E> get iterator;

  Iterable<R> cast<R>() => _CastIterable<R>(this);

  Iterable<T> map<T>(T toElement(E e)) =>
      _MappedIterable<E, T>(this, toElement);

  Iterable<E> where(bool test(E element)) => _WhereIterable<E>(this, test);
  Iterable<T> whereType<T>() => _WhereTypeIterable<T>(this);

  Iterable<T> expand<T>(Iterable<T> toElements(E element)) =>
      _ExpandedIterable<E, T>(this, toElements);

  Iterable<E> followedBy(Iterable<E> other) => _ChainedIterable<E>(this, other);
  Iterable<E> take(int count) =>
      _TakeIterable<E>(this, _checkNotNegative(count, 'takeCount'));
  Iterable<E> skip(int count) =>
      _SkipIterable<E>(this, _checkNotNegative(count, 'count'));

  Iterable<E> takeWhile(bool test(E value)) =>
      _TakeWhileIterable<E>(this, test);

  Iterable<E> skipWhile(bool test(E value)) =>
      _SkipWhileIterable<E>(this, test);

  int get length {
    var count = 0;
    for (final elements = iterator; elements.moveNext();) {
      count++;
    }
    return count;
  }

  bool get isEmpty => !iterator.moveNext();
  bool get isNotEmpty => !isEmpty;

  E get first {
    final elements = iterator;
    return elements.moveNext() ? _elementOf(elements) : _throwNoElement();
  }

  E get last {
    final elements = iterator;
    if (!elements.moveNext()) _throwNoElement();
    var latest = _elementOf(elements);
    while (elements.moveNext()) {
      latest = _elementOf(elements);
    }
    return latest;
  }

  E get single {
    final elements = iterator;
    if (!elements.moveNext()) _throwNoElement();
    final only = _elementOf(elements);
    return elements.moveNext() ? _throwTooManyElements() : only;
  }

  E elementAt(int index) {
    _checkNotNegative(index, 'index');
    var count = 0;
    for (final elements = iterator; elements.moveNext(); count++) {
      if (count == index) return _elementOf(elements);
    }
    _throwIndexErrorOf(this, index, count);
  }

  bool contains(Object? element) {
    for (final candidate in this) {
      if (candidate == element) return true;
    }
    return false;
  }

  bool any(bool test(E element)) {
    for (final element in this) {
      if (test(element)) return true;
    }
    return false;
  }

  bool every(bool test(E element)) {
    for (final element in this) {
      if (!test(element)) return false;
    }
    return true;
  }

  E firstWhere(bool test(E element), {E orElse()?}) {
    for (final element in this) {
      if (test(element)) return element;
    }
    return orElse == null ? _throwNoElement() : orElse();
  }

  E lastWhere(bool test(E element), {E orElse()?}) {
    Object? found = _absent;
    for (final element in this) {
      if (test(element)) found = element;
    }
    if (!identical(found, _absent)) return _trust<E>(found);
    return orElse == null ? _throwNoElement() : orElse();
  }

  E singleWhere(bool test(E element), {E orElse()?}) {
    Object? found = _absent;
    for (final element in this) {
      if (!test(element)) continue;
      if (!identical(found, _absent)) _throwTooManyElements();
      found = element;
    }
    if (!identical(found, _absent)) return _trust<E>(found);
    return orElse == null ? _throwNoElement() : orElse();
  }

  void forEach(void action(E element)) {
    for (final element in this) {
      action(element);
    }
  }

  T fold<T>(T initialValue, T combine(T previousValue, E element)) {
    var value = initialValue;
    for (final element in this) {
      value = combine(value, element);
    }
    return value;
  }

  E reduce(E combine(E value, E element)) {
    final elements = iterator;
    if (!elements.moveNext()) _throwNoElement();
    var value = _elementOf(elements);
    while (elements.moveNext()) {
      value = combine(value, _elementOf(elements));
    }
    return value;
  }

  String join([String separator = '']) => _join(this, separator);

  List<E> toList({bool growable = true}) =>
      List<E>.of(this, growable: growable);

  Set<E> toSet() => Set<E>.of(this);

  String toString() => iterableToShortString(this);
}

@pragma('reifold:always-inline')
E _elementOf<E>(Iterator<E> iterator) => _trust<E>(iterator._element);

/// An iterator that keeps its element. Where there is none, [current] is null if
/// `E` allows that, and throws otherwise.
abstract class _IteratorBase<E> implements Iterator<E> {
  Object? _current = _absent;

  E get current {
    final element = _current;
    return identical(element, _absent) ? null as E : _trust<E>(element);
  }

  Object? get _element => _current;

  /// [element] is an `E`; the wider type spares a check.
  bool _produce(Object? element) {
    _current = element;
    return true;
  }

  bool _finish() {
    _current = _absent;
    return false;
  }
}
