// Every member of List, on growable, fixed-length, unmodifiable and cast lists.

void change(String name, List<int> Function() make) {
  void attempt(String label, void Function(List<int>) action) {
    show('$name $label', () {
      final list = make();
      action(list);
      return list;
    });
  }

  attempt('[]=', (list) => list[1] = 9);
  attempt('first', (list) => list.first = 9);
  attempt('last', (list) => list.last = 9);
  attempt('shorten', (list) => list.length = 1);
  attempt('add', (list) => list.add(9));
  attempt(
    'addAll',
    (list) => list
      ..addAll([8])
      ..addAll({9}),
  );
  attempt('insert', (list) => list.insert(1, 9));
  attempt('insertAll', (list) => list.insertAll(1, [8, 9]));
  attempt('setAll', (list) => list.setAll(1, [8, 9]));
  attempt('setRange', (list) => list.setRange(0, 2, {7, 8, 9}, 1));
  attempt('setRange up', (list) => list.setRange(1, 4, list));
  attempt('setRange down', (list) => list.setRange(0, 3, list, 1));
  attempt('fillRange', (list) => list.fillRange(1, 3, 0));
  attempt('replaceRange', (list) => list.replaceRange(1, 2, [7, 8, 9]));
  attempt('replaceRange less', (list) => list.replaceRange(0, 3, [7]));
  attempt('sort', (list) => list.sort());
  attempt('sort by', (list) => list.sort((a, b) => b - a));
  attempt('clear', (list) => list.clear());
  attempt('remove', (list) => print([list.remove(1), list.remove('x')]));
  attempt('removeAt', (list) => print(list.removeAt(2)));
  attempt('removeLast', (list) => print(list.removeLast()));
  attempt('removeRange', (list) => list.removeRange(1, 3));
  attempt('removeWhere', (list) => list.removeWhere((n) => n == 1));
  attempt('retainWhere', (list) => list.retainWhere((n) => n == 1));
}

void checkIndices(int at) {
  print('-- $at');
  List<int> make() => [3, 1, 4, 1];
  show('make()[at]', () => make()[at]);
  show('make()..[at] = 0', () => make()..[at] = 0);
  show(
    '[make().indexOf(1, at), make().lastIndexOf(1',
    () => [make().indexOf(1, at), make().lastIndexOf(1, at)],
  );
  show(
    'make().indexWhere((n) => n > 2, at)',
    () => make().indexWhere((n) => n > 2, at),
  );
  show(
    'make().lastIndexWhere((n) => n > 2, at - 2)',
    () => make().lastIndexWhere((n) => n > 2, at - 2),
  );
  show('make().sublist(at)', () => make().sublist(at));
  show('make().sublist(1, at)', () => make().sublist(1, at));
  show('make().getRange(at, 4)', () => make().getRange(at, 4));
  show('make()..insert(at, 0)', () => make()..insert(at, 0));
  show('make()..insertAll(at, [0, 0])', () => make()..insertAll(at, [0, 0]));
  show('make()..setAll(at, [0, 0])', () => make()..setAll(at, [0, 0]));
  show(
    'make()..setRange(0, at, [0, 0, 0])',
    () => make()..setRange(0, at, [0, 0, 0]),
  );
  show(
    'make()..setRange(0, 1, [7, 8, 9], at)',
    () => make()..setRange(0, 1, [7, 8, 9], at),
  );
  show('make()..fillRange(at, 4, 0)', () => make()..fillRange(at, 4, 0));
  show(
    'make()..replaceRange(at, 4, [0])',
    () => make()..replaceRange(at, 4, [0]),
  );
  show('make()..removeAt(at)', () => make()..removeAt(at));
  show('make()..removeRange(at, 4)', () => make()..removeRange(at, 4));
  show('make()..length = at', () => make()..length = at);
  show('List.filled(at, 0)', () => List.filled(at, 0));
}

