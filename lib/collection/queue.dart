/// Elements that can be added and removed at both ends.
abstract interface class Queue<E> implements Iterable<E> {
  factory Queue() = ListQueue<E>;
  factory Queue.from(Iterable elements) = ListQueue<E>.from;
  factory Queue.of(Iterable<E> elements) = ListQueue<E>.of;

  static Queue<T> castFrom<S, T>(Queue<S> source) => _CastQueue<S, T>(source);

  Queue<R> cast<R>();

  void add(E value);
  void addFirst(E value);
  void addLast(E value);
  void addAll(Iterable<E> iterable);

  E removeFirst();
  E removeLast();
  bool remove(Object? value);
  void removeWhere(bool test(E element));
  void retainWhere(bool test(E element));
  void clear();
}

/// A queue in a ring, which doubles when it is full.
final class ListQueue<E> extends _IndexedIterable<E> implements Queue<E> {
  /// Its length is a power of two. The places that are not in use hold null.
  final List<Object?> _ring = [null, null, null, null, null, null, null, null];
  int _head = 0;
  int _length = 0;

  /// It changes whenever an element comes or goes.
  int _version = 0;

  /// [initialCapacity] is a hint, of which this queue has no need.
  ListQueue([int? initialCapacity]);

  factory ListQueue.of(Iterable<E> elements) =>
      ListQueue<E>()..addAll(elements);

  factory ListQueue.from(Iterable<dynamic> elements) {
    final queue = ListQueue<E>();
    for (final element in elements) {
      queue._append(element as E);
    }
    return queue;
  }

  int get length => _length;
  Iterator<E> get iterator => _ListQueueIterator<E>(this, _version);
  E elementAt(int index) => _trust<E>(_at(_checkIndex(index, _length, this)));
  Queue<R> cast<R>() => _CastQueue<E, R>(this);
  String toString() => Iterable.iterableToFullString(this, '{', '}');

  void add(E value) => _append(value);
  void addLast(E value) => _append(value);

  void addFirst(E value) {
    _makeRoom();
    _head = _placeOf(-1);
    _listSet(_ring, _head, value);
  }

  void addAll(Iterable<E> elements) {
    for (final element in elements) {
      _append(element);
    }
  }

  E removeFirst() {
    final element = _takeOut(_head);
    _head = _placeOf(1);
    return _trust<E>(element);
  }

  E removeLast() => _trust<E>(_takeOut(_placeOf(_length - 1)));

  bool remove(Object? value) {
    for (var i = 0; i < _length; i++) {
      if (_at(i) != value) continue;
      for (; i > 0; i--) {
        _listSet(_ring, _placeOf(i), _at(i - 1));
      }
      removeFirst();
      return true;
    }
    return false;
  }

  void removeWhere(bool test(E element)) {
    retainWhere((element) => !test(element));
  }

  /// If [test] throws, the elements that it has refused so far still go.
  void retainWhere(bool test(E element)) {
    final version = _version;
    final kept = <Object?>[];
    var tested = 0;
    try {
      for (final element in this) {
        if (test(element)) _listPush(kept, element);
        tested++;
      }
    } finally {
      if (_version == version) _replaceStart(tested, kept);
    }
  }

  void clear() {
    while (_length > 0) {
      removeLast();
    }
  }

  int _placeOf(int index) => (_head + index) & (_listLength(_ring) - 1);
  Object? _at(int index) => _listGet(_ring, _placeOf(index));

  /// [element] is an `E`; the wider type spares a check.
  void _append(Object? element) {
    _makeRoom();
    _listSet(_ring, _placeOf(_length - 1), element);
  }

  /// Replaces the first [count] elements with [elements], which are no more.
  void _replaceStart(int count, List<Object?> elements) {
    for (var i = elements.length; i < count; i++) {
      removeFirst();
    }
    for (var i = 0; i < elements.length; i++) {
      _listSet(_ring, _placeOf(i), elements[i]);
    }
  }

  /// Counts one more element, which the caller must then store.
  void _makeRoom() {
    if (_length == _listLength(_ring)) _grow();
    _length++;
    _version = (_version + 1) & _hashMask;
  }

  /// The elements that wrapped around move to the new half.
  @pragma('reifold:never-inline')
  void _grow() {
    _pushSlice(_ring, _ring, 0, _head);
    _listFill(_ring, null, 0, _head);
    _growTo(_ring, _length * 2, null);
  }

  Object? _takeOut(int place) {
    if (_length == 0) _throwNoElement();
    final element = _listGet(_ring, place);
    _listSet(_ring, place, null);
    _length--;
    _version = (_version + 1) & _hashMask;
    return element;
  }
}

final class _ListQueueIterator<E> extends _IteratorBase<E> {
  final ListQueue<Object?> _queue;
  final int _version;
  int _index = 0;

  _ListQueueIterator(this._queue, this._version);

  bool moveNext() {
    if (_queue._version != _version) _throwConcurrentModification(_queue);
    return _index < _queue._length ? _produce(_queue._at(_index++)) : _finish();
  }
}

final class _CastQueue<S, E> extends Iterable<E> implements Queue<E> {
  final Queue<S> _source;

  _CastQueue(this._source);

  int get length => _source.length;
  Iterator<E> get iterator => _CastIterator<E>(_source.iterator);
  E get last => _source.last as E;
  E elementAt(int index) => _source.elementAt(index) as E;
  bool contains(Object? element) => _source.contains(element);
  Queue<R> cast<R>() => _CastQueue<S, R>(_source);
  String toString() => _source.toString();

  void add(E value) => _source.add(value as S);
  void addFirst(E value) => _source.addFirst(value as S);
  void addLast(E value) => _source.addLast(value as S);

  void addAll(Iterable<E> iterable) =>
      _source.addAll(_CastIterable<S>(iterable));

  E removeFirst() => _source.removeFirst() as E;
  E removeLast() => _source.removeLast() as E;
  bool remove(Object? value) => _source.remove(value);
  void clear() => _source.clear();

  void removeWhere(bool test(E element)) =>
      _source.removeWhere((element) => test(element as E));

  void retainWhere(bool test(E element)) =>
      _source.retainWhere((element) => test(element as E));
}
