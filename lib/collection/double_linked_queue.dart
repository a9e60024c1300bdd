/// A queue of linked entries, any of which can be added or removed at once.
final class DoubleLinkedQueue<E> extends Iterable<E> implements Queue<E> {
  DoubleLinkedQueueEntry<E>? _first;
  DoubleLinkedQueueEntry<E>? _last;
  int _length = 0;

  DoubleLinkedQueue();

  factory DoubleLinkedQueue.of(Iterable<E> elements) =>
      DoubleLinkedQueue<E>()..addAll(elements);

  factory DoubleLinkedQueue.from(Iterable<dynamic> elements) =>
      DoubleLinkedQueue<E>.of(_CastIterable<E>(elements));

  int get length => _length;
  bool get isEmpty => _length == 0;
  E get first => (_first ?? _throwNoElement()).element;
  E get last => (_last ?? _throwNoElement()).element;
  Iterator<E> get iterator => _DoubleLinkedIterator<E>(this, _first);
  Queue<R> cast<R>() => _CastQueue<E, R>(this);
  String toString() => Iterable.iterableToFullString(this, '{', '}');

  DoubleLinkedQueueEntry<E>? firstEntry() => _first;
  DoubleLinkedQueueEntry<E>? lastEntry() => _last;

  /// [action] may remove its entry, or the one after it, but not both.
  void forEachEntry(void action(DoubleLinkedQueueEntry<E> element)) {
    for (var entry = _first; entry != null;) {
      if (entry._queue == null) _throwConcurrentModification(this);
      final next = entry._next;
      action(entry);
      entry = entry._queue == null ? next : entry._next;
    }
  }

  void add(E value) => addLast(value);

  void addFirst(E value) =>
      DoubleLinkedQueueEntry<E>(value)._link(this, null, _first);

  void addLast(E value) =>
      DoubleLinkedQueueEntry<E>(value)._link(this, _last, null);

  void addAll(Iterable<E> iterable) {
    for (final element in iterable) {
      addLast(element);
    }
  }

  E removeFirst() => (_first ?? _throwNoElement()).remove();
  E removeLast() => (_last ?? _throwNoElement()).remove();

  bool remove(Object? o) {
    for (var entry = _first; entry != null; entry = entry._next) {
      if (!_matches(entry, (element) => element == o)) continue;
      entry.remove();
      return true;
    }
    return false;
  }

  void removeWhere(bool test(E element)) {
    for (var entry = _first; entry != null;) {
      final isDoomed = _matches(entry, test);
      final next = entry._next;
      if (isDoomed) entry.remove();
      entry = next;
    }
  }

  void retainWhere(bool test(E element)) {
    removeWhere((element) => !test(element));
  }

  void clear() {
    while (_length > 0) {
      removeFirst();
    }
  }

  bool _matches(DoubleLinkedQueueEntry<E> entry, bool test(E element)) {
    final answer = test(entry.element);
    if (entry._queue == null) _throwConcurrentModification(this);
    return answer;
  }
}

/// An element with its neighbours, in a [DoubleLinkedQueue] or on their own.
class DoubleLinkedQueueEntry<E> {
  E element;
  DoubleLinkedQueue<E>? _queue;
  DoubleLinkedQueueEntry<E>? _previous;
  DoubleLinkedQueueEntry<E>? _next;

  DoubleLinkedQueueEntry(this.element);

  DoubleLinkedQueueEntry<E>? previousEntry() => _previous;
  DoubleLinkedQueueEntry<E>? nextEntry() => _next;

  void append(E e) => DoubleLinkedQueueEntry<E>(e)._link(_queue, this, _next);

  void prepend(E e) =>
      DoubleLinkedQueueEntry<E>(e)._link(_queue, _previous, this);

  E remove() {
    _connect(_previous, _next);
    _queue?._length--;
    _queue = _previous = _next = null;
    return element;
  }

  void _link(
    DoubleLinkedQueue<E>? queue,
    DoubleLinkedQueueEntry<E>? previous,
    DoubleLinkedQueueEntry<E>? next,
  ) {
    _queue = queue;
    queue?._length++;
    _connect(previous, this);
    _connect(this, next);
  }

  /// Null stands for an end of the queue.
  void _connect(
    DoubleLinkedQueueEntry<E>? before,
    DoubleLinkedQueueEntry<E>? after,
  ) {
    before?._next = after;
    after?._previous = before;
    if (before == null) _queue?._first = after;
    if (after == null) _queue?._last = before;
  }
}

/// It objects only if the entry that it is about to give has been removed.
final class _DoubleLinkedIterator<E> extends _IteratorBase<E> {
  final DoubleLinkedQueue<E> _queue;
  DoubleLinkedQueueEntry<E>? _next;

  _DoubleLinkedIterator(this._queue, this._next);

  bool moveNext() {
    final entry = _next;
    if (entry == null) return _finish();
    if (entry._queue == null) _throwConcurrentModification(_queue);
    _next = entry._next;
    return _produce(entry.element);
  }
}
