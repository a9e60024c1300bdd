// A collection that comes into a library is a view of the caller's own. Each
// read is checked and converted, and each write goes to the original.

abstract interface class _ForeignView {
  _Foreign get _original;
}

bool _viewsSame(_ForeignView view, Object other) =>
    other is _ForeignView &&
    _foreignStrictEquals(view._original, other._original);

List<E> _receiveList<E>(
  _Foreign value,
  String place,
  _Receive<E> receive,
  _Send<E> send,
) => _foreignIsArray(value)
    ? _ArrayView<E>(value, '$place[i]', receive, send)
    : _refuse(value, place, 'an array');

List<E> _receiveNumbers<E>(
  _Foreign value,
  String place,
  _Receive<E> receive,
  _Send<E> send,
) => _foreignIsArray(value) || _isTypedArray(value)
    ? _ArrayView<E>(value, '$place[i]', receive, send)
    : _refuse(value, place, 'an array');

Set<E> _receiveSet<E>(
  _Foreign value,
  String place,
  _Receive<E> receive,
  _Send<E> send,
) => _isBuiltIn(value, 'Set')
    ? _ForeignSet<E>(_Keys<E>(value, '$place[i]', receive, send))
    : _refuse(value, place, 'a Set');

Map<K, V> _receiveMap<K, V>(
  _Foreign value,
  String place,
  _Receive<K> receiveKey,
  _Send<K> sendKey,
  _Receive<V> receive,
  _Send<V> send,
) {
  if (!_isBuiltIn(value, 'Map')) _refuse(value, place, 'a Map');
  final keys = _Keys<K>(value, "$place's key", receiveKey, sendKey);
  return _ForeignMap<K, V>(value, keys, '$place[key]', receive, send);
}

Map<K, V> _receiveStringMap<K, V>(
  _Foreign value,
  String place,
  _Receive<K> receiveKey,
  _Send<K> sendKey,
  _Receive<V> receive,
  _Send<V> send,
) {
  final table = _isPlainObject(value)
      ? _objectAsMap(value)
      : _isBuiltIn(value, 'Map')
      ? value
      : _refuse(value, place, 'a plain object or a Map');
  final keys = _Keys<K>(table, "$place's key", receiveKey, sendKey);
  return _ForeignMap<K, V>(value, keys, '$place[key]', receive, send);
}

Iterable<E> _receiveIterable<E>(
  _Foreign value,
  String place,
  _Receive<E> receive,
  _Send<E> send,
) => _hasMethod(value, 'iterator')
    ? _ForeignIterable<E>(value, '$place[i]', receive)
    : _refuse(value, place, 'an iterable object');

/// Whether it is an object with a method under a well-known symbol.
bool _hasMethod(_Foreign value, String symbol) =>
    _foreignIsObject(value) &&
    _foreignTypeOf(_foreignGet(value, _symbol(symbol)._value)) == 'function';

// By the value.

/// One view for each object, so that `jsonEncode` and `toString` see a cycle.
final Object _viewsByValue = _newWeakMap();

Object? _receiveAny(_Foreign value, String place) {
  if (_foreignTypeOf(value) == 'bigint') return BigInt._(value._value);
  if (!_foreignIsObject(value)) return _adopt(value);
  final known = _unwrap(value) ?? _weakMapGet(_viewsByValue, value._value);
  // The caller may have set the time of a `Date` since it went out.
  if (known is DateTime && !_isAtTime(value, known)) {
    return _receiveDateTime(value, place);
  }
  if (known != null) return known;
  final Object view;
  if (_foreignIsArray(value)) {
    view = _ArrayView<dynamic>(value, '', _receiveAny, _sendAny);
  } else if (_isPlainObject(value)) {
    final keys = _Keys<String>(
      _objectAsMap(value),
      '',
      (key, _) => _foreignAsString(key),
      _sendAny,
    );
    view = _ForeignMap<String, dynamic>(value, keys, '', _receiveAny, _sendAny);
  } else if (_isBuiltIn(value, 'Map')) {
    final keys = _Keys<dynamic>(value, '', _receiveAny, _sendAny);
    view = _ForeignMap<dynamic, dynamic>(value, keys, '', _receiveAny, _sendAny);
  } else if (_isBuiltIn(value, 'Set')) {
    view = _ForeignSet<dynamic>(_Keys<dynamic>(value, '', _receiveAny, _sendAny));
  } else {
    return _adopt(value);
  }
  _weakMapSet(_viewsByValue, value._value, view);
  return view;
}

/// A wrapper is no `Date`, and cannot change.
bool _isAtTime(_Foreign value, DateTime time) =>
    !_isBuiltIn(value, 'Date') ||
    _foreignStrictEquals(
      _foreignInvoke0(value, 'getTime'),
      _foreign(time.millisecondsSinceEpoch),
    );

// Lists.

