// Every member of Iterable, on each kind of iterable that the library makes.

class Counter extends Iterable<int> {
  final int limit;
  const Counter(this.limit);
  Iterator<int> get iterator => CounterIterator(limit);
}

class CounterIterator implements Iterator<int> {
  final int limit;
  int current = 0;
  CounterIterator(this.limit);
  bool moveNext() => ++current <= limit;
}

String attempt(Object? Function() action) {
  try {
    return '${action()}';
  } catch (error) {
    return error is RangeError ? 'RangeError' : classOf(error);
  }
}

bool isEven(int n) => n.isEven;

void exercise(String name, Iterable<int> items) {
  final visited = <int>[];
  items.forEach(visited.add);
  print('$name $items $visited');
  print([
    items.length,
    items.isEmpty,
    items.isNotEmpty,
    items.contains(2),
    items.contains('2'),
    items.any(isEven),
    items.every(isEven),
    items.join(),
    items.join('+'),
    items.fold<String>('>', (text, n) => '$text$n'),
    items.toList(),
    items.toSet(),
    items.map((n) => n * 2),
    items.where(isEven),
    items.whereType<num>(),
    items.expand((n) => [for (var i = 1; i < n; i++) n]),
    items.followedBy([9]),
    items.take(2),
    items.skip(1),
    items.skip(1).take(1).skip(0),
    items.takeWhile((n) => n < 3),
    items.skipWhile((n) => n < 2),
    items.cast<num>(),
  ]);
  print(
    <Object? Function()>[
      () => items.first,
      () => items.last,
      () => items.single,
      () => items.elementAt(1),
      () => items.elementAt(-1),
      () => items.reduce((a, b) => a - b),
      () => items.firstWhere(isEven),
      () => items.lastWhere(isEven),
      () => items.singleWhere(isEven),
      () => items.firstWhere(isEven, orElse: () => -1),
      () => items.lastWhere(isEven, orElse: () => -1),
      () => items.singleWhere(isEven, orElse: () => -1),
      () => items.take(-1),
      () => items.skip(-1),
      () => items.toList(growable: false)..add(1),
      () => items.cast<String>().toList(),
    ].map(attempt).toList(),
  );
}

void main() {
  exercise('empty', const Iterable.empty());
  for (final count in [0, 1, 4]) {
    final list = Counter(count).toList();
    exercise('own', Counter(count));
    exercise('list', list);
    exercise('set', list.toSet());
    exercise('generate', Iterable.generate(count, (i) => i + 1));
    exercise(
      'withIterator',
      Iterable.withIterator(() => CounterIterator(count)),
    );
    exercise('mapped list', list.map((n) => n));
    exercise('mapped', Counter(count).map((n) => n));
    exercise('reversed', list.reversed);
    exercise('range', [0, ...list, 9].getRange(1, count + 1));
    exercise('chained', list.take(1).followedBy(Counter(count).skip(1)));
    exercise('cast', Iterable.castFrom<int, int>(Counter(count)));
    exercise('cast list', <num>[...list].cast<int>());
    exercise('keys', {for (final n in list) n: 0}.keys);
    exercise('values', {for (final n in list) '$n': n}.values);
  }
  show('Iterable<int>.generate(3)', () => Iterable<int>.generate(3));
  show('Iterable<int>.generate(-3)', () => Iterable<int>.generate(-3));
  show(
    'Iterable<String>.generate(3).toList()',
    () => Iterable<String>.generate(3).toList(),
  );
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
