// The case that Reifold starts from: a factory that builds a type out of its caller's type variable.
abstract class Bag<E1> {
  factory Bag() => _LinkedBag<E1>();
}

class _LinkedBag<E3> implements Bag<E3> {}

class Foo<T> {
  Bag<List<T>> make() => Bag<List<T>>();

  void twice(void Function(Object) use) {
    use(Bag<List<T>>());
    use(Bag<List<T>>());
  }
}

void main() {
  print(Foo<int>().make().runtimeType);
  Foo<String>().twice((bag) => print(bag is Bag<List<Comparable<String>>>));
}
