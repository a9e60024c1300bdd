// The methods of Stream, its transformers, and the converters that are some.
import 'dart:async';
import 'dart:convert';

Future<void> show(String name, Future<Object?> Function() start) async {
  try {
    print('$name ${await start()}');
  } on TypeError {
    print('$name TypeError');
  } on FormatException {
    print('$name FormatException');
  } on ArgumentError catch (error) {
    print('$name ArgumentError ${error.name}');
  } catch (error) {
    print('$name threw $error');
  }
}

Stream<int> get numbers => Stream.fromIterable([1, 2, 2, 3]);
Stream<int> get none => const Stream.empty();

class Doubling implements EventSink<int> {
  final EventSink<String> output;

  Doubling(this.output);

  void add(int value) => output.add('$value$value');
  void addError(Object error, [StackTrace? trace]) => output.add('error');
  void close() => output.close();
}

Future<void> consumers() async {
  for (final make in [() => numbers, () => none]) {
    await show('length', () => make().length);
    await show('isEmpty', () => make().isEmpty);
    await show('first', () => make().first);
    await show('last', () => make().last);
    await show('single', () => make().single);
    await show('toSet', () => make().toSet());
    await show('join', () => make().join('-'));
    await show('reduce', () => make().reduce((a, b) => a + b));
    await show('contains', () => make().contains(3));
    await show('every', () => make().every((n) => n < 3));
    await show('firstWhere', () => make().firstWhere((n) => n > 1));
    await show(
      'lastWhere',
      () => make().lastWhere((n) => n < 3, orElse: () => 0),
    );
    await show('singleWhere', () => make().singleWhere((n) => n == 2));
    await show('elementAt', () => make().elementAt(3));
  }
  await show('drain', () => numbers.drain<int>());
  await show('asFuture', () => none.listen(null).asFuture<int>());
  await show('skip', () => numbers.skip(-1).length);
  await show('pipe', () {
    final controller = StreamController<int>();
    numbers.pipe(controller.sink);
    return controller.stream.toList();
  });
}

Future<void> transformers() async {
  await show('distinct', () => StreamView(numbers).distinct().toList());
  await show(
    'cast',
    () => numbers
        .cast<String>()
        .handleError((e) => print(e is TypeError))
        .toList(),
  );
  await show(
    'events',
    () => Stream.eventTransformed(
      numbers.map((n) => n == 2 ? throw n : n),
      Doubling.new,
    ).toList(),
  );
  final same = StreamTransformer<int, int>(
    (stream, cancelOnError) => stream.listen(null),
  );
  await show('subscribe', () => numbers.transform(same).toList());
  await show('cast', () => same.cast<num, Object>().bind(numbers).toList());
  await show(
    'bind',
    () => numbers
        .transform(StreamTransformer.fromBind((s) => s.skip(3)))
        .toList(),
  );
  await show(
    'handlers',
    () => numbers
        .transform(StreamTransformer<int, String>.fromHandlers())
        .toList(),
  );
  const brief = Duration(milliseconds: 1);
  await show(
    'periodic',
    () => Stream.periodic(brief, (n) => n * n).take(4).toList(),
  );
  await show('periodic', () => Stream<int>.periodic(brief).first);
  await show(
    'timeout',
    () => StreamController<int>().stream.timeout(brief).first,
  );
  print([
    none.isBroadcast,
    none.map((n) => n).isBroadcast,
    numbers.asyncMap((n) => n).isBroadcast,
  ]);
}

Future<void> controllers() async {
  final single = StreamController<num>(sync: true);
  print([
    single.stream == single.stream,
    single is SynchronousStreamController,
  ]);
  print([
    single.sink is StreamController,
    StreamController<int>() is SynchronousStreamController,
  ]);
  single.stream.listen(null);
  await show('again', () => single.stream.length);
  await show('closed', () async => (single..close()).add(1));
  final StreamController<num> narrow = StreamController<int>();
  await show('covariant', () async => narrow.add(0.5));
  final broadcast = StreamController<int>.broadcast(sync: true);
  await show('pause', () async => broadcast.onPause);
  broadcast.stream.listen((n) => show('firing', () async => broadcast.add(n)));
  broadcast.add(1);
  await broadcast.close();
  await show('closed', () async => broadcast.add(2));
  final iterator = StreamIterator(numbers);
  await show('current', () async => iterator.current);
  await show('eager', () => (iterator..moveNext()).moveNext());
}

Future<void> converters() async {
  Stream<List<int>> bytesOf(String text) =>
      Stream.fromIterable(utf8.encode(text).map((byte) => [byte]));
  await show('decodeStream', () => utf8.decodeStream(bytesOf('aé😀')));
  await show('decodeStream', () => ascii.decodeStream(bytesOf('é')));
  await show(
    'lines',
    () => bytesOf(
      'a\r\n\nb',
    ).transform(utf8.decoder).transform(const LineSplitter()).toList(),
  );
  await show(
    'json',
    () => bytesOf('["é"]').transform(json.fuse(utf8).decoder).toList(),
  );
  await show('json', () => json.encoder.bind(Stream.value({'a': 1})).join());
  await show(
    'base64',
    () => base64.decoder
        .bind(base64.encoder.bind(bytesOf('abcd')))
        .expand((bytes) => bytes)
        .toList(),
  );
  await show(
    'cast',
    () => htmlEscape.cast<Object, Object>().bind(Stream.value('<')).toList(),
  );
  await show('error', () => utf8.encoder.bind(Stream.error('passed')).toList());
}

Future<void> main() async {
  await consumers();
  await transformers();
  await controllers();
  await converters();
}
