String typeOf<T>(T value) => '$T';
T id<T>(T value) => value;

T traced<T>(T value) {
  print('evaluated $value');
  return value;
}

class Doubler {
  int call(int x) => x * 2;
}

enum Color {
  red,
  green.named(shade: 2);

  const Color() : shade = 1;
  const Color.named({required this.shade});
  factory Color.parse(String name) => values.byName(name);

  final int shade;
  static Color get favorite => .green;
  Color get next => values[(index + 1) % values.length];
}

class Box<T> {
  final T _value;
  const Box({required this._value});
  const Box.of(T value) : _value = value;
  static Box<List<E>> listing<E>(E element) => .of([element]);
  @override
  String toString() => 'Box<$T>($_value)';
}

mixin Named {
  String get name => 'named';
}

class Base {}

class Left extends Base with Named {}

class Right with Named {}

void records() {
  dynamic three = 3;
  (num, double, int Function(int), int Function(int), {List<num> list}) converted = (
    list: [],
    three,
    3,
    id,
    Doubler(),
  );
  print([converted.$3.runtimeType, converted.$4(2), converted.list.runtimeType]);
  final isNever = three == 0;
  print(typeOf(isNever ? (1, a: 'x') : (2.5, a: null)));
  print(typeOf(isNever ? (1,) : (1, 2)));
  (B, A) swap<A, B>((A, B) pair) => (pair.$2, pair.$1);
  print(typeOf(swap((1, 'a'))));
  print((b: traced(1), traced(2), a: traced(3)));
  const constant = (1, list: [2]);
  print(constant == const (1, list: [2]));
  (int, {int Function(int) f})? maybe = isNever ? null : (1, f: (x) => x + 1);
  print(maybe?.f(maybe.$1));
}

void generators() {
  print((() sync* {}).runtimeType);
  final mixed = () sync* {
    yield 1;
    yield* [2.5];
  };
  print([mixed.runtimeType, mixed().toList()]);
  Iterable<num> Function() wider = () sync* {
    yield 1;
  };
  print(wider.runtimeType);
  print(typeOf([1].expand((x) sync* {
    yield '$x';
  })));
  Iterable<int>? checked(dynamic source) sync* {
    yield* source;
  }

  try {
    checked(<num>[1])!.toList();
  } on TypeError {
    print('not an Iterable<int>');
  }
}

void nullAwareElements(int? some, String? none) {
  print([typeOf([?some]), typeOf({?none}), typeOf({?some: ?none}), typeOf([?null])]);
  print([0, ?some, ?none, if (some != null) ?none, for (final x in [some, null]) ?x]);
  print({?none: traced(1), traced('key'): ?none, ?some: some.isEven});
  try {
    print(<int, int>{'key' as dynamic: ?traced(null)});
  } on TypeError {
    print('the key is cast first');
  }
  const int? absent = null;
  print(const [?absent, ?1]);
  print(const {?absent: 1, 2: ?absent, ?3: ?4});
}

void shorthands() {
  Color color = .red;
  print([color == .red, color != .favorite, color == .parse('green').next]);
  List<Color?> colors = [.green, null, color.shade > 1 ? .red : .green];
  final chosen = colors[1] ?? .red;
  print(chosen);
  Box<num> box = .new(value: 1);
  print([box, box = const .of(2), identical(box, const Box<num>.of(2))]);
  Box<List<String>> nested = .listing('a');
  int parsed = .tryParse('-3')!.abs();
  print([nested, parsed]);
  print(<int>[?.tryParse('1'), ?.tryParse('one')]);
}

void wildcards(int _, [String _ = '']) {
  var _ = traced(1), _ = traced(2);
  for (final _ in [1]) print((<_, _>(_, _) => 3)(1, 2));
  try {
    throw 0;
  } catch (_, _) {
    print('caught');
  }
}

void main() {
  records();
  generators();
  nullAwareElements(1, null);
  shorthands();
  wildcards(0);
  print([#a.b, #[]=, #a == const Symbol('a'), typeOf([Left(), Right()])]);
}
