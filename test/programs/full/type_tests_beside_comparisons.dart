// One type test may stand on each side of a comparison, and `<` after a type may be one.
void main() {
  dynamic a = 1;
  var b = 2;
  print([a as int > 2, a as int >= 1, a as int <= 2, a as int < 2, a as int < b]);
  print([a < 2 as bool, a <= 2 is! bool, a as int > 2 as bool]);
  print(a < 2 is bool ? 'yes' : 'no');
  print(a < 2 as bool? ?? false);
  print(a as int > 0 == a as int > 0);
  print([a] is List<dynamic> == true);
  a < b as bool;
}