final class _ArrayView<E> extends ListBase<E> implements _ForeignView {
  final _Foreign _original;
  final String _place;
  final _Receive<E> _receive;
  final _Send<Never> _send;

  _ArrayView(this._original, this._place, this._receive, this._send);

  int get length => _lengthOf(_original);
  Iterator<E> get iterator => _ArrayIterator<E>(this, length);

  E operator [](int index) => _read(_checkBounds(index, length));

  E _read(int index) =>
      _load<E>(_foreignGet(_original, index), _place, _receive);

  void operator []=(int index, E value) {
    final stored = _store(value, _send, _foreignGet(_original, index));
    if (value is num && !_isForeignInteger(stored) && _holdsIntegers) {
      _refuse(stored, _place, 'an integer');
    }
    _foreignSet(_original, _checkBounds(index, length), stored);
  }

  void add(E value) {
    _checkIsArray();
    _foreignPush(_original, _store(value, _send, _foreignUndefined()));
  }

  set length(int newLength) {
    _checkIsArray();
    while (length < newLength) {
      add(null as E);
    }
    _foreignSet(_original, 'length', _foreign(_checkNotNegative(newLength)));
  }

  /// Such an array would drop a fraction.
  bool get _holdsIntegers =>
      !_foreignIsArray(_original) &&
      !_isBuiltIn(_original, 'Float64Array') &&
      !_isBuiltIn(_original, 'Float32Array');

  void _checkIsArray() {
    if (!_foreignIsArray(_original)) _throwFixedLength();
  }

  // Those of ListBase go through a slice, whose code a small library would pay for.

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
    var value = _trust<E>(elements._element);
    while (elements.moveNext()) {
      value = combine(value, _trust<E>(elements._element));
    }
    return value;
  }

  bool operator ==(Object other) => _viewsSame(this, other);
  int get hashCode => _identityHash(_original._value);
}

final class _ArrayIterator<E> extends _IteratorBase<E> {
  final _ArrayView<E> _list;
  final int _length;
  int _index = 0;

  _ArrayIterator(this._list, this._length);

  bool moveNext() {
    if (_list.length != _length) _throwConcurrentModification(_list);
    return _index < _length ? _produce(_list._read(_index++)) : _finish();
  }
}

// Iterables.

final class _ForeignIterable<E> extends Iterable<E> implements _ForeignView {
  final _Foreign _original;
  final String _place;
  final _Receive<E> _receive;

  /// A generator is its own iterator, and gives each element only once. Dart may
  /// start anew, as it does after `isEmpty`, so the elements are remembered.
  _Step<E>? _start;

  _ForeignIterable(this._original, this._place, this._receive);

  Iterator<E> get iterator {
    final source = _foreignInvoke0(_original, _symbol('iterator')._value);
    final elements = _ForeignIterator<E>(
      source,
      (element) => _receive(element, _place),
    );
    return _foreignStrictEquals(source, _original)
        ? _ReplayIterator<E>(elements, _start ??= _Step<E>(null))
        : elements;
  }
}

final class _Step<E> {
  final E? _value;
  _Step<E>? _next;

  _Step(this._value);
}

/// It asks [_source] only for what no other iterator has had.
final class _ReplayIterator<E> extends _IteratorBase<E> {
  final _ForeignIterator<E> _source;
  _Step<E> _last;

  _ReplayIterator(this._source, this._last);

  bool moveNext() {
    if (_last._next == null && !_source.moveNext()) return _finish();
    _last = _last._next ??= _Step<E>(_trust<E>(_source._element));
    return _produce(_trust<E>(_last._value));
  }
}

final class _ForeignIterator<E> extends _IteratorBase<E> {
  final _Foreign _iterator;
  final E Function(_Foreign) _convert;

  _ForeignIterator(this._iterator, this._convert);

  bool moveNext() {
    final step = _foreignInvoke0(_iterator, 'next');
    return _isLastStep(step)
        ? _finish()
        : _produce(_convert(_foreignGet(step, 'value')));
  }
}

bool _isLastStep(_Foreign step) => _isForeignTrue(_foreignGet(step, 'done'));

bool _isForeignTrue(_Foreign value) =>
    _foreignStrictEquals(value, _foreign(true));

// Sets and maps.

/// The keys of a `Map` or the elements of a `Set`, compared as Dart does.
final class _Keys<K> extends Iterable<K> {
  final _Foreign _table;
  final String _place;
  final _Receive<K> _receive;
  final _Send<Never> _send;

  /// It changes when this view adds or removes a key.
  int _version = 0;

  _Keys(this._table, this._place, this._receive, this._send);

  int get length => _countOf(_table, 'size');
  Iterator<K> get iterator => _iterate<K>(_keyOf);
  bool contains(Object? key) => _has(_find(key));

  K _keyOf(_Foreign key) => _load<K>(key, _place, _receive);

  Iterator<T> _iterate<T>(T Function(_Foreign key) convert) =>
      _KeysIterator<T>(this, _version, convert);

