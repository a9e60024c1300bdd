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
      ((_nextWord() & 0x3ffffff) + (_nextWord() & 0x7ffffff) / 0x8000000) /
      0x4000000;

  bool nextBool() => _nextWord().isEven;
}

final class _SecureRandom extends _WordRandom {
  const _SecureRandom();

  int _nextWord() => _secureWord();
}

/// Marsaglia's multiply-with-carry generator. Its multiplier and its seeding
/// are Dart's, because programs' tests depend on the sequence.
final class _SeededRandom extends _WordRandom {
  /// The latest word is its low half, and the carry its high half.
  final _state = _Uint64(0, 0);

  _SeededRandom(int seed) {
    // A seed on the web may have more than 64 bits.
    do {
      final low = seed >>> 0;
      seed = (seed - low) ~/ _twoTo32;
      final high = seed >>> 0;
      seed = (seed - high) ~/ _twoTo32;
      final hash = _Uint64(low, high)..scramble();
      _state
        ..multiply(1037)
        ..low ^= hash.low
        ..high ^= hash.high;
    } while (seed > 0 || seed < -1);
    // A state of zero would never change.
    if (_state.low == 0 && _state.high == 0) _state.low = 0x5a17;
    const warmUp = 4;
    for (var i = 0; i < warmUp; i++) {
      _nextWord();
    }
  }

  int _nextWord() {
    _state.setProduct(_state.low, 0xffffda61, _state.high);
    return _state.low;
  }
}

/// An integer modulo 2^64, in two unsigned halves.
final class _Uint64 {
  int low;
  int high;

  _Uint64(this.low, this.high);

  /// Becomes `a * b + c`, each of which has 32 bits.
  void setProduct(int a, int b, int c) {
    low = (_multiply32(a, b) + c) >>> 0;
    // The product is inexact, but by far less than the rounding takes away.
    high = _roundHalfUp((a * b + c - low) / _twoTo32).toInt();
  }

  void multiply(int factor) {
    final upper = _multiply32(high, factor);
    setProduct(low, factor, 0);
    high = (high + upper) >>> 0;
  }

  void decrement() {
    if (low == 0) high = (high - 1) >>> 0;
    low = (low - 1) >>> 0;
  }

  void xorShift(int count) {
    low ^= low >>> count | high << 32 - count;
    high ^= high >>> count;
  }

  /// Thomas Wang's 64-bit hash.
  void scramble() => this
    ..multiply(0x1fffff)
    ..decrement()
    ..xorShift(24)
    ..multiply(265)
    ..xorShift(14)
    ..multiply(21)
    ..xorShift(28)
    ..multiply(0x80000001);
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
