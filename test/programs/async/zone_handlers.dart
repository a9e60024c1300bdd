// Which handlers of a zone each operation calls, in which zone, and where errors go.
import 'dart:async';

final calls = <String>[];

String nameOf(Zone zone) => zone[#name] as String? ?? 'root';

final tracing = ZoneSpecification(
  run: <R>(self, parent, zone, f) {
    calls.add('run');
    return parent.run(zone, f);
  },
  runUnary: <R, T>(self, parent, zone, f, a) {
    calls.add('run1');
    return parent.runUnary(zone, f, a);
  },
  runBinary: <R, A, B>(self, parent, zone, f, a, b) {
    calls.add('run2');
    return parent.runBinary(zone, f, a, b);
  },
  registerCallback: <R>(self, parent, zone, f) {
    calls.add('register');
    return parent.registerCallback(zone, f);
  },
  registerUnaryCallback: <R, T>(self, parent, zone, f) {
    calls.add('register1');
    return parent.registerUnaryCallback(zone, f);
  },
  registerBinaryCallback: <R, A, B>(self, parent, zone, f) {
    calls.add('register2');
    return parent.registerBinaryCallback(zone, f);
  },
  errorCallback: (self, parent, zone, error, trace) {
    calls.add('error($error)');
    return parent.errorCallback(zone, error, trace);
  },
);

Future<void> pause() => Future.delayed(const Duration(milliseconds: 5));

Future<void> trace(String name, void Function() body) async {
  runZoned(body, zoneSpecification: tracing);
  await pause();
  print('$name: ${calls.join(' ')}');
  calls.clear();
}

Future<void> main() async {
  await trace('microtask', () => scheduleMicrotask(() {}));
  await trace('timer', () => Timer.run(() {}));
  await trace(
    'periodic',
    () => Timer.periodic(Duration.zero, (timer) => timer.cancel()),
  );
  await trace('then', () => Future.value(1).then((_) {}));
  await trace('whenComplete', () => Future.value(1).whenComplete(() {}));
  await trace(
    'catchError',
    () => Future<void>.error('a').catchError((_, _) {}, test: (_) => true),
  );
  await trace('sync', () => Future<void>.sync(() => throw 'a').ignore());
  await trace('await', () async => await 1);
  await trace(
    'listen',
    () => Stream.value(1).listen((_) {}, onError: (_) {}, onDone: () {}),
  );

  final outer = Zone.current.fork(
    zoneValues: {#name: 'outer', #hidden: 1},
    specification: ZoneSpecification(
      handleUncaughtError: (self, parent, zone, error, _) => print(
        '${nameOf(self)} got $error from ${nameOf(zone)} in ${nameOf(Zone.current)}',
      ),
      fork: (self, parent, zone, specification, values) =>
          parent.fork(zone, specification, {...?values, #forked: nameOf(zone)}),
    ),
  );
  final plain = outer.fork(zoneValues: {#name: 'plain', #hidden: null});
  final inner = plain.fork(
    zoneValues: {#name: 'inner'},
    specification: ZoneSpecification(
      handleUncaughtError: (_, _, _, error, _) => throw 'again $error',
    ),
  );
  print([
    inner[#forked],
    inner[#hidden],
    outer[#hidden],
    inner.parent == plain,
  ]);
  print([
    plain.errorZone == outer,
    plain.inSameErrorZone(outer),
    inner.inSameErrorZone(outer),
    Zone.root.parent,
  ]);
  plain.runGuarded(() => throw 'a');
  inner.bindUnaryCallbackGuarded<int>((n) => throw n)(1);
  plain.createTimer(Duration.zero, () => print(nameOf(Zone.current)));
  plain.scheduleMicrotask(() => throw 'b');
  inner.run(() => Zone.root.run(() => print(nameOf(Zone.current))));

  // An error does not cross into another error zone, but a value does.
  plain.run(() => Future<void>.error('c')).catchError((_) => print('crossed'));
  print(await plain.run(() => Future.value('value')));
  plain.run(() => Stream<int>.error('d').listen(null));
  await pause();
  print(runZoned<int?>(() => throw 'e', onError: print));
}
