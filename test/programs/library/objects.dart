// Object, hashes, types, annotations and Stopwatch.

class Box<T> {}

class Constant {
  int get hashCode => 1;
}

@Deprecated('for the test')
@pragma('unknown', 1)
void annotated() {}

void main() {
  print([
    Object(),
    Box<List<int>>(),
    null,
    Box<int>().runtimeType,
    int,
    true.runtimeType,
  ]);
  final box = Box<int>();
  print([
    box == box,
    box == Box<int>(),
    box.hashCode == box.hashCode,
    identical(box, box),
    box.hashCode == identityHashCode(box),
  ]);
  for (final value in [
    null,
    true,
    1,
    1.5,
    'text',
    box,
    Constant(),
    [1],
    int,
    annotated,
  ]) {
    print([
      value.hashCode == value.hashCode,
      identityHashCode(value) == identityHashCode(value),
    ]);
  }
  print([
    box.runtimeType == Box<int>,
    box.runtimeType.hashCode == (Box<int>).hashCode,
    annotated == annotated,
  ]);

  print(Object.hash(1, 'a') == Object.hash(1, 'a'));
  print(Object.hash(1, 2) == Object.hash(2, 1));
  print(Object.hash(1, 2, null) == Object.hash(1, 2));
  print(Object.hash(1, 2, 3, 4, 5, 6) == Object.hashAll([1, 2, 3, 4, 5, 6]));
  print(
    Object.hashAllUnordered([1, 2, 3]) == Object.hashAllUnordered([3, 1, 2]),
  );
  print([
    deprecated.message,
    Deprecated.extend('why'),
    pragma('name', 1).options,
  ]);

  final watch = Stopwatch();
  print([watch.isRunning, watch.elapsedTicks, watch.frequency > 0]);
  watch.start();
  while (watch.elapsedMilliseconds < 2) {}
  print(watch.isRunning);
  watch.stop();
  final elapsed = watch.elapsedMicroseconds;
  print([
    watch.isRunning,
    elapsed >= 2000,
    elapsed == watch.elapsedMicroseconds,
  ]);
  print((watch..reset()).elapsedTicks);
}
