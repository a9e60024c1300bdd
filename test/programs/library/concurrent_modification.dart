// Changing a collection while something goes through it.

void withList(
  String label,
  void Function(List<int> list, bool Function(int) grow) action,
) {
  final list = [1, 2, 3];
  show(label, () {
    action(list, (n) {
      if (list.length < 9) list.add(n);
      return false;
    });
    return list;
  });
}

void main() {
  withList('for', (list, grow) {
    for (final n in list) grow(n);
  });
  withList('forEach', (list, grow) => list.forEach(grow));
  withList('any', (list, grow) => list.any(grow));
  withList('every', (list, grow) => list.every((n) => !grow(n)));
  withList('firstWhere', (list, grow) => list.firstWhere(grow));
  withList('lastWhere', (list, grow) => list.lastWhere(grow));
  withList('singleWhere', (list, grow) => list.singleWhere(grow));
  withList('indexWhere', (list, grow) => list.indexWhere(grow));
  withList('removeWhere', (list, grow) => list.removeWhere(grow));
  withList('fold', (list, grow) => list.fold(false, (_, n) => grow(n)));
  withList('reduce', (list, grow) => list.reduce((a, b) => grow(a) ? a : b));
  withList('map', (list, grow) => list.map(grow).toList());
  withList('where', (list, grow) => list.where(grow).length);
  withList('reversed', (list, grow) => list.reversed.forEach(grow));
  withList('addAll', (list, grow) => list.addAll(list));
  withList('addAll view', (list, grow) => list.addAll(list.map((n) => n)));
  withList('store', (list, grow) => list.forEach((n) => list[2] = n * 2));

  final map = {'a': 1, 'b': 2};
  show('store', () => map..forEach((key, value) => map[key] = -value));
  show('remove nothing', () => map..forEach((key, value) => map.remove('z')));
  show('add', () => map..forEach((key, value) => map['$key!'] = 0));
  show('keys', () => [for (final key in map.keys) map.remove(key)]);
  show('values', () => [for (final value in map.values) map['$value'] = 0]);
  show(
    'entries',
    () => [for (final entry in map.entries) map.remove(entry.key)],
  );
  show('putIfAbsent', () => map..putIfAbsent('x', () => map['y'] = 1));

  final set = {1, 2};
  show('add again', () => [for (final n in set) set.add(n)]);
  show('add', () => [for (final n in set) set.add(-n)]);
  show('removeWhere', () => set..removeWhere((n) => set.add(n * 10)));
  show('removeAll', () => set..removeAll(set));
}

/// Prints what [action] gives, or the class of what it throws.
void show(String label, Object? Function() action) {
  try {
    print('$label: ${action()}');
  } catch (error) {
    print('$label throws ${classOf(error)}');
  }
}

String classOf(Object error) {
  if (error is IndexError) return 'IndexError';
  if (error is RangeError) return 'RangeError';
  if (error is ArgumentError) return 'ArgumentError';
  if (error is StateError) return 'StateError';
  if (error is UnsupportedError) return 'UnsupportedError';
  if (error is ConcurrentModificationError)
    return 'ConcurrentModificationError';
  if (error is TypeError) return 'TypeError';
  if (error is FormatException) return 'FormatException';
  return error is Exception ? 'Exception' : 'something else';
}
