// Seeded random uses of futures, controllers and subscriptions. Every callback
// notes itself and makes further random moves, so one callback out of order
// changes the digest of its seed. With -Dtrace=true it prints the notes.
import 'dart:async';

const seeds = int.fromEnvironment('seeds', defaultValue: 150);
const isTraced = bool.fromEnvironment('trace');

class Scenario {
  final futures = <Future<int>>[];
  final completers = <Completer<int>>[];
  final controllers = <StreamController<int>>[];
  final streams = <Stream<int>>[];
  final subscriptions = <StreamSubscription<int>>[];
  final iterators = <StreamIterator<int>>[];
  final notes = <String>[];
  final int seed;
  int state;
  int movesLeft = 70;
  int counter = 0;

  Scenario(this.seed) : state = seed * 7919 + 13;

  int roll(int sides) => (state = state * 48271 % 2147483647) ~/ 16 % sides;
  bool get coin => roll(2) == 0;
  int get fresh => ++counter;
  T pick<T>(List<T> list) =>
      list[list.length - 1 - roll(list.length) ~/ (1 + roll(3))];

  void note(Object? text) => notes.add(text is Error ? 'Error' : '$text');

  /// What each callback does first.
  void react(String name, [Object? argument]) {
    note(name);
    if (argument != null) note(argument);
    while (roll(3) == 0) {
      move();
    }
  }

  int compute(String name, [Object? argument]) {
    react(name, argument);
    return roll(7) == 0 ? throw 'thrown $fresh' : fresh;
  }

  bool test(Object? value) => compute('test', value) % 3 != 0;

  FutureOr<int> outcome(String name, [Object? argument]) {
    final value = compute(name, argument);
    return coin ? value : future;
  }

  Future<int> get future =>
      futures.isEmpty || roll(3) == 0 ? newFuture() : pick(futures);
  Stream<int> get stream =>
      streams.isEmpty || roll(4) == 0 ? newStream() : pick(streams);

  void watch(Future<Object?> future) {
    final id = fresh;
    future.then(
      (value) => react('value $id', value),
      onError: (Object error) => react('error $id', error),
    );
  }

  Future<int> newFuture() {
    final kind = roll(futures.isEmpty ? 7 : 14);
    note('future $kind');
    final Future<int> made = switch (kind) {
      0 => Future<int>.value(fresh),
      1 => Future<int>.error('given $fresh'),
      2 => Future<int>.sync(() => outcome('sync')),
      3 => Future<int>.microtask(() => outcome('microtask')),
      4 => Future<int>(() => outcome('timer')),
      5 ||
      6 => (completers..add(coin ? Completer() : Completer.sync())).last.future,
      7 => Future<int>.value(future),
      8 => future.then<int>((value) => outcome('then', value)),
      9 => future.catchError(
        (Object e) => outcome('catch', e),
        test: coin ? null : test,
      ),
      10 => future.whenComplete(() => outcome('finally')),
      11 => Future.any([future, future]),
      12 => Future.wait(
        [future, future],
        eagerError: coin,
        cleanUp: (value) => react('clean', value),
      ).then((all) => all[1]),
      _ => Future.doWhile(
        () => coin ? test(0) : future.then<bool>(test),
      ).then((_) => fresh),
    };
    futures.add(made);
    return made;
  }

  void equip(StreamController<int> controller) {
    final id = fresh;
    controllers.add(controller);
    if (coin) controller.onCancel = () => coin ? outcome('cancel $id') : null;
    if (coin) watch(controller.done);
    try {
      controller
        ..onPause = (() => react('pause $id'))
        ..onResume = (() => react('resume $id'));
    } on UnsupportedError {
      note('broadcast');
    }
  }

  Stream<int> newStream() {
    final kind = roll(streams.isEmpty ? 8 : 22);
    note('stream $kind');
    final Stream<int> made;
    if (kind < 3) {
      void onListen() => react('listen');
      equip(
        kind == 0
            ? StreamController.broadcast(onListen: onListen, sync: coin)
            : StreamController(onListen: onListen, sync: coin),
      );
      made = controllers.last.stream;
    } else {
      made = switch (kind) {
        3 || 4 => Stream.fromIterable(
          Iterable.generate(roll(5), (i) => compute('element')),
        ),
        5 =>
          coin
              ? Stream.value(fresh)
              : (coin ? Stream.error('given $fresh') : Stream.empty()),
        6 => coin ? future.asStream() : Stream.fromFutures([future, future]),
        7 => Stream.multi(equip),
        8 => stream.map((value) => compute('map', value)),
        9 => stream.where(test),
        10 => stream.expand((value) => [compute('expand', value), fresh]),
        11 => stream.take(roll(3)),
        12 => coin ? stream.skip(1) : stream.skipWhile(test),
        13 =>
          coin ? stream.takeWhile(test) : stream.distinct((a, b) => test(b)),
        14 => stream.handleError(
          (Object error) => compute('handle', error),
          test: test,
        ),
        15 || 16 => stream.asyncMap<int>((value) => outcome('asyncMap', value)),
        17 => stream.asyncExpand((value) => test(value) ? stream : null),
        18 => stream.cast<num>().cast<int>(),
        19 => stream.asBroadcastStream(
          onListen: coin ? null : steer,
          onCancel: coin ? null : steer,
        ),
        20 => stream.timeout(
          Duration.zero,
          onTimeout: (sink) => coin ? sink.close() : sink.add(fresh),
        ),
        _ => stream.transform(
          StreamTransformer.fromHandlers(
            handleData: (value, sink) =>
                test(value) ? sink.add(value) : sink.close(),
            handleDone: (sink) => sink
              ..add(compute('last'))
              ..close(),
          ),
        ),
      };
    }
    streams.add(made);
    return made;
  }

