// The constructors, combinators and extensions of Future, and what they refuse.
import 'dart:async';

Future<void> show(String name, Future<Object?> Function() start) async {
  try {
    print('$name ${await start()}');
  } on ParallelWaitError<Object?, Object?> catch (error) {
    print('$name $error ${error.values} ${error.errors}');
  } on ArgumentError catch (error) {
    print('$name ${error.name}: ${error.message}');
  } on TypeError {
    print('$name TypeError');
  } catch (error) {
    print('$name threw $error');
  }
}

Future<int> failing(Object error) => Future.error(error);
Future<int> get never => Completer<int>().future;

/// A future that is not the library's own.
class Foreign<T> implements Future<T> {
  final Future<T> inner;

  Foreign(this.inner);

  Future<R> then<R>(FutureOr<R> Function(T) onValue, {Function? onError}) =>
      inner.then(onValue, onError: onError);

  dynamic noSuchMethod(Invocation invocation) => throw 'not used';
}

Iterable<Future<int>> breaking() sync* {
  yield Future.value(1);
  throw 'iteration';
}

Future<void> main() async {
  const brief = Duration(milliseconds: 1);
  await show('no value', () => Future<int>.value());
  await show('no computation', () => Future<int>.delayed(brief));
  await show(
    'syncValue',
    () => Future<Object>.syncValue(never).then((value) => value is Future),
  );
  await show('bad handler', () => never.then((v) => v, onError: () => 0));
  await show('bad handler', () => runZoned(() => never.catchError(() => 0)));
  await show('bad handler', () => failing('a').catchError(() => 0));
  await show('bad handler', () => failing('a').catchError((String e) => 0));
  await show('unused handler', () => Future.value(1).catchError(() => 0));
  await show(
    'bad recovery',
    () => failing('a').catchError((_) => 'b' as dynamic),
  );
  await show(
    'bad recovery',
    () => failing('a').then((v) => v, onError: (_) {}),
  );
  await show('itself', () {
    final completer = Completer<int>();
    return (completer..complete(completer.future)).future;
  });
  await show(
    'twice',
    () =>
        (Completer<int>()
              ..complete(1)
              ..complete(2))
            .future,
  );

  await show(
    'onError',
    () =>
        failing(1).onError<String>((_, _) => 2).onError<int>((e, _) => e + 10),
  );
  await show('wider', () {
    final Future<num> narrow = failing('a');
    return narrow.onError((_, _) => 0.5);
  });
  final trace = StackTrace.fromString('given');
  await show(
    'trace',
    () => Future<Object>.error(
      'a',
      trace,
    ).catchError((Object e) => throw e).catchError((_, s) => s),
  );
  await show('error trace', () async {
    final error = StateError('never thrown');
    Future<void>.error(error, trace).ignore();
    return error.stackTrace;
  });

  await show('timeout', () => never.timeout(brief));
  await show('timeout', () => never.timeout(brief, onTimeout: () async => 3));
  await show('timeout', () => never.timeout(brief, onTimeout: () => throw 'a'));
  await show(
    'in time',
    () => Future.value(1).timeout(const Duration(days: 99)),
  );

  await show('wait', () => Future.wait<int>([]));
  await show('wait', () => Future.wait(breaking(), cleanUp: print));
  await show(
    'wait',
    () => Future.wait([failing('a'), never], eagerError: true),
  );
  await show('any', () => Future.any([never, Foreign(Future.value(2))]));
  await show(
    'forEach',
    () => Future.forEach([
      1,
      2,
    ], (n) => n.isOdd ? Future(() => print(n)) : print(n)).then((_) => 'over'),
  );
  await show(
    'foreign',
    () => Future.value(1).then((_) => Foreign(failing('a'))),
  );
  await show(
    'foreign',
    () => Future.value(1).whenComplete(() => Foreign(Future.value(2))),
  );

  await show('parallel', () => [Future.value(1), Future.value(2)].wait);
  await show('parallel', () => <Future<int>>[].wait);
  await show(
    'parallel',
    () => [Future(() => throw 'a'), failing('b'), Future.value(3)].wait,
  );
  await show('record', () => (Future.value(1), Future.value('b')).wait);
  await show(
    'record',
    () => (Future.value(1), failing('b'), Future.value(true)).wait,
  );
  try {
    await (Future.value('a'), failing('b')).wait;
  } on ParallelWaitError<(String?, int?), (AsyncError?, AsyncError?)> {
    print('typed');
  }
}
