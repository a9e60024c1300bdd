/// Prints what [action] gives, or the class of what it throws.
void show(String label, Object? Function() action) {
  try {
    print('$label: ${action()}');
  } catch (error) {
    print('$label throws ${classOf(error)}');
  }
}

/// Shows each action, under [label] and its index.
void showEach(String label, List<Object? Function()> actions) {
  for (var i = 0; i < actions.length; i++) {
    show('$label $i', actions[i]);
  }
}

String classOf(Object error) {
  if (error is RangeError) return 'RangeError';
  if (error is ArgumentError) return 'ArgumentError';
  if (error is StateError) return 'StateError';
  if (error is IntegerDivisionByZeroException) return 'division by zero';
  if (error is UnsupportedError) return 'UnsupportedError';
  if (error is ConcurrentModificationError) return 'a concurrent modification';
  if (error is TypeError) return 'TypeError';
  if (error is NoSuchMethodError) return 'NoSuchMethodError';
  if (error is FormatException) return 'FormatException';
  return error is Exception ? 'Exception' : 'something else';
}

/// The same numbers everywhere, which a seeded `Random` does not promise.
class Dice {
  int _state = 1;

  int roll(int sides) => (_state = _state * 48271 % 2147483647) % sides;
}
