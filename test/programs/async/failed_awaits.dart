// An error keeps its first trace through any number of `await`s.
Future<void> fail(Object error, int depth) async {
  await null;
  if (depth == 0) throw error;
  try {
    await fail(error, depth - 1);
  } catch (_, trace) {
    traces.add(trace);
    rethrow;
  }
}

final traces = Set<StackTrace>.identity();

Future<void> main() async {
  for (final error in [StateError('deep'), 'text', 7]) {
    traces.clear();
    try {
      await fail(error, 3);
    } catch (caught, trace) {
      traces.add(trace);
      if (caught is Error) traces.add(caught.stackTrace!);
      print('$caught ${traces.length} ${'$trace'.isNotEmpty}');
    }
  }

  try {
    await Future<void>.error(StateError('given'), StackTrace.fromString('here'));
  } on StateError catch (error, trace) {
    print('$trace ${error.stackTrace}');
  }
}