  bool _has(_Foreign key) =>
      _isForeignTrue(_foreignInvoke1(_table, 'has', key));

  /// The table's key that is equal to [key], or else one that it lacks.
  _Foreign _find(Object? key) {
    if (key is! K) return _newForeignObject();
    if (key == null || !key._hasOwnEquality) {
      return _trust<_Send<Object?>>(_send)(key, false);
    }
    // JavaScript compares by identity, so it cannot find a record or a date.
    final keys = _foreignInvoke0(_table, 'keys');
    while (true) {
      final step = _foreignInvoke0(keys, 'next');
      if (_isLastStep(step)) return _newForeignObject();
      final candidate = _foreignGet(step, 'value');
      if (_keyOf(candidate) == key) return candidate;
    }
  }

  /// The table's key for one that is about to be added.
  _Foreign _added(Object? key) {
    _version++;
    return _store(key, _send, _foreignUndefined());
  }

  void _delete(_Foreign key) {
    _version++;
    _foreignInvoke1(_table, 'delete', key);
  }

  void _clear() {
    _version++;
    _foreignInvoke0(_table, 'clear');
  }
}

final class _KeysIterator<T> extends _ForeignIterator<T> {
  final _Keys<Object?> _keys;
  final int _version;

  _KeysIterator(this._keys, this._version, T Function(_Foreign) convert)
    : super(_foreignInvoke0(_keys._table, 'keys'), convert);

  bool moveNext() {
    if (_keys._version != _version) _throwConcurrentModification(_keys);
    return super.moveNext();
  }
}

final class _ForeignSet<E> extends SetBase<E> implements _ForeignView {
  final _Keys<E> _keys;

  _ForeignSet(this._keys);

  _Foreign get _original => _keys._table;
  int get length => _keys.length;
  Iterator<E> get iterator => _keys.iterator;
  bool contains(Object? element) => _keys.contains(element);
  Set<E> toSet() => Set<E>.of(this);

  E? lookup(Object? element) {
    final key = _keys._find(element);
    return _keys._has(key) ? _keys._keyOf(key) : null;
  }

  bool add(E element) {
    if (contains(element)) return false;
    _foreignInvoke1(_original, 'add', _keys._added(element));
    return true;
  }

  bool remove(Object? element) {
    final key = _keys._find(element);
    if (!_keys._has(key)) return false;
    _keys._delete(key);
    return true;
  }

  void clear() => _keys._clear();

  bool operator ==(Object other) => _viewsSame(this, other);
  int get hashCode => _identityHash(_original._value);
}

final class _ForeignMap<K, V> extends _MapBase<K, V> implements _ForeignView {
  final _Foreign _original;
  final _Keys<K> _keys;
  final String _place;
  final _Receive<V> _receive;
  final _Send<Never> _send;

  _ForeignMap(
    this._original,
    this._keys,
    this._place,
    this._receive,
    this._send,
  );

  int get length => _keys.length;
  Iterable<K> get keys => _keys;
  Iterable<V> get values => _FactoryIterable<V>(() => _keys._iterate(_valueOf));

  Iterable<MapEntry<K, V>> get entries => _FactoryIterable<MapEntry<K, V>>(
    () => _keys._iterate(
      (key) => MapEntry<K, V>(_keys._keyOf(key), _valueOf(key)),
    ),
  );

  V _valueOf(_Foreign key) =>
      _load<V>(_foreignInvoke1(_keys._table, 'get', key), _place, _receive);

  bool containsKey(Object? key) => _keys.contains(key);

  V? operator [](Object? key) {
    final found = _keys._find(key);
    return _keys._has(found) ? _valueOf(found) : null;
  }

  void operator []=(K key, V value) {
    final found = _keys._find(key);
    final isPresent = _keys._has(found);
    final own = isPresent ? found : _keys._added(key);
    final replaced = isPresent
        ? _foreignInvoke1(_keys._table, 'get', own)
        : _foreignUndefined();
    _foreignInvoke2(_keys._table, 'set', own, _store(value, _send, replaced));
  }

  V? remove(Object? key) {
    final found = _keys._find(key);
    if (!_keys._has(found)) return null;
    final value = _valueOf(found);
    _keys._delete(found);
    return value;
  }

  void clear() => _keys._clear();

  bool operator ==(Object other) => _viewsSame(this, other);
  int get hashCode => _identityHash(_original._value);
}

@pragma('reifold:intrinsic', 'boundary.length')
external int _lengthOf(_Foreign array);
@pragma('reifold:intrinsic', 'boundary.isPlainObject')
external bool _isPlainObject(_Foreign value);
@pragma('reifold:intrinsic', 'boundary.objectAsMap')
external _Foreign _objectAsMap(_Foreign object);
@pragma('reifold:intrinsic', 'boundary.symbol')
external _Foreign _symbol(String name);
