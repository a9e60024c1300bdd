// Arithmetic, rounding, comparison and formatting of web numbers.

final samples = <num>[
  0,
  -0.0,
  1,
  -1,
  7,
  -7,
  0.4,
  -0.4,
  2.5,
  -2.5,
  2147483648,
  -2147483648,
  -4294967301,
  1e21,
  double.infinity,
  double.negativeInfinity,
  double.nan,
];

void main() {
  for (final a in samples) {
    print('-- $a');
    print([
      a.isNaN,
      a.isNegative,
      a.isInfinite,
      a.isFinite,
      a.abs(),
      a.sign,
      -a,
      a.toDouble(),
    ]);
    print([
      a.roundToDouble(),
      a.floorToDouble(),
      a.ceilToDouble(),
      a.truncateToDouble(),
    ]);
    show(
      'whole',
      () => [a.round(), a.floor(), a.ceil(), a.truncate(), a.toInt()],
    );
    print([
      a.toStringAsFixed(0),
      a.toStringAsFixed(2),
      a.toStringAsExponential(),
      a.toStringAsExponential(1),
      a.toStringAsPrecision(3),
    ]);
    print([for (final b in samples) a % b]);
    print([for (final b in samples) a.remainder(b)]);
    print([
      for (final b in samples)
        if ((a / b).isFinite) a ~/ b,
    ]);
    print([for (final b in samples) a.compareTo(b)]);
    print([
      a + 1,
      a - 1,
      a * 2,
      a / 2,
      a < 1,
      a <= 1,
      a > 1,
      a >= 1,
      a == 1,
      a % 3,
      a % -3,
    ]);
    print([a.clamp(-1, 1), a.clamp(0, 0), a.clamp(-0.0, double.infinity)]);
    show('by zero', () => a ~/ 0);
    show('by two', () => a ~/ 2);
  }
  final one = samples[2];
  show('one.clamp(2, 1)', () => one.clamp(2, 1));
  show('one.toStringAsFixed(21)', () => one.toStringAsFixed(21));
  show('one.toStringAsFixed(-1)', () => one.toStringAsFixed(-1));
  show('one.toStringAsExponential(21)', () => one.toStringAsExponential(21));
  show('one.toStringAsPrecision(0)', () => one.toStringAsPrecision(0));
  show('one.toStringAsPrecision(22)', () => one.toStringAsPrecision(22));
  print(samples[0].hashCode == samples[1].hashCode);
  print([double.minPositive, double.maxFinite]);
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
