/// A set that keeps its elements in order: their natural one, or `compare`'s.
final class SplayTreeSet<E> extends SetBase<E> {
  final _SplayTree<E> _tree;

  SplayTreeSet([
    int Function(E key1, E key2)? compare,
    bool Function(dynamic potentialKey)? isValidKey,
  ]) : _tree = _SplayTree<E>(compare, isValidKey);

  SplayTreeSet._(this._tree);

  factory SplayTreeSet.of(
    Iterable<E> elements, [
    int Function(E key1, E key2)? compare,
    bool Function(dynamic potentialKey)? isValidKey,
  ]) => SplayTreeSet<E>(compare, isValidKey)..addAll(elements);

  factory SplayTreeSet.from(
    Iterable elements, [
    int Function(E key1, E key2)? compare,
    bool Function(dynamic potentialKey)? isValidKey,
  ]) => SplayTreeSet<E>.of(_CastIterable<E>(elements), compare, isValidKey);

  int get length => _tree.length;
  Iterator<E> get iterator => _TreeKeys<E>(_tree).iterator;
  E get first => _trust<E>((_tree.first ?? _throwNoElement()).key);
  E get last => _trust<E>((_tree.last ?? _throwNoElement()).key);
  bool contains(Object? element) => _tree.find(element) != null;
  E? lookup(Object? object) => _trust<E?>(_tree.find(object)?.key);

  Set<R> cast<R>() => _CastSet<E, R>(this, _similarSet);
  Set<E> toSet() => _select((_) => true);

  Set<E> intersection(Set<Object?> other) =>
      _select((node) => other.contains(node.key));

  Set<E> difference(Set<Object?> other) =>
      _select((node) => !other.contains(node.key));

  bool add(E element) => _tree.put(element, null);
  bool remove(Object? object) => _tree.remove(object) != null;
  void retainAll(Iterable<Object?> elements) => _tree.retainAll(elements, this);
  void clear() => _tree.clear();

  Set<E> _select(bool test(_TreeNode node)) =>
      SplayTreeSet<E>._(_tree.select(test, this));

  Set<R> _similarSet<R>() => SplayTreeSet<R>(
    (a, b) => _tree.compare(a as E, b as E),
    _tree.isValidKey,
  );
}
