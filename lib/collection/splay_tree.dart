/// The keys and values of a sorted map or set.
///
/// Each search moves what it finds to the root (Sleator and Tarjan, 1985). The
/// nodes are also linked in order, so that searches do not disturb iterators.
final class _SplayTree<K> {
  final int Function(K, K) compare;
  final bool Function(dynamic)? isValidKey;

  _TreeNode? _root;
  _TreeNode? first;
  _TreeNode? last;
  int length = 0;

  /// It changes whenever a key comes or goes.
  int version = 0;

  _SplayTree(int Function(K, K)? compare, this.isValidKey)
    : compare = compare ?? _compareNaturally;

  _TreeNode? find(Object? key) =>
      _acceptsKey<K>(isValidKey, key) ? findValid(key as K) : null;

  // Below, each key is a `K`; the wider type spares a check.

  _TreeNode? findValid(Object? key) => _splay(key) == 0 ? _root : null;

  /// The node with the greatest key that is less than [key].
  _TreeNode? before(Object? key) => _splay(key) < 0 ? _root : _root?.previous;

  /// The node with the least key that is greater than [key].
  _TreeNode? after(Object? key) => _splay(key) > 0 ? _root : _root?.next;

  /// Returns whether the key is new.
  bool put(Object? key, Object? value) {
    final order = _splay(key);
    final root = _root;
    if (root != null && order == 0) {
      _beforeWrite(this);
      root.value = value;
      return false;
    }
    _addRoot(_TreeNode(key, value), order);
    return true;
  }

  _TreeNode? remove(Object? key) {
    final node = find(key);
    if (node == null) return null;
    final left = node.left;
    _root = left ?? node.right;
    if (left != null) _root = _raiseLast(left)..right = node.right;
    _connect(node.previous, node.next);
    _didChange(-1);
    return node;
  }

  void clear() {
    _root = first = last = null;
    _didChange(-length);
  }

  void retainAll(Iterable<Object?> keys, Object owner) {
    final expected = version;
    final found = _newNativeMap();
    for (final key in keys) {
      checkVersion(expected, owner);
      final node = find(key);
      if (node != null) _mapSet(found, node, null);
    }
    if (_mapSize(found) == length) return;
    final kept = select((node) => _mapHas(found, node), owner);
    _root = kept._root;
    first = kept.first;
    last = kept.last;
    _didChange(kept.length - length);
  }

  /// A tree of the nodes that pass [test]. It compares no keys.
  _SplayTree<K> select(bool test(_TreeNode node), Object owner) {
    final copy = _SplayTree<K>(compare, isValidKey);
    final expected = version;
    for (var node = first; node != null; node = node.next) {
      if (test(node)) copy._addRoot(_TreeNode(node.key, node.value), -1);
      checkVersion(expected, owner);
    }
    return copy;
  }

  void checkVersion(int expected, Object owner) {
    if (version != expected) _throwConcurrentModification(owner);
  }

  /// Makes [key], or else a neighbour of it, the root. Returns how the root
  /// compares with [key].
  int _splay(Object? key) {
    final sought = _trust<K>(key);
    final root = _root;
    if (root == null) {
      // A key that cannot be compared is refused even by an empty tree.
      compare(sought, sought);
      return -1;
    }
    // The nodes that are passed on the way gather in two trees, each of which
    // grows at the edge that faces the key.
    _TreeNode? lesser, lesserEdge, greater, greaterEdge;
    var node = root;
    var order = compare(_trust<K>(node.key), sought);
    try {
      while (order != 0) {
        var child = order > 0 ? node.left : node.right;
        if (child == null) break;
        var childOrder = compare(_trust<K>(child.key), sought);
        if (order > 0 ? childOrder > 0 : childOrder < 0) {
          node = order > 0 ? node.rotateRight(child) : node.rotateLeft(child);
          child = order > 0 ? node.left : node.right;
          if (child == null) break;
          childOrder = compare(_trust<K>(child.key), sought);
        }
        if (order > 0) {
          greaterEdge?.left = node;
          greater ??= node;
          greaterEdge = node;
        } else {
          lesserEdge?.right = node;
          lesser ??= node;
          lesserEdge = node;
        }
        node = child;
        order = childOrder;
      }
    } finally {
      // The tree is made whole even if `compare` has thrown.
      lesserEdge?.right = node.left;
      greaterEdge?.left = node.right;
      node.left = lesser ?? node.left;
      node.right = greater ?? node.right;
      _root = node;
    }
    return order;
  }

