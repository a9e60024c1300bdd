// A large constant modulus is taken by division. It must agree with a modulus that is not known.
@pragma('reifold:never-inline')
num plain(num x, List<num> moduli, int index) => x % moduli[index];

@pragma('reifold:never-inline')
List<num> byConstants(num x) => [x % 65536, x % 1000000007, x % 4294967296];

void main() {
  final moduli = <num>[65536, 1000000007, 4294967296];
  final values = <num>[0, -0.0, 2147483647, 2147483648, 1e300, double.infinity, double.nan];
  for (final modulus in moduli) {
    for (var multiple = modulus * 3; multiple < 1e17; multiple *= 2) {
      values.addAll([multiple - 1, multiple - 0.5, multiple * (1 - 1.1102230246251565e-16), multiple, -multiple - 1]);
    }
  }
  values.addAll([9007199254740991, 9007199254740992]);
  var wrong = 0;
  for (final x in values) {
    for (final (index, rest) in byConstants(x).indexed) {
      if ('$rest' != '${plain(x, moduli, index)}') wrong++;
    }
  }
  print(wrong);
  print(byConstants(9007199254740991));
}
