// sort is stable at any length.

void main() {
  var seed = 7;
  int next(int bound) => (seed = seed * 75 % 65537) % bound;

  for (final length in [0, 1, 2, 9, 33, 34, 35, 60, 200, 1500]) {
    for (final distinct in [1, 2, 3, 5, 40, 5000]) {
      final keys = [for (var i = 0; i < length; i++) next(distinct)];
      final order = List.generate(length, (i) => i);
      order.sort((a, b) => keys[a] - keys[b]);
      final digest = order.fold(0, (digest, i) => (digest * 31 + i) % 1000003);
      print('$length of $distinct: $digest');
    }
  }

  print(['pear', 'Fig', 'apple', '']..sort());
  print([2.5, double.nan, 0, -0.0, -1]..sort());
  print([3, 1, 2]..sort(Comparable.compare));
  final Comparator<String> byLength = (a, b) => a.length - b.length;
  print(['ccc', 'a', 'bb', 'b']..sort(byLength));
  show('[Object(), Object()]..sort()', () => [Object(), Object()]..sort());
  show('[null, 1]..sort()', () => [null, 1]..sort());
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
