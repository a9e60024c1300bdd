// What a suspended generator keeps, and what may change while it is suspended.
var shared = 0;

class Counter<T> {
  var count = 0;

  Iterable<List<T>> watch<S>(int times, {S? label}) sync* {
    while (times-- > 0) {
      final before = count + shared;
      yield <T>[];
      print('$S $label saw ${count + shared - before}');
    }
  }
}

Iterable<int> nested(int depth) sync* {
  if (depth > 0) yield* nested(depth - 1);
  yield depth;
}

Iterable<int> guarded(Iterable<int> inner) sync* {
  try {
    yield* inner;
    return;
  } on String catch (error) {
    print('caught $error');
    yield -1;
  } finally {
    print('finally');
    yield -2;
  }
  yield -3;
}

Iterable<int> failing() sync* {
  yield 1;
  throw 'failure';
}

Iterable<int> neverYields() sync* {
  print('started');
  throw 'at once';
}

Iterable<int Function()> closures(int n) sync* {
  for (var i = 0; i < 2; i++) {
    yield () => i + n++;
  }
}

void main() {
  final counter = Counter<String>();
  final watched = counter.watch(2, label: true);
  for (var round = 0; round < 2; round++) {
    for (final element in watched) {
      print(element is List<String>);
      counter.count++;
      shared += 10;
    }
  }

  print(nested(50000).last);
  print(guarded([1, 2]).toList());
  print(guarded(failing()).toList());
  print(guarded(nested(3)).first);

  final iterator = neverYields().iterator;
  print('made');
  try {
    iterator.moveNext();
  } catch (error) {
    print(error);
  }
  print(iterator.moveNext());

  final made = closures(5);
  print([for (final closure in [...made, ...made]) closure()]);

  Iterable<T> repeat<T>(T value, int times) sync* {
    if (times == 0) return;
    yield value;
    yield* repeat(value, times - 1);
  }

  print(repeat('a', 3));
  print(repeat<num>(1, 1) is Iterable<int>);
  print((() sync* {})().isEmpty);
}
