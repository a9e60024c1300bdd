typedef SetMixin<E> = SetBase<E>;

/// A set that needs only the members that are abstract here.
///
/// A mixin class has no superclass, so it borrows [Iterable]'s members from an
/// [_Elements]. Any class may implement this one, so it has no private members.
abstract mixin class SetBase<E> implements Set<E> {
  const SetBase();

  static String setToString(Set set) =>
      Iterable.iterableToFullString(set, '{', '}');

  int get length;
  Iterator<E> get iterator;
  bool contains(Object? element);
  E? lookup(Object? element);
  bool add(E value);
  bool remove(Object? value);
  Set<E> toSet();

  // Reading and searching.

  bool get isEmpty => length == 0;
  bool get isNotEmpty => length != 0;
  E get first => _Elements<E>(this).first;
  E get last => _Elements<E>(this).last;

  E get single =>
      length > 1 ? _throwTooManyElements() : _Elements<E>(this).first;

  E elementAt(int index) => _Elements<E>(this).elementAt(index);
  bool any(bool test(E element)) => _Elements<E>(this).any(test);
  bool every(bool f(E element)) => _Elements<E>(this).every(f);

  E firstWhere(bool test(E value), {E Function()? orElse}) =>
      _Elements<E>(this).firstWhere(test, orElse: orElse);

  E lastWhere(bool test(E value), {E Function()? orElse}) =>
      _Elements<E>(this).lastWhere(test, orElse: orElse);

  E singleWhere(bool test(E value), {E Function()? orElse}) =>
      _Elements<E>(this).singleWhere(test, orElse: orElse);

  bool containsAll(Iterable<Object?> other) {
    for (final element in other) {
      if (!contains(element)) return false;
    }
    return true;
  }

  // Going through all the elements.

  void forEach(void f(E element)) => _Elements<E>(this).forEach(f);

  T fold<T>(T initialValue, T combine(T previousValue, E element)) =>
      _Elements<E>(this).fold<T>(initialValue, combine);

  E reduce(E combine(E value, E element)) => _Elements<E>(this).reduce(combine);
  String join([String separator = '']) => _join(this, separator);
  String toString() => setToString(this);

  // Views and copies.

  Set<R> cast<R>() => _CastSet<E, R>(this, null);
  Iterable<T> map<T>(T f(E element)) => _MappedIterable<E, T>(this, f);
  Iterable<E> where(bool f(E element)) => _WhereIterable<E>(this, f);
  Iterable<T> whereType<T>() => _WhereTypeIterable<T>(this);
  Iterable<E> followedBy(Iterable<E> other) => _ChainedIterable<E>(this, other);
  Iterable<E> take(int n) =>
      _TakeIterable<E>(this, _checkNotNegative(n, 'takeCount'));
  Iterable<E> skip(int n) =>
      _SkipIterable<E>(this, _checkNotNegative(n, 'count'));

  Iterable<T> expand<T>(Iterable<T> f(E element)) =>
      _ExpandedIterable<E, T>(this, f);

  Iterable<E> takeWhile(bool test(E value)) =>
      _TakeWhileIterable<E>(this, test);

  Iterable<E> skipWhile(bool test(E value)) =>
      _SkipWhileIterable<E>(this, test);

  List<E> toList({bool growable = true}) =>
      List<E>.of(this, growable: growable);

  Set<E> union(Set<E> other) => toSet()..addAll(other);
  Set<E> intersection(Set<Object?> other) => _selectFrom<E>(this, other, true);
  Set<E> difference(Set<Object?> other) => _selectFrom<E>(this, other, false);

  // Changing.

  void addAll(Iterable<E> elements) {
    for (final element in elements) {
      add(element);
    }
  }

  void removeAll(Iterable<Object?> elements) {
    for (final element in elements) {
      remove(element);
    }
  }

  /// It goes through a copy, so that the set's own equality decides.
  void retainAll(Iterable<Object?> elements) {
    final doomed = toSet();
    for (final element in elements) {
      doomed.remove(element);
    }
    removeAll(doomed);
  }

  void removeWhere(bool test(E element)) => removeAll([
    for (final element in this)
      if (test(element)) element,
  ]);

  void retainWhere(bool test(E element)) => removeAll([
    for (final element in this)
      if (!test(element)) element,
  ]);

  void clear() => removeAll(toList());
}

/// What [_source]'s iterator gives, whatever else its class overrides.
final class _Elements<E> extends Iterable<E> {
  final Iterable<E> _source;

  _Elements(this._source);

  Iterator<E> get iterator => _source.iterator;
}

/// The elements of [set] for which `other.contains` gives [isInOther].
Set<E> _selectFrom<E>(Set<E> set, Set<Object?> other, bool isInOther) {
  final selected = set.toSet();
  for (final element in set) {
    if (other.contains(element) != isInOther) selected.remove(element);
  }
  return selected;
}
