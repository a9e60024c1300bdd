// The working parts of List. Here `list` is always a JavaScript array, and
// whatever is stored in it is already known to fit its element type.

const int _longestList = 0xffffffff;

final class _ListIterator<E> extends _IteratorBase<E> {
  final List<Object?> _list;
  final int _length;
  int _index = 0;

  _ListIterator(this._list, this._length);

  bool moveNext() {
    _checkSameLength(_list, _length);
    return _index < _length ? _produce(_listGet(_list, _index++)) : _finish();
  }
}

@pragma('reifold:always-inline')
void _checkModifiable(List<Object?> list) {
  if (_isUnmodifiable(list)) _throwUnmodifiable();
  _beforeWrite(list);
}

@pragma('reifold:always-inline')
void _checkGrowable(List<Object?> list) {
  if (_isFixedLength(list)) _throwFixedLength();
  _beforeWrite(list);
}

@pragma('reifold:always-inline')
void _checkSameLength(List<Object?> list, int length) {
  if (_listLength(list) != length) _throwConcurrentModification(list);
}

/// [index], which is valid for any list that has an element.
@pragma('reifold:always-inline')
int _checkNotEmpty(List<Object?> list, int index) =>
    _listLength(list) == 0 ? _throwNoElement() : index;

void _growTo(List<Object?> list, int length, Object? fill) {
  // Setting the length costs as much as this many pushes.
  const mostPushes = 64;
  final start = _listLength(list);
  if (_checkRange(length, 0, _longestList) - start > mostPushes) {
    _listSetLength(list, length);
    _listFill(list, fill, start, length);
    return;
  }
  for (var i = start; i < length; i++) {
    _listPush(list, fill);
  }
}

/// [source] is an array too.
void _pushSlice(List<Object?> list, List<Object?> source, int start, int end) {
  for (var i = start; i < end; i++) {
    _listPush(list, _listGet(source, i));
  }
}

void _pushAll(List<Object?> list, Iterable<Object?> elements) {
  if (_isNativeList(elements)) {
    final source = _trust<List<Object?>>(elements);
    _pushSlice(list, source, 0, _listLength(source));
    return;
  }
  for (final element in elements) {
    _listPush(list, element);
  }
}

/// An array of the elements from [start] up to [end], or as many as there are.
List<Object?> _copySlice(Iterable<Object?> elements, int start, int end) {
  final copy = <Object?>[];
  if (_isNativeList(elements)) {
    final source = _trust<List<Object?>>(elements);
    final length = _listLength(source);
    _pushSlice(copy, source, start, end < length ? end : length);
  } else if (elements is List) {
    _pushAll(copy, elements.skip(start).take(end - start));
  } else {
    // Dart computes all the rest, whether or not it is needed.
    _pushAll(copy, elements.skip(start));
    if (_listLength(copy) > end - start) _listSetLength(copy, end - start);
  }
  return copy;
}

/// Overwrites [list] from [start] with the array [source], which must fit.
void _overwrite(List<Object?> list, int start, List<Object?> source) {
  for (var i = 0; i < _listLength(source); i++) {
    _listSet(list, start + i, _listGet(source, i));
  }
}

int _indexOf(List<Object?> list, Object? element, int start) {
  for (var i = start; i < _listLength(list); i++) {
    if (_listGet(list, i) == element) return i;
  }
  return -1;
}

/// The elements are copied first, because they may come from [list] itself.
void _setRange(
  List<Object?> list,
  int start,
  int end,
  Iterable<Object?> elements,
  int skipCount,
) {
  _checkModifiable(list);
  final length = _listLength(list);
  final count = _checkSlice(start, end, length) - start;
  if (count == 0) return;
  final copy = _copySlice(
    elements,
    _checkNotNegative(skipCount, 'skipCount'),
    skipCount + count,
  );
  if (_listLength(copy) != count) throw StateError('Too few elements');
  _checkSlice(start, end, _listLength(list));
  _overwrite(list, start, copy);
}

void _replaceRange(
  List<Object?> list,
  int start,
  int end,
  Iterable<Object?> replacements,
) {
  _checkGrowable(list);
  final length = _listLength(list);
  _checkSlice(start, end, length);
  final rest = <Object?>[];
  _pushAll(rest, replacements);
  _checkSameLength(list, length);
  if (_listLength(rest) == end - start) return _overwrite(list, start, rest);
  _pushSlice(rest, list, end, length);
  _listSetLength(list, start);
  _pushSlice(list, rest, 0, _listLength(rest));
}

/// Keeps the elements for which [test] gives [keep]. Until every test has run,
/// the list is as it was.
void _filter<E>(List<E> list, bool test(E element), bool keep) {
  _checkGrowable(list);
  final length = _listLength(list);
  final kept = <Object?>[];
  for (var i = 0; i < length; i++) {
    final element = _listGet(list, i);
    if (test(element) == keep) _listPush(kept, element);
    _checkSameLength(list, length);
  }
  if (_listLength(kept) == length) return;
  _overwrite(list, 0, kept);
  _listSetLength(list, _listLength(kept));
}
