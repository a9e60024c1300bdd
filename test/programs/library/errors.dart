// The fields of the error classes, the messages that they keep, and stack traces.
// dart2js leaves a thrown error's `stackTrace` null; that line is the VM's.

class Failure extends Error {}

void fields(ArgumentError error) {
  print([
    classOf(error),
    error.name,
    error.invalidValue,
    if (error is RangeError) ...[error.start, error.end],
    '$error'.contains('why'),
  ]);
}

int recurse(int depth) => recurse(depth + 1) + 1;

void main() {
  fields(ArgumentError());
  fields(ArgumentError('why', 'name'));
  fields(ArgumentError.value('text', 'name', 'why'));
  fields(ArgumentError.notNull('name'));
  fields(RangeError('why'));
  fields(RangeError.value(1.5, 'name', 'why'));
  fields(RangeError.range(5, 1, 2, 'name', 'why'));
  fields(RangeError.range(5, null, 2));
  fields(RangeError.index(5, [1, 2], 'name', 'why'));
  fields(IndexError(5, 'abc'));
  fields(IndexError.withLength(-1, 3, indexable: 'abc', message: 'why'));

  for (final n in [-1, 0, 2, 3]) {
    show(
      'RangeError.checkValueInInterval(n, 0, 2)',
      () => RangeError.checkValueInInterval(n, 0, 2),
    );
    show(
      'RangeError.checkValidIndex(n, [1, 2])',
      () => RangeError.checkValidIndex(n, [1, 2]),
    );
    show(
      'RangeError.checkValidRange(n, null, 2)',
      () => RangeError.checkValidRange(n, null, 2),
    );
    show(
      'RangeError.checkValidRange(1, n, 2)',
      () => RangeError.checkValidRange(1, n, 2),
    );
    show(
      'RangeError.checkNotNegative(n)',
      () => RangeError.checkNotNegative(n),
    );
    show('IndexError.check(n, 2)', () => IndexError.check(n, 2));
  }
  show('ArgumentError.checkNotNull(1)', () => ArgumentError.checkNotNull(1));
  show(
    'ArgumentError.checkNotNull<int>(null, name)',
    () => ArgumentError.checkNotNull<int>(null, 'name'),
  );

  for (final error in [
    ArgumentError('why'),
    ArgumentError.value(1, 'name', 'why'),
    RangeError('why'),
    RangeError.range(5, 1, 2, 'name'),
    StateError('why'),
    UnsupportedError('why'),
    UnimplementedError(),
    UnimplementedError('why'),
    AssertionError(),
    AssertionError('why'),
    ConcurrentModificationError(),
    OutOfMemoryError(),
    StackOverflowError(),
    Exception(),
    Exception('why'),
    FormatException(),
    FormatException('why', 'abc'),
    FormatException('why', 'abc', 1),
    FormatException('why', 'a\nbc\nd', 3),
    FormatException('why', 1, 3),
    IntegerDivisionByZeroException(),
    Failure(),
  ]) {
    print(
      '${error is Error} ${error is Exception} ${error is UnsupportedError} $error',
    );
  }
  print([
    StateError('a').message,
    UnsupportedError('b').message,
    AssertionError(3).message,
    ConcurrentModificationError(4).modifiedObject,
  ]);
  print([null, true, -0.0, 'a"\n', Failure()].map(Error.safeToString).toList());
  try {
    int.parse('abc');
  } on FormatException catch (error) {
    print('$error'.contains('abc'));
  }

  final failure = Failure();
  print(Failure().stackTrace);
  try {
    throw failure;
  } catch (error, trace) {
    print([failure.stackTrace != null, '$trace'.isNotEmpty]);
  }
  final given = StackTrace.fromString('given');
  try {
    Error.throwWithStackTrace('value', given);
  } catch (error, trace) {
    print([error, trace]);
  }
  print(['${StackTrace.empty}'.isEmpty, '${StackTrace.current}'.isNotEmpty]);
  try {
    recurse(0);
  } on StackOverflowError {
    print('overflow');
  }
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
