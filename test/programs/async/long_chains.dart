// However long a chain of futures is, to complete it takes no stack.
import 'dart:async';

const length = 30000;

Future<int> countDown(int n) =>
    n == 0 ? Future.value(0) : Future.microtask(() => countDown(n - 1));

Future<int> addOne(Future<int> input) async => await input + 1;

Future<int> chain(Future<int> Function(Future<int>) link) {
  final start = Completer<int>();
  var end = start.future;
  for (var i = 0; i < length; i++) {
    end = link(end);
  }
  start.complete(0);
  return end;
}

Future<void> main() async {
  print(await chain((future) => future.then((n) => n + 1)));
  print(await chain((future) => future.whenComplete(() {})));
  print(await chain((future) => Future.value(future)));
  print(await chain(addOne));
  print(
    await chain((future) {
      final next = future.then((n) => n + 1);
      future.then((_) {});
      return next;
    }),
  );
  print(await countDown(length));
  var turns = 0;
  await Future.doWhile(() => ++turns < length);
  await Future.forEach(Iterable<int>.generate(length), (_) async => turns++);
  print(turns);
}
