// Every member of BigInt and of Duration.
import 'support/show.dart';

BigInt big(String text) => BigInt.parse(text);

void main() {
  final values = [
    '0',
    '1',
    '-1',
    '6',
    '-255',
    '-9007199254740993',
    '123456789012345678901234567890',
  ].map(big);
  for (final a in values) {
    print([
      a,
      -a,
      ~a,
      a.abs(),
      a.sign,
      a.bitLength,
      a.isEven,
      a.isOdd,
      a.isNegative,
      a.isValidInt,
      a.toDouble(),
      a.toRadixString(36),
      a << 70,
      a >> 3,
      a >> 200,
      a.pow(3),
      a.pow(0),
      a.toSigned(8),
      a.toUnsigned(8),
      a.toUnsigned(0),
      a.hashCode == (a + BigInt.zero).hashCode,
    ]);
    for (final b in values) {
      print([
        a + b,
        a - b,
        a * b,
        a / b,
        a & b,
        a | b,
        a ^ b,
        a < b,
        a <= b,
        a > b,
        a >= b,
        a == b,
        a.compareTo(b).sign,
        a.gcd(b),
      ]);
      show('divide', () => [a ~/ b, a % b, a.remainder(b)]);
      show(
        'modPow',
        () => [a.modPow(big('65537'), b), a.modPow(BigInt.zero, b)],
      );
      show('modInverse', () => a.modInverse(b));
    }
  }
  for (final text in [
    '',
    ' +12 ',
    '-0',
    '0x1F',
    '-0XfF',
    '0x',
    '1e3',
    '1.0',
    '- 1',
    'zz',
    '0' * 30 + '7',
    '9' * 45,
  ]) {
    print([
      for (final radix in [null, 2, 10, 16, 36])
        BigInt.tryParse(text, radix: radix),
    ]);
  }
  showEach('edge', [
    () => [BigInt.from(-2.9), BigInt.from(1e30), BigInt.from(-0.0), BigInt.two],
    () => [big('-123456789012').toInt(), big('9' * 400).toDouble()],
    () => BigInt.from(double.nan),
    () => BigInt.parse('x'),
    () => BigInt.parse('1', radix: 37),
    () => BigInt.one.toRadixString(1),
    () => BigInt.one << -1,
    () => BigInt.one >> -1,
    () => BigInt.one.pow(-1),
    () => BigInt.one.modPow(-BigInt.one, BigInt.two),
    () => {big('1' * 30): 'found'}[big('1' * 30)],
  ]);

  const long = Duration(
    days: 1,
    hours: 2,
    minutes: 3,
    seconds: 4,
    milliseconds: 5,
    microseconds: 6,
  );
  for (final d in [
    long,
    -long,
    Duration.zero,
    -Duration.zero,
    const Duration(microseconds: -1),
  ]) {
    print([
      d,
      d.inDays,
      d.inHours,
      d.inMinutes,
      d.inSeconds,
      d.inMilliseconds,
      d.inMicroseconds,
      d.isNegative,
      d.abs(),
      d + long,
      d - long,
      d * 1.5,
      d ~/ 7,
      d < long,
      d <= long,
      d > -long,
      d >= long,
      d == long,
      d.compareTo(Duration.zero),
    ]);
  }
  show('by zero', () => long ~/ 0);
  print(identical(const Duration(minutes: 60), const Duration(hours: 1)));
  print(identical(const Duration(), Duration.zero));
  print(Stopwatch().elapsed);
}
