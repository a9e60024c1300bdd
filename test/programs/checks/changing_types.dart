// Types that look alike and differ: by iteration, by level, by object and by call.
class Box<T> {}

@pragma('reifold:never-inline')
void show(Object o) => print(o.runtimeType);

class Base<X> {
  Object make() => Box<X>();
}

class Foo<T> extends Base<List<T>> {
  Object own() => Box<T>();

  @pragma('reifold:never-inline')
  void both(Base<Object> other) {
    show(make());
    show(other.make());
    show(own());
  }

  void Function<S>() get later => <S>() => show(Box<Map<T, S>>());
}

void deeper<T>(int n) {
  if (n == 0) return;
  show(Box<T>());
  deeper<List<T>>(n - 1);
}

void swapped<A, B>(int n) {
  if (n == 0) return;
  show(Box<A>());
  swapped<B, A>(n - 1);
}

@pragma('reifold:never-inline')
void each(List<Object> all, Object fixed) {
  for (final o in all) {
    if (fixed is Foo) show(fixed.own());
    if (o is Foo) show(o.own());
    if (o is Base) show(o.make());
  }
}

void main() {
  final all = <Object>[Foo<int>(), Base<String>(), 1, Foo<bool>()];
  each(all, 2);
  each(all, Foo<double>());
  Foo<int>().both(Foo<bool>());
  Foo<bool>().both(Base<String>());
  Foo<int>().later<String>();
  Foo<bool>().later<int>();
  deeper<int>(3);
  swapped<int, bool>(3);
}
