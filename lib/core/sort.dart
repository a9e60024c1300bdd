int _compareNaturally(Object? a, Object? b) =>
    (a as Comparable<Object?>).compareTo(b as Comparable<Object?>);

/// A merge sort of the array [list]. It is stable, as sorting is on the web,
/// and works on copies, which [compare] cannot reach and resize.
void _sortList<E>(List<E> list, int compare(E a, E b)) {
  final length = _listLength(list);
  if (length < 2) return;
  final sorted = <Object?>[];
  final scratch = <Object?>[];
  _pushSlice(sorted, list, 0, length);
  _pushSlice(scratch, list, 0, length);
  _mergeSort<E>(scratch, sorted, 0, length, compare);
  _checkSameLength(list, length);
  _overwrite(list, 0, sorted);
}

/// Sorts a range that both arrays hold. The result is in [target].
void _mergeSort<E>(
  List<Object?> source,
  List<Object?> target,
  int start,
  int end,
  int compare(E a, E b),
) {
  const longestInsertionSort = 8;
  if (end - start <= longestInsertionSort) {
    return _insertionSort<E>(target, start, end, compare);
  }
  final middle = start + (end - start >>> 1);
  _mergeSort<E>(target, source, start, middle, compare);
  _mergeSort<E>(target, source, middle, end, compare);

  var left = start;
  var right = middle;
  for (var i = start; i < end; i++) {
    final takesRight =
        left == middle ||
        right < end &&
            compare(_itemAt<E>(source, left), _itemAt<E>(source, right)) > 0;
    _listSet(target, i, _listGet(source, takesRight ? right++ : left++));
  }
}

void _insertionSort<E>(
  List<Object?> items,
  int start,
  int end,
  int compare(E a, E b),
) {
  for (var next = start + 1; next < end; next++) {
    final item = _itemAt<E>(items, next);
    var hole = next;
    while (hole > start && compare(_itemAt<E>(items, hole - 1), item) > 0) {
      _listSet(items, hole, _listGet(items, hole - 1));
      hole--;
    }
    _listSet(items, hole, item);
  }
}

@pragma('reifold:always-inline')
E _itemAt<E>(List<Object?> items, int index) =>
    _trust<E>(_listGet(items, index));
