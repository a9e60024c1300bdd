// A recursion can pass on the type that it would build at each level. Types built: at most 4.
class Box<T> {}

var found = 0;

@pragma('reifold:never-inline')
void use(Object o) {
  if (o is Box<List<bool>>) found++;
}

void walk<T>(int depth) {
  if (depth == 0) return;
  use(Box<List<T>>());
  walk<T>(depth - 1);
  walk<T>(depth - 1);
}

class Foo<T> {
  @pragma('reifold:never-inline')
  void go() => walk<T>(8);
}

void main() {
  for (final f in <Foo<Object>>[Foo<int>(), Foo<bool>()]) f.go();
  print(found);
}
