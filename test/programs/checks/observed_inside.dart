// Values that are looked at only inside a record, or by a dynamic call, keep their types.
class P {}

class Q<T> {}

class R extends Q<int> {}

class S {}

class U<T> {}

class V extends P {}

class W {}

class X<T> {}

enum Col { a }

@pragma('reifold:never-inline')
bool test<T>(Object? o) => o is T;
@pragma('reifold:never-inline')
Object id(Object o) => o;

class N {
  noSuchMethod(Invocation i) =>
      '${i.typeArguments} ${i.positionalArguments.map((e) => e.runtimeType).toList()} ${i.namedArguments.values.map((e) => e.runtimeType).toList()}';
}

abstract class I {
  String g<T>(T x, {Object? y});
}

class J extends N implements I {}

class Y<T> {}

class Z<T> {}

class G<T> {}

class H {}

Iterable<Object> gen<T>() sync* {
  yield G<T>();
  yield* <T>[].cast<Object>();
  try {
    throw Z<T>();
  } on Z<String> {
    yield 1;
  } on Z<int> {
    yield 2;
  }
}

void main() {
  print(id((P(), x: (R(), <int>[1], (int a) => a))).runtimeType);
  for (final o in [
    (S(), 1),
    (1, S()),
    ((V(), U<int>()), 1),
    ((V(), U<String>()), 1),
  ]) {
    print([
      test<(S, int)>(o),
      test<((P, U<int>), Object)>(o),
      test<Record>(o),
      o is (Object, int),
      test<(Object, Object)?>(o),
    ]);
  }
  dynamic f = ((W, X<num>) r) => 'ok';
  print(f((W(), X<int>())));
  try {
    f((W(), X<String>()));
  } on TypeError {
    print('te');
  }
  print(
    Function.apply(
      (Y<num> a, {List<(H,)>? b}) => 'ap',
      [Y<int>()],
      {
        #b: [(H(),)],
      },
    ),
  );
  try {
    Function.apply((Y<num> a) => 'ap', [Y<String>()]);
  } on TypeError {
    print('te');
  }
  print(Function.apply(<T extends num>() => T, []));
  dynamic g = <T extends Comparable<T>, S extends List<T>>() => '$S';
  try {
    print(g());
  } on TypeError {
    print('te');
  }
  print((N() as dynamic).foo<int>(Y<bool>(), a: Col.a));
  print(J().g<num>(1, y: <String>[]));
  print(gen<int>().map((e) => e is G<int> ? 'g' : e).toList());
  print(gen<String>() is Iterable<int>);
  print(const (Col.a, [1.5]).runtimeType);
  final List<(num, Object)> rs = <(int, H)>[];
  rs.add((1, H()));
  try {
    rs.add((1.5, H()));
  } on TypeError {
    print('te');
  }
  print(test<Function>(main));
  print(test<Object>(() {}));
  print(test<Type>(int));
  print(test<Enum>(Col.a));
}
