// Bit operations give unsigned 32-bit results; the rest of int is exact.

void main() {
  final samples = [
    0,
    5,
    -5,
    2147483647,
    2147483648,
    4294967295,
    6442450949,
    -4294967301,
    -2147483649,
    9007199254740991,
  ];
  for (final a in samples) {
    print('-- $a');
    print([
      ~a,
      a.isEven,
      a.isOdd,
      a.bitLength,
      a.toRadixString(16),
      a.toRadixString(36),
    ]);
    print([
      for (final b in samples) [a & b, a | b, a ^ b],
    ]);
    print([
      for (final count in [0, 1, 31, 32, 70])
        [a << count, a >> count, a >>> count],
    ]);
    print([a << 3, a >> 3, a >>> 3, a >> 32, a & 255]);
    print([
      for (final width in [1, 8, 31, 32, 33])
        [a.toSigned(width), a.toUnsigned(width)],
    ]);
    print([
      for (final b in [0, 1, 10, -15, 4294967296]) a.gcd(b),
    ]);
    print([
      a.modPow(0, 1),
      a.modPow(3, 1),
      a.modPow(13, 1009),
      a.modPow(12345, 1000000007),
    ]);
    for (final modulus in [1, 7, 10, 1000000007]) {
      show('inverse modulo $modulus', () => a.modInverse(modulus));
    }
  }
  final five = samples[1];
  show('five << -five', () => five << -five);
  show('five >> -five', () => five >> -five);
  show('five >>> -five', () => five >>> -five);
  show('five.toRadixString(1)', () => five.toRadixString(1));
  show('five.toRadixString(37)', () => five.toRadixString(37));
  show('five.modPow(-1, 3)', () => five.modPow(-1, 3));
  show('five.modPow(1, 0)', () => five.modPow(1, 0));
  show('five.modInverse(0)', () => five.modInverse(0));
  show(
    'five.modPow(1000001, 9007199254740881)',
    () => five.modPow(1000001, 9007199254740881),
  );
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
