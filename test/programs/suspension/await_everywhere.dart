// `await` in each kind of function and expression, and the types that `async` functions infer.
import 'dart:async';

Future<T> later<T>(T value) async {
  await null;
  return value;
}

String typeOf<T>(T value) => '$T';

mixin Loader<T> {
  T get seed;
  Future<List<T>> twice() async => [await later(seed), seed];
}

class Base {
  Future<String> name() async => 'base';
}

class Derived<T> extends Base with Loader<T> {
  final T seed;
  Derived(this.seed);

  Future<String> name() async => 'derived from ${await super.name()}';
  Future<T> get value async => await later(seed);
  Future<int> operator +(int other) async => await later(other) + 1;
  Stream<(T, S)> pairs<S>(List<S> others) async* {
    for (final other in others) {
      yield (seed, other);
    }
  }
}

extension on int {
  Future<int> doubled() async => this * await later(2);
}

/// A future of the program's own, which answers before `then` returns.
class Ready<T> implements Future<T> {
  final T value;
  Ready(this.value);

  Future<R> then<R>(FutureOr<R> Function(T) onValue, {Function? onError}) =>
      Future.sync(() => onValue(value));
  noSuchMethod(Invocation invocation) => super.noSuchMethod(invocation);
}

Future<int> overridden() async {
  try {
    return 1;
  } finally {
    try {
      try {
        return await later(2);
      } finally {
        await null;
        if (isStrict) throw 'dropped';
      }
    } catch (_) {}
  }
}

var isStrict = true;

Future<int> depth(int n) async {
  await null;
  return n == 0 ? 0 : await depth(n - 1) + 1;
}

Future<int> wrong(dynamic value) async => value;

Future<X> bounded<X, F extends Future<X>>(F future) async => await future;

Future<Object?> opaque<T>(T value) async => [await value];

int cyclic<T extends FutureOr<T>>(T value) => value is int ? 1 : 0;

Future<void> main() async {
  final derived = Derived(7);
  print([await derived.name(), await derived.value, await (derived + 2)]);
  print([await derived.twice(), await 4.doubled(), await Ready('ready')]);
  print([
    await for (final (a, b) in derived.pairs(['x', 'y'])) '$a$b',
  ]);

  var counter = 0;
  print([counter++, await later(counter++), counter]);
  counter += await later(counter = 10);
  final list = [0, 0]..[await later(1)] = await later(counter);
  print('$list ${await later(true) && await later(false)} ${-await later(1)}');
  print(switch (await later(3)) {
    final n when await later(n > 5) => 'big',
    _ => await later<String?>(null) ?? 'small',
  });

  final closures = <int Function()>[];
  outer:
  await for (final i in Stream.fromIterable([1, 2, 3, 4])) {
    for (var j = await later(0); j < await later(2); j += await later(1)) {
      if (i == 2) continue outer;
      if (i == 4) break outer;
      closures.add(() => i * 10 + j);
    }
  }
  print([for (final closure in closures) closure()]);

  print([await overridden(), await depth(200)]);
  print(await wrong(later(1)));
  await wrong('text').catchError((Object error) {
    print(error is TypeError);
    return 0;
  });
  print(await bounded<int, Future<int>>(later(5)));
  print(
    [
      await opaque(later(1)),
      await opaque<Object?>(later(2)),
    ].map((each) => (each as List).first is Future),
  );
  print(cyclic<Object?>(1));

  print(typeOf(() async {}));
  print(typeOf(() async => throw 0));
  print(typeOf((bool b) async => b ? 1 : null));
  print(
    typeOf((bool b) async {
      if (b) return later(1);
      return 2.5;
    }),
  );
  print(
    typeOf(() async* {
      yield 1;
      yield* Stream.value(2.5);
    }),
  );
  final Future<double> Function() widened = () async => 1;
  print(typeOf(await widened()));
  print(typeOf(await (counter > 0 ? later(1) : null)));
  FutureOr<int> either = counter > 0 ? 1 : later(1);
  print(typeOf(counter > 0 ? either : later(2.5)));
  if (either is Future<int>) return;
  print(typeOf(either));
  print(identical(const <FutureOr<Object>>[], const <Object>[]));
}
