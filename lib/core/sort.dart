int _compareNaturally(Object? a, Object? b) =>
    (a as Comparable<Object?>).compareTo(b as Comparable<Object?>);

/// Sorts a copy of the array [list], which [compare] cannot reach and resize.
void _sortList<E>(List<E> list, int compare(E a, E b)) {
  final length = _listLength(list);
  final items = <Object?>[];
  _pushSlice(items, list, 0, length);
  _Sorter<E>(items, compare).sort(0, length - 1);
  _checkSameLength(list, length);
  _overwrite(list, 0, items);
}

/// Yaroslavskiy's dual-pivot quicksort, with insertion sort for short ranges.
///
/// Programs come to depend on the order in which Dart leaves equal elements,
/// so the threshold and the choice of pivots are not free to tune. Ranges are
/// inclusive, and no index leaves its range whatever the comparison answers.
final class _Sorter<E> {
  final List<Object?> _items;
  final int Function(E, E) _compare;

  /// The part that the latest partition left in the middle.
  int _low = 0;
  int _high = 0;

  _Sorter(this._items, this._compare);

  void sort(int left, int right) {
    const longestInsertionSort = 33;
    final count = right - left + 1;
    if (count <= longestInsertionSort) return _insertionSort(left, right);

    // Five evenly spaced samples; the second and fourth become the pivots.
    final gap = count ~/ 6;
    final third = (left + right) ~/ 2;
    final first = left + gap;
    final fifth = right - gap;
    _sortFive(first, third - gap, third, third + gap, fifth);
    _swap(third - gap, left);
    _swap(third + gap, right);
    final small = _at(left);
    final large = _at(right);

    final hasOnePivot = _order(small, large) == 0;
    _low = left + 1;
    _high = right - 1;
    if (hasOnePivot) {
      _partitionAround(small);
    } else {
      _partitionBetween(small, large);
    }
    final low = _low;
    final high = _high;
    _swap(left, low - 1);
    _swap(right, high + 1);
    sort(left, low - 2);
    sort(high + 2, right);
    if (hasOnePivot) return;

    _low = low;
    _high = high;
    // A very long middle suggests many copies of the pivots.
    if (low < first && high > fifth) _moveCopiesOutward(small, large);
    sort(_low, _high);
  }

  void _insertionSort(int left, int right) {
    for (var next = left + 1; next <= right; next++) {
      final item = _at(next);
      var hole = next;
      for (; hole > left && _order(_at(hole - 1), item) > 0; hole--) {
        _listSet(_items, hole, _at(hole - 1));
      }
      _listSet(_items, hole, item);
    }
  }

  void _sortFive(int a, int b, int c, int d, int e) {
    _sortTwo(a, b);
    _sortTwo(d, e);
    _sortTwo(a, c);
    _sortTwo(b, c);
    _sortTwo(a, d);
    _sortTwo(c, d);
    _sortTwo(b, e);
    _sortTwo(b, c);
    _sortTwo(d, e);
  }

  void _sortTwo(int a, int b) {
    if (_order(_at(a), _at(b)) > 0) _swap(a, b);
  }

  void _partitionAround(Object? pivot) {
    for (var i = _low; i <= _high; i++) {
      final side = _order(_at(i), pivot);
      if (side < 0) _swap(i, _low++);
      if (side <= 0) continue;
      var otherSide = 1;
      while (_high >= _low && (otherSide = _order(_at(_high), pivot)) > 0) {
        _high--;
      }
      if (otherSide > 0) return;
      _swap(i, _high--);
      if (otherSide < 0) _swap(i, _low++);
    }
  }

  void _partitionBetween(Object? small, Object? large) {
    for (var i = _low; i <= _high; i++) {
      if (_order(_at(i), small) < 0) {
        _swap(i, _low++);
      } else if (_order(_at(i), large) > 0) {
        while (_order(_at(_high), large) > 0) {
          if (--_high < i) return;
        }
        _swap(i, _high--);
        if (_order(_at(i), small) < 0) _swap(i, _low++);
      }
    }
  }

  void _moveCopiesOutward(Object? small, Object? large) {
    while (_low <= _high && _order(_at(_low), small) == 0) {
      _low++;
    }
    while (_low <= _high && _order(_at(_high), large) == 0) {
      _high--;
    }
    for (var i = _low; i <= _high; i++) {
      if (_order(_at(i), small) == 0) {
        _swap(i, _low++);
      } else if (_order(_at(i), large) == 0) {
        while (_order(_at(_high), large) == 0) {
          if (--_high < i) return;
        }
        _swap(i, _high--);
        if (_order(_at(i), small) < 0) _swap(i, _low++);
      }
    }
  }

  int _order(Object? a, Object? b) => _compare(_trust<E>(a), _trust<E>(b));

  Object? _at(int index) => _listGet(_items, index);

  void _swap(int a, int b) {
    final item = _at(a);
    _listSet(_items, a, _at(b));
    _listSet(_items, b, item);
  }
}
