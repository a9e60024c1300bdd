import 'dart:math';

void main() {
  for (final seed in [
    0,
    1,
    42,
    -1,
    -2,
    0xffffffff,
    0x100000000,
    1700000000123,
    -1700000000123,
    9007199254740991,
    1e19.toInt(),
    1e30.toInt(),
    -1e30.toInt(),
    1e300.toInt(),
  ]) {
    final random = Random(seed);
    print([
      for (final max in [
        1,
        2,
        6,
        1000,
        1 << 20,
        0x80000001,
        0xffffffff,
        0x100000000,
      ])
        random.nextInt(max),
      random.nextDouble(),
      for (var i = 0; i < 4; i++) random.nextBool(),
    ]);
  }
  final random = Random(7);
  var digest = 0;
  for (var i = 1; i < 20000; i++) {
    digest = (digest * 31 + random.nextInt(i * 214749)) % 1000000007;
  }
  print(digest);
  print([for (var i = 0; i < 10; i++) i]..shuffle(Random(3)));
  for (final max in [0, -1, 0x100000001]) {
    try {
      random.nextInt(max);
    } on RangeError {
      print('RangeError');
    }
  }
}
