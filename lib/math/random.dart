/// A source of random values.
abstract interface class Random {
  /// The same [seed] gives the same values.
  factory Random([int? seed]) =>
      seed == null ? const _HostRandom() : _SeededRandom(seed);

  /// A source that is fit for cryptography.
  factory Random.secure() => const _SecureRandom();

  /// From zero up to [max], which is from 1 to 2^32.
  int nextInt(int max);

  /// From zero up to one.
  double nextDouble();

  bool nextBool();
}

final class _HostRandom implements Random {
  const _HostRandom();

  int nextInt(int max) =>
      _trust<int>(_floor(_randomFraction() * _checkRange(max, 1, _twoTo32)));

  double nextDouble() => _randomFraction();
  bool nextBool() => _randomFraction() < 0.5;
}

/// A source that is built on unsigned 32-bit words.
abstract class _WordRandom implements Random {
  const _WordRandom();

  int _nextWord();

  int nextInt(int max) {
    // The words past the last whole multiple of `max` would favour low values.
    final limit = _twoTo32 - _twoTo32 % _checkRange(max, 1, _twoTo32);
    while (true) {
      final word = _nextWord();
      if (word < limit) return word % max;
    }
  }

  /// It has 53 random bits, which is all that a `double` holds.
  double nextDouble() =>
      (_nextWord() + (_nextWord() >>> 11) / 0x200000) / _twoTo32;

  bool nextBool() => _nextWord().isOdd;
}

final class _SecureRandom extends _WordRandom {
  const _SecureRandom();

  int _nextWord() => _secureWord();
}

/// Chris Doty-Humphrey's "small fast counting" generator, sfc32.
final class _SeededRandom extends _WordRandom {
  int _a = 0;
  int _b;
  int _c;
  int _counter = 1;

  _SeededRandom(int seed)
    : _b = _toInt32(seed),
      _c = _toInt32(_floor(seed / _twoTo32)) {
    // Until then, seeds that are alike give values that are alike.
    const warmUp = 12;
    for (var i = 0; i < warmUp; i++) {
      _nextWord();
    }
  }

  int _nextWord() {
    final word = _toInt32(_a + _b + _counter);
    _counter = _toInt32(_counter + 1);
    _a = _toInt32(_b ^ _b >>> 9);
    _b = _toInt32(_c + (_c << 3));
    _c = _toInt32((_c << 21 | _c >>> 11) + word);
    return word >>> 0;
  }
}

/// The Fisher-Yates shuffle, from the end of the list.
void _shuffle<E>(List<E> list, Random? random) {
  final source = random ?? const _HostRandom();
  for (var last = list.length - 1; last > 0; last--) {
    final chosen = source.nextInt(last + 1);
    final displaced = list[last];
    list[last] = list[chosen];
    list[chosen] = displaced;
  }
}

@pragma('reifold:intrinsic', 'random.fraction')
external double _randomFraction();
@pragma('reifold:intrinsic', 'random.secureWord')
external int _secureWord();