  /// The root is a neighbour of [node], and compares with it as [order] says.
  void _addRoot(_TreeNode node, int order) {
    final root = _root;
    final previous = order < 0 ? root : root?.previous;
    final next = order < 0 ? root?.next : root;
    if (order < 0) {
      node.left = root;
      node.right = root?.right;
      root?.right = null;
    } else {
      node.right = root;
      node.left = root?.left;
      root?.left = null;
    }
    _root = node;
    _connect(previous, node);
    _connect(node, next);
    _didChange(1);
  }

  /// Null stands for an end of the order.
  void _connect(_TreeNode? before, _TreeNode? after) {
    before?.next = after;
    after?.previous = before;
    if (before == null) first = after;
    if (after == null) last = before;
  }

  void _didChange(int growth) {
    _beforeWrite(this);
    length += growth;
    version = (version + 1) & _hashMask;
  }
}

final class _TreeNode {
  final Object? key;
  Object? value;
  _TreeNode? left;
  _TreeNode? right;
  _TreeNode? previous;
  _TreeNode? next;

  _TreeNode(this.key, this.value);

  /// Raises [child], the left one, and returns it.
  _TreeNode rotateRight(_TreeNode child) {
    left = child.right;
    return child..right = this;
  }

  /// Raises [child], the right one, and returns it.
  _TreeNode rotateLeft(_TreeNode child) {
    right = child.left;
    return child..left = this;
  }
}

/// Splays the last node under [root] to the top, where it has no right child.
_TreeNode _raiseLast(_TreeNode root) {
  _TreeNode? lesser, lesserEdge;
  var node = root;
  for (var child = node.right; child != null; child = node.right) {
    node = node.rotateLeft(child);
    final next = node.right;
    if (next == null) break;
    lesserEdge?.right = node;
    lesser ??= node;
    lesserEdge = node;
    node = next;
  }
  lesserEdge?.right = node.left;
  return node..left = lesser ?? node.left;
}

/// A live view of what [_read] takes from each node of a tree.
final class _TreeIterable<E> extends Iterable<E> implements _View {
  final _SplayTree<Object?> _tree;
  final Object? Function(_TreeNode) _read;

  _TreeIterable(this._tree, this._read);

  bool get _knowsLength => true;
  int get length => _tree.length;
  bool get isEmpty => _tree.length == 0;
  E get last => _trust<E>(_read(_tree.last ?? _throwNoElement()));
  Iterator<E> get iterator => _TreeIterator<E>(this);
}

final class _TreeKeys<K> extends _TreeIterable<K> {
  _TreeKeys(_SplayTree<K> tree) : super(tree, (node) => node.key);

  bool contains(Object? element) => _tree.find(element) != null;

  Set<K> toSet() =>
      SplayTreeSet<K>._(_trust<_SplayTree<K>>(_tree).select((_) => true, this));
}

final class _TreeIterator<E> extends _IteratorBase<E> {
  final _TreeIterable<E> _source;

  /// That of the tree at the first step. Until then, the tree may change.
  int? _version;
  _TreeNode? _next;

  _TreeIterator(this._source);

  bool moveNext() {
    final tree = _source._tree;
    final node = _version == null ? tree.first : _next;
    tree.checkVersion(_version ??= tree.version, _source);
    if (node == null) return _finish();
    _next = node.next;
    return _produce(_source._read(node));
  }
}
