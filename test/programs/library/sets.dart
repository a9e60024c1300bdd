// Every member of Set.

class Word {
  final String text;
  Word(this.text);
  bool operator ==(Object other) =>
      other is Word && other.text.toLowerCase() == text.toLowerCase();
  int get hashCode => text.length;
  String toString() => text;
}

void exercise(String name, Set<int> Function() make) {
  final set = make();
  print([
    name,
    set,
    set.length,
    set.contains(1),
    set.contains('1'),
    set.containsAll([1, 2]),
    set.containsAll([1, 9]),
    set.lookup(2),
    set.union({9, 1}),
    set.intersection({2, 3, 'x'}),
    set.difference({2}),
    set.toSet()..add(0),
    set.cast<num>(),
  ]);
  show('lookup', () => set.lookup(9));
  show('[make().add(1), make().add(9)]', () => [make().add(1), make().add(9)]);
  show(
    '[make().remove(1), make().remove(9)]',
    () => [make().remove(1), make().remove(9)],
  );
  show(
    'make()..remove(3)..add(3)',
    () => make()
      ..remove(3)
      ..add(3),
  );
  show('make()..addAll([9, 1, 8])', () => make()..addAll([9, 1, 8]));
  show('make()..removeAll([1, x])', () => make()..removeAll([1, 'x']));
  show('make()..retainAll([2, 3, x])', () => make()..retainAll([2, 3, 'x']));
  show(
    'make()..removeWhere((n) => n.isOdd)',
    () => make()..removeWhere((n) => n.isOdd),
  );
  show(
    'make()..retainWhere((n) => n.isOdd)',
    () => make()..retainWhere((n) => n.isOdd),
  );
  show('make()..clear()', () => make()..clear());
}

void main() {
  exercise('literal', () => {3, 1, 2});
  exercise('constant', () => const {3, 1, 2});
  exercise('unmodifiable', () => Set.unmodifiable([3, 1, 2, 1]));
  exercise('identity', () => Set.identity()..addAll([3, 1, 2]));
  exercise('cast', () => <num>{3, 1, 2}.cast());
  exercise(
    'castFrom',
    () => Set.castFrom(<num>{3, 1, 2}, newSet: <R>() => Set<R>.identity()),
  );

  show('Set.of([1, 1, 2])', () => Set.of([1, 1, 2]));
  show('Set<int>.from(<Object>[1, 1])', () => Set<int>.from(<Object>[1, 1]));
  show('Set<int>.from([a])', () => Set<int>.from(['a']));
  show(
    '(<int>{} as Set<Object>).add(a)',
    () => (<int>{} as Set<Object>).add('a'),
  );

  final words = {Word('One'), Word('two'), Word('ONE'), Word('three')};
  print([
    words,
    words.lookup(Word('one')),
    words.contains(Word('TWO')),
    words.difference({Word('TWO')}),
  ]);
  print(
    words
      ..removeWhere((word) => word.text == 'two')
      ..add(Word('TWO')),
  );
  final objects = Set<Word>.identity()
    ..add(Word('a'))
    ..add(Word('a'));
  print([
    objects,
    objects.toSet().length,
    objects.union({Word('a')}).length,
    objects.contains(Word('a')),
  ]);

  final numbers = <num>{}..addAll([double.nan, double.nan, -0.0, 0, 1, 1.0]);
  print([numbers, numbers.contains(double.nan), numbers.contains(0)]);
  print(numbers..removeWhere((n) => n.isNaN));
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