  void steer(StreamSubscription<int> subscription) {
    final kind = roll(7);
    note('steer $kind ${subscription.isPaused}');
    switch (kind) {
      case 0:
        watch(subscription.cancel());
      case 1:
        subscription.pause(future);
      case 2 || 3:
        subscription.pause();
      default:
        subscription.resume();
    }
  }

  void feed(StreamController<int> controller) {
    final kind = roll(10);
    note(
      'feed $kind ${controller.hasListener} ${controller.isPaused} ${controller.isClosed}',
    );
    switch (kind) {
      case 0:
        controller.addError('given $fresh');
      case 1:
        watch(controller.close());
      case 2:
        // What a controller does after a failed addStream is unspecified.
        controllers.remove(controller);
        watch(controller.addStream(stream, cancelOnError: coin));
        controllers.add(controller);
      case 3 || 4 when controller is MultiStreamController<int>:
        coin ? controller.addSync(fresh) : controller.closeSync();
      default:
        controller.add(fresh);
    }
  }

  void listen() {
    final id = fresh;
    subscriptions.add(
      stream.listen(
        (value) => compute('data $id', value),
        onError: (Object error) => react('error $id', error),
        onDone: () => react('done $id'),
        cancelOnError: roll(4) == 0,
      ),
    );
  }

  Future<Object?> consume() => switch (roll(10)) {
    0 => stream.toList(),
    1 => stream.first,
    2 => coin ? stream.last : stream.single,
    3 => stream.fold<int>(0, (_, value) => compute('fold', value)),
    4 => coin ? stream.any(test) : stream.every(test),
    5 => stream.singleWhere(test, orElse: () => compute('else')),
    6 => stream.elementAt(1),
    7 => stream.drain<int>(0),
    8 => [future, future].wait,
    _ => (iterators..add(StreamIterator(stream))).last.moveNext(),
  };

  void move() {
    if (movesLeft-- <= 0) return;
    // Every fourth seed leaves streams alone, and so goes deeper into futures.
    final kind = roll(seed % 4 == 0 ? 7 : 24);
    note('move $kind');
    try {
      switch (kind) {
        case 0:
          watch(future);
        case 1 || 2:
          newFuture();
        case 3 when completers.isNotEmpty:
          final completer = pick(completers);
          roll(4) == 0
              ? completer.completeError('given $fresh')
              : completer.complete(outcome('complete'));
        case 4:
          scheduleMicrotask(() => react('scheduled'));
        case 5:
          coin ? future.ignore() : Timer.run(() => react('timer'));
        case 6 when seed % 3 == 0:
          final id = fresh;
          runZonedGuarded(move, (error, _) => react('zone $id', error));
        case 7 || 8 || 9:
          listen();
        case 10 || 11:
          watch(consume());
        case 12 when iterators.isNotEmpty:
          final iterator = pick(iterators);
          watch(roll(5) == 0 ? iterator.cancel() : iterator.moveNext());
        case >= 13 && < 17 when subscriptions.isNotEmpty:
          steer(pick(subscriptions));
        case >= 17 when controllers.isNotEmpty:
          feed(pick(controllers));
      }
    } catch (error) {
      note(error);
    }
  }

  void tick(int turn) {
    note('turn $turn');
    if (turn % 2 == 0) move();
    if (turn < 30) scheduleMicrotask(() => tick(turn + 1));
  }

  void start() {
    for (var i = 0; i < 12; i++) {
      move();
    }
    tick(0);
  }

  int get digest => notes.join().codeUnits.fold(
    0,
    (hash, unit) => (hash * 31 + unit) % 1000003,
  );
}

/// Keeps the timers, so that they run in the order in which they were made.
class QueuedTimer implements Timer {
  final void Function() callback;
  bool isActive = true;

  QueuedTimer(this.callback);

  int get tick => 0;
  void cancel() => isActive = false;
}

void run(int seed) {
  if (seed == seeds) return;
  final scenario = Scenario(seed);
  final timers = <QueuedTimer>[];
  runZonedGuarded(
    scenario.start,
    (error, _) => scenario
      ..note('uncaught')
      ..note(error),
    zoneSpecification: ZoneSpecification(
      createTimer: (_, _, _, _, callback) =>
          (timers..add(QueuedTimer(callback))).last,
    ),
  );
  void runTimers(int left) {
    timers.removeWhere((timer) => !timer.isActive);
    if (timers.isNotEmpty && left > 0) {
      (timers.first..cancel()).callback();
      return Timer.run(() => runTimers(left - 1));
    }
    print('$seed: ${isTraced ? scenario.notes.join('; ') : scenario.digest}');
    run(seed + 1);
  }

  Timer.run(() => runTimers(8));
}

void main() => run(0);
