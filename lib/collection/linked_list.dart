/// A list of entries that hold their own links. An entry is in one list at most.
base class LinkedList<E extends LinkedListEntry<E>> extends Iterable<E> {
  E? _first;
  E? _last;
  int _length = 0;

  /// It changes whenever an entry comes or goes.
  int _version = 0;

  LinkedList();

  int get length => _length;
  bool get isEmpty => _length == 0;
  E get first => _first ?? _throwNoElement();
  E get last => _last ?? _throwNoElement();
  Iterator<E> get iterator => _LinkedListIterator<E>(this, _version, _first);

  bool contains(Object? entry) =>
      entry is LinkedListEntry && identical(entry.list, this);

  void addFirst(E entry) => _insert(null, entry, _first);
  void add(E entry) => _insert(_last, entry, null);

  void addAll(Iterable<E> entries) {
    for (final entry in entries) {
      add(entry);
    }
  }

  bool remove(E entry) {
    if (!identical(entry._links.list, this)) return false;
    _unlink(entry._links);
    return true;
  }

  void clear() {
    _didChange(0);
    for (var entry = _first; entry != null; entry = _first) {
      _unlink(entry._links);
    }
  }

  void _insert(E? previous, E entry, E? next) {
    final links = entry._links;
    if (links.list != null) throw StateError('The entry is in a list already');
    links.list = this;
    _connect(previous, entry);
    _connect(entry, next);
    _didChange(1);
  }

  void _unlink(_Links<E> links) {
    _connect(links.previous, links.next);
    links.list = links.previous = links.next = null;
    _didChange(-1);
  }

  /// Null stands for an end of the list.
  void _connect(E? before, E? after) {
    before?._links.next = after;
    after?._links.previous = before;
    if (before == null) _first = after;
    if (after == null) _last = before;
  }

  void _didChange(int growth) {
    _length += growth;
    _version = (_version + 1) & _hashMask;
  }
}

/// The superclass, or the mixin, of the elements of a [LinkedList].
abstract base mixin class LinkedListEntry<E extends LinkedListEntry<E>> {
  final _Links<E> _ownLinks = _Links<E>();

  /// Each application of a mixin has a field of its own; a getter finds any.
  _Links<E> get _links => _ownLinks;

  LinkedList<E>? get list => _links.list;
  E? get previous => _links.previous;
  E? get next => _links.next;

  void unlink() => _links.list!._unlink(_links);

  void insertAfter(E entry) =>
      _links.list!._insert(this as E, entry, _links.next);

  void insertBefore(E entry) =>
      _links.list!._insert(_links.previous, entry, this as E);
}

final class _Links<E extends LinkedListEntry<E>> {
  LinkedList<E>? list;
  E? previous;
  E? next;
}

final class _LinkedListIterator<E extends LinkedListEntry<E>>
    extends _IteratorBase<E> {
  final LinkedList<E> _list;
  final int _version;
  E? _next;

  _LinkedListIterator(this._list, this._version, this._next);

  bool moveNext() {
    if (_list._version != _version) _throwConcurrentModification(_list);
    final entry = _next;
    if (entry == null) return _finish();
    _next = entry._links.next;
    return _produce(entry);
  }
}
