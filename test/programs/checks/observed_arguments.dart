// Each class has its argument observed in exactly one way, and must keep it for that alone.
class ByTest<Kept, Lost> {}

class ByCast<T> {}

class ByCatch<T> {}

class ByRuntimeType<T> {}

class ByToString<T> {}

class ByDynamicCall<T> {}

class Base<T> {}

class BySupertype<Lost, Kept> extends Base<List<Kept>> {}

class ByClosure<T> {
  Object make() => (T value) => value;
}

class ByTearOff<T> {
  T? method() => null;
}

class ByList<T> {
  Object make() => <T>[];
}

class ByLiteral<T> {
  Type get argument => T;
}

class ByGenericMethod<T> {
  bool ask(bool Function<S>() question) => question<T>();
}

class Nested<T> {}

@pragma('reifold:never-inline')
Object? hide(Object? value) => value;

void accept(ByDynamicCall<int> value) {}

bool fails(void Function() action) {
  try {
    action();
    return false;
  } on TypeError {
    return true;
  }
}

void main() {
  print([for (final o in [ByTest<int, int>(), ByTest<String, int>()]) hide(o) is ByTest<num, Object?>]);
  print([for (final o in [ByCast<int>(), ByCast<String>()]) fails(() => hide(o) as ByCast<int>)]);
  for (final o in [ByCatch<int>(), ByCatch<String>()]) {
    try {
      throw o;
    } on ByCatch<int> {
      print('caught as int');
    } catch (_) {
      print('caught otherwise');
    }
  }
  print([for (final o in [ByRuntimeType<int>(), ByRuntimeType<Nested<bool>>()]) hide(o).runtimeType]);
  print([ByToString<int>(), ByToString<String?>()]);
  print([for (final o in [ByDynamicCall<int>(), ByDynamicCall<bool>()]) fails(() => (hide(accept) as dynamic)(o))]);
  print([for (final o in [BySupertype<int, int>(), BySupertype<int, bool>()]) hide(o) is Base<Iterable<int>>]);
  print([for (final o in [ByClosure<int>(), ByClosure<bool>()]) o.make() is int Function(int)]);
  print([for (final o in [ByTearOff<int>(), ByTearOff<bool>()]) hide(o.method) is int? Function()]);
  print([for (final o in [ByList<int>(), ByList<bool>()]) o.make() is List<int>]);
  print([for (final o in [ByLiteral<int>(), ByLiteral<Nested<int>>()]) o.argument]);
  print([for (final o in [ByGenericMethod<int>(), ByGenericMethod<bool>()]) o.ask(<S>() => 1 is S)]);
  print([for (final o in [const <int>[], const <bool>[]]) hide(o) is List<int>]);
}
