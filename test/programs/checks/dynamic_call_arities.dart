// Dynamic calls check each argument, whatever their number.
void attempt(Object? Function() call) {
  try {
    print(call());
  } on TypeError {
    print('TypeError');
  } on NoSuchMethodError {
    print('NoSuchMethodError');
  }
}

List<T> wrap<T extends num>(T value) => [value];

void main() {
  final List<int> Function(int) instance = wrap;
  final functions = <dynamic>[
    () => 'none',
    (int a, [int b = 7, (int, int)? c]) => '$a $b $c',
    (int a, {String b = 'named'}) => '$a $b',
    (int a, {required int b}) => '$a $b',
    (int a, int b, (num, num) c, int d, [int e = 5]) => '$a $b $c $d $e',
    wrap,
    instance,
  ];
  for (final f in functions) {
    attempt(() => f());
    attempt(() => f(1));
    attempt(() => f('a'));
    attempt(() => f(1, 2));
    attempt(() => f(1, null));
    attempt(() => f(1, 2, (3, 4)));
    attempt(() => f(1, 2, (3, 'b')));
    attempt(() => f(1, 2, (3, 4), 4));
    attempt(() => f(1, 2, (3, 4), 0.5));
    attempt(() => f(1, 2, (3, 4), 4, 6));
  }
}
