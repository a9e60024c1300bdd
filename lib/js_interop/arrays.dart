// Lists and arrays that share their elements. A list's own storage holds boxes
// and is trusted, so JavaScript never gets it: one side is a view of the other.

extension JSArrayToList<T extends JSAny?> on JSArray<T> {
  /// A change to either shows in the other.
  List<T> get toDart {
    final known = _jsArray._list;
    if (known is List<T>) return known;
    final view = _JSArrayList<T>(_jsArray);
    _jsArray._list ??= view;
    return view;
  }
}

extension ListToJSArray<T extends JSAny?> on List<T> {
  /// A change to either shows in the other. The compiler makes a plain array of
  /// a list that nothing else refers to.
  @pragma('reifold:interop', 'listToJS')
  external JSArray<T> get toJS;

  JSArray<T> get toJSProxyOrRef => JSArray._(_arrayFor(this));
}

/// A list over an array.
final class _JSArrayList<E> extends ListBase<E> {
  final _JSArray _array;

  _JSArrayList(this._array);

  int get length => _foreignLength(_array._object);

  set length(int newLength) {
    if (_checkNotNegative(newLength) > length) null as E;
    _foreignSet(_array._object, 'length', _foreign(newLength));
  }

  E operator [](int index) =>
      _adopt(_foreignGet(_array._object, _checkBounds(index, length))) as E;

  void operator []=(int index, E value) {
    _foreignSet(_array._object, _checkBounds(index, length), _release(value));
  }

  void add(E value) {
    _foreignPush(_array._object, _release(value));
  }
}

/// From a list to the box of the array that stands for it.
final Object _arrays = _newWeakMap();

_JSArray _arrayFor(List<Object?> list) {
  if (list is _JSArrayList) return list._array;
  if (list is _ArrayView && _foreignIsArray(list._original)) {
    return _trust<_JSArray>(_box(list._original));
  }
  final known = _trust<_JSArray?>(_weakMapGet(_arrays, list));
  if (known != null) return known;
  if (!_isNativeList(list)) {
    _throwTypeError("only a list of dart:core can be a 'JSArray'");
  }
  final copy = _copyToArray(list);
  final array = _isUnmodifiable(list) ? copy : _proxyFor(list, copy);
  final box = _JSArray(array).._list = list;
  _weakMapSet(_arrays, list, _registerBox(array, box));
  return box;
}

_JSArray _newArrayOf(List<Object?> list) =>
    _trust<_JSArray>(_box(_copyToArray(list)));

_Foreign _copyToArray(List<Object?> list) {
  final array = _newForeignArray();
  for (final element in list) {
    _foreignPush(array, _release(element));
  }
  return array;
}

/// An array that reads and writes [list]. [mirror] is the target of the proxy,
/// and is brought up to date whenever JavaScript asks about its properties.
_Foreign _proxyFor(List<Object?> list, _Foreign mirror) {
  final handler = _newForeignObject();

  void trap(String name, _Foreign Function(_Foreign key, _Foreign all) run) {
    final function = _foreignFunction(
      (_, arguments) => run(_foreignGet(arguments, 1), arguments),
    );
    _foreignSet(handler, name, function);
  }

  _Foreign askMirror(String name, _Foreign arguments) {
    final reflect = _globalNamed('Reflect');
    return _foreignApply(_foreignGet(reflect, name), reflect, arguments);
  }

  _Foreign elementAt(int index) =>
      index < list.length ? _release(list[index]) : _foreignUndefined();

  trap('get', (key, all) {
    if (_isLengthKey(key)) return _foreign(list.length);
    final index = _indexForKey(key);
    return index < 0 ? askMirror('get', all) : elementAt(index);
  });
  trap('has', (key, all) {
    final index = _indexForKey(key);
    return index < 0 ? askMirror('has', all) : _foreign(index < list.length);
  });
  trap('set', (key, all) {
    final stored = _storeByKey(list, key, _foreignGet(all, 2));
    return stored ? _foreign(true) : askMirror('set', all);
  });
  trap('defineProperty', (key, all) {
    final value = _foreignGet(_foreignGet(all, 2), 'value');
    final stored = _storeByKey(list, key, value);
    return stored ? _foreign(true) : askMirror('defineProperty', all);
  });
  // A list has no holes. The methods of arrays delete only what they then cut off.
  trap('deleteProperty', (key, all) {
    final isElement = _indexForKey(key) >= 0;
    return isElement ? _foreign(true) : askMirror('deleteProperty', all);
  });
  trap('getOwnPropertyDescriptor', (key, all) {
    final index = _indexForKey(key);
    if (index >= 0) _foreignSet(mirror, index, elementAt(index));
    _foreignSet(mirror, 'length', _foreign(list.length));
    return askMirror('getOwnPropertyDescriptor', all);
  });
  trap('ownKeys', (_, all) {
    _foreignSet(mirror, 'length', _foreign(list.length));
    for (var i = 0; i < list.length; i++) {
      _foreignSet(mirror, i, elementAt(i));
    }
    return askMirror('ownKeys', all);
  });
  return _foreignNew2(_globalNamed('Proxy'), mirror, handler);
}

bool _isLengthKey(_Foreign key) =>
    _foreignStrictEquals(key, _foreign('length'));

/// The index that a property's key spells, or -1.
int _indexForKey(_Foreign key) {
  if (_foreignTypeOf(key) != 'string') return -1;
  final text = _foreignAsString(key);
  final index = _parseFloat(text);
  final isIndex = index >= 0 && index < _longestList && _floor(index) == index;
  return isIndex && _numberToString(index) == text ? _trust<int>(index) : -1;
}

/// Whether [key] is an index or the length, which is then set to [value].
bool _storeByKey(List<Object?> list, _Foreign key, _Foreign value) {
  final index = _indexForKey(key);
  if (index >= 0) {
    final element = _adopt(value);
    // `unshift` and `splice` write the last new place first.
    while (list.length <= index) {
      list.add(element);
    }
    list[index] = element;
  } else if (_isLengthKey(key)) {
    final length = _adoptNumber(value) as int;
    if (length != list.length) list.length = length;
  }
  return index >= 0 || _isLengthKey(key);
}