void main() {
  change('growable', () => [3, 1, 4, 1]);
  change('fixed', () => List.of([3, 1, 4, 1], growable: false));
  change('unmodifiable', () => List.unmodifiable([3, 1, 4, 1]));
  change('constant', () => const [3, 1, 4, 1]);
  change('cast', () => <num>[3, 1, 4, 1].cast<int>());
  for (final at in [-1, 0, 2, 4, 5]) {
    checkIndices(at);
  }

  show('List<int>.empty()..add(1)', () => List<int>.empty()..add(1));
  show(
    'List<int>.empty(growable: true)..add(1)',
    () => List<int>.empty(growable: true)..add(1),
  );
  show('List.filled(2, a)..add(b)', () => List.filled(2, 'a')..add('b'));
  show(
    'List.filled(2, a, growable: true)..add(b)',
    () => List.filled(2, 'a', growable: true)..add('b'),
  );
  show(
    'List.filled(1000, 2).reduce((a, b) => a + b)',
    () => List.filled(1000, 2).reduce((a, b) => a + b),
  );
  show(
    'List.generate(3, (i) => i * i)..add(0)',
    () => List.generate(3, (i) => i * i)..add(0),
  );
  show(
    'List.generate(3, (i) => i, growable: false).',
    () => List.generate(3, (i) => i, growable: false)..add(0),
  );
  show(
    'List<int>.from(<Object>[1, 2])..add(3)',
    () => List<int>.from(<Object>[1, 2])..add(3),
  );
  show(
    'List<int>.from(<Object>[1, b])',
    () => List<int>.from(<Object>[1, 'b']),
  );
  show(
    'List<int>.from({1}, growable: false)..add(2)',
    () => List<int>.from({1}, growable: false)..add(2),
  );
  show(
    'List<int>.unmodifiable(<Object>[b])',
    () => List<int>.unmodifiable(<Object>['b']),
  );
  show('<int?>[1]..length = 3', () => <int?>[1]..length = 3);
  show(
    '(<int?>[1]..length = 200).lastIndexOf(null)',
    () => (<int?>[1]..length = 200).lastIndexOf(null),
  );
  show('<int?>[1, 2]..fillRange(0, 1)', () => <int?>[1, 2]..fillRange(0, 1));
  show('<int>[1, 2]..fillRange(0, 1)', () => <int>[1, 2]..fillRange(0, 1));
  show('<int>[]..first = 1', () => <int>[]..first = 1);
  show('<int>[]..last = 1', () => <int>[]..last = 1);
  show('<int>[].removeLast()', () => <int>[].removeLast());
  show('const [1] + [2]', () => const [1] + [2]);
  show('[1] == [1]', () => [1] == [1]);
  show(
    '[double.nan].contains(double.nan)',
    () => [double.nan].contains(double.nan),
  );
  show(
    'List.castFrom<Object, int>([a])[0]',
    () => List.castFrom<Object, int>(['a'])[0],
  );
  show(
    '<int>[1].cast<Object>()..add(a)',
    () => <int>[1].cast<Object>()..add('a'),
  );
  show(
    '[<int>[1].cast<num>() is List<int>, <num>[1]',
    () => [
      <int>[1].cast<num>() is List<int>,
      <num>[1].cast<int>() is List<int>,
    ],
  );

  final target = [0, 0, 0, 0];
  List.copyRange(target, 1, [1, 2, 3], 1);
  print(target);
  List.writeIterable(target, 2, {7, 8});
  print(target);

  final indexed = ['a', 'b'].asMap();
  print([
    indexed,
    indexed[1],
    indexed[2],
    indexed['1'],
    indexed.keys,
    indexed.values,
    indexed.entries,
    indexed.containsKey(0),
    indexed.containsValue('b'),
    indexed.length,
  ]);
  show('indexed[0] = c', () => indexed[0] = 'c');
  show(
    'indexed.putIfAbsent(0, () => c)',
    () => indexed.putIfAbsent(0, () => 'c'),
  );

  final List<num> wide = <int>[1, 2];
  show(
    '[wide.indexOf(1.5), wide.lastIndexOf(1.5), w',
    () => [wide.indexOf(1.5), wide.lastIndexOf(1.5), wide.contains(1.5)],
  );
  show('wide..add(1.5)', () => wide..add(1.5));
  show('wide[0] = 1.5', () => wide[0] = 1.5);
  show('wide..addAll(<num>[1])', () => wide..addAll(<num>[1]));
  show('wide + <num>[1]', () => wide + <num>[1]);
  show(
    'wide.reduce((num a, num b) => a + b)',
    () => wide.reduce((num a, num b) => a + b),
  );
  show(
    '[wide.toList() is List<int>, wide.sublist(1)',
    () => [
      wide.toList() is List<int>,
      wide.sublist(1) is List<int>,
      wide.toSet() is Set<int>,
    ],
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
