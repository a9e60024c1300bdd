// Every member of Map, and every kind of key.

/// Many of these share a hash.
class Key {
  final int id;
  const Key(this.id);
  bool operator ==(Object other) => other is Key && other.id == id;
  int get hashCode => id % 2;
  String toString() => 'Key$id';
}

class InheritedKey extends Key {
  InheritedKey(super.id);
}

class Plain {
  int method() => 0;
  String toString() => 'Plain';
}

void exercise(String name, Map<String, int?> Function() make) {
  final map = make();
  print([
    name,
    map,
    map.length,
    map.isEmpty,
    map.isNotEmpty,
    map.keys,
    map.values,
    map.entries,
    map['a'],
    map['z'],
    map[1],
    map.containsKey('n'),
    map.containsKey(null),
    map.containsValue(null),
    map.containsValue(7),
    map.map((key, value) => MapEntry(value, key)),
    map.cast<Object, num?>(),
  ]);
  map.forEach((key, value) => print('$key=$value'));
  show(
    'make()..[a] = 5..[z] = 6',
    () => make()
      ..['a'] = 5
      ..['z'] = 6,
  );
  show(
    'make().putIfAbsent(n, () => 5)',
    () => make().putIfAbsent('n', () => 5),
  );
  show(
    'make()..putIfAbsent(z, () => 5)',
    () => make()..putIfAbsent('z', () => 5),
  );
  show(
    'make().update(a, (value) => value! + 1)',
    () => make().update('a', (value) => value! + 1),
  );
  show(
    'make().update(z, (value) => 0)',
    () => make().update('z', (value) => 0),
  );
  show(
    'make()..update(z, (value) => 0, ifAbsent: ()',
    () => make()..update('z', (value) => 0, ifAbsent: () => 9),
  );
  show(
    'make()..updateAll((key, value) => key.length',
    () => make()..updateAll((key, value) => key.length),
  );
  show('make()..addAll({z: 0, a: 0})', () => make()..addAll({'z': 0, 'a': 0}));
  show(
    'make()..addEntries([MapEntry(z, 0)])',
    () => make()..addEntries([MapEntry('z', 0)]),
  );
  show(
    '[make().remove(a), make().remove(z)]',
    () => [make().remove('a'), make().remove('z')],
  );
  show(
    'make()..remove(a)..[a] = 0',
    () => make()
      ..remove('a')
      ..['a'] = 0,
  );
  show(
    'make()..removeWhere((key, value) => value ==',
    () => make()..removeWhere((key, value) => value == null),
  );
  show('make()..clear()', () => make()..clear());
}

void main() {
  exercise('literal', () => {'b': 2, 'a': 1, 'n': null});
  exercise('constant', () => const {'b': 2, 'a': 1, 'n': null});
  exercise('unmodifiable', () => Map.unmodifiable({'a': 1, 'n': null}));
  exercise('identity', () => Map.identity()..addAll({'a': 1, 'n': null}));
  exercise('cast', () => <Object, Object?>{'a': 1, 'n': null}.cast());

  show('Map.of({1: 2})..[3] = 4', () => Map.of({1: 2})..[3] = 4);
  show(
    'Map<int, int>.from(<Object, Object>{1: 2})',
    () => Map<int, int>.from(<Object, Object>{1: 2}),
  );
  show('Map<int, int>.from({1: b})', () => Map<int, int>.from({1: 'b'}));
  show(
    'Map.fromEntries([MapEntry(1, 2), MapEntry(1,',
    () => Map.fromEntries([MapEntry(1, 2), MapEntry(1, 3)]),
  );
  show(
    'Map<int, int>.fromIterable([1, 2])',
    () => Map<int, int>.fromIterable([1, 2]),
  );
  show(
    'Map<String, int>.fromIterable([1], key: (n)',
    () =>
        Map<String, int>.fromIterable([1], key: (n) => '$n', value: (n) => -n),
  );
  show(
    'Map<String, int>.fromIterable([1])',
    () => Map<String, int>.fromIterable([1]),
  );
  show(
    'Map.fromIterables([1, 2], ab.split())',
    () => Map.fromIterables([1, 2], 'ab'.split('')),
  );
  show('Map.fromIterables([1, 2], [1])', () => Map.fromIterables([1, 2], [1]));
  show(
    'Map.castFrom<int, Object, int, int>({1: a})[',
    () => Map.castFrom<int, Object, int, int>({1: 'a'})[1],
  );
  show(
    '(<int, int>{} as Map<Object, Object>)[a] = 1',
    () => (<int, int>{} as Map<Object, Object>)['a'] = 1,
  );

  final plain = Plain();
  final list = [1];
  final keys = <Object?>[
    null,
    true,
    1,
    1.0,
    '1',
    -0.0,
    0,
    double.nan,
    double.nan,
    int,
    int,
    list,
    [1],
    plain,
    Plain(),
    Key(1),
    Key(3),
    Key(5),
    Key(2),
    Key(3),
    InheritedKey(5),
  ];
  for (final map in [<Object?, int>{}, Map<Object?, int>.identity()]) {
    for (var i = 0; i < keys.length; i++) {
      map[keys[i]] = i;
    }
    print(map);
    print([for (final key in keys) map[key]]);
    print([
      map.remove(Key(3)),
      map.remove(Key(5)),
      map.remove(Key(5)),
      map[Key(1)],
      map.remove(Key(1)),
      map.remove(0),
    ]);
    map
      ..[0] = -1
      ..[Key(3)] = -2;
    print(map.keys.toList());
    print(
      map
        ..clear()
        ..[Key(3)] = 0,
    );
  }
  final callbacks = {plain.method: 'first'};
  print([callbacks[plain.method], callbacks[Plain().method]]);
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
