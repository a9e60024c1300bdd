// Work on types moves out of closures and loops, and so comes to objects that never reached it, and whose types are erased.
class Box<T> {}

@pragma('reifold:never-inline')
void show(Object o) => print(o.runtimeType);

class Plain {}

class Maker<T> extends Plain {
  @pragma('reifold:never-inline')
  Object Function() boxes() =>
      () => Box<List<T>>();
}

class Called<T> extends Maker<T> {}

class NeverCalled<T> extends Maker<T> {}

@pragma('reifold:never-inline')
void call(Object Function() make) => show(make());

class Source<T> {
  Object box() => Box<List<T>>();
  bool get hasInts => this is Source<int>;
}

class Asked<T> extends Source<T> {}

class NeverAsked<T> extends Source<T> {}

// It keeps the calls from being inlined before erasure.
class Overriding<T> extends Source<T> {
  Object box() => 0;
  bool get hasInts => false;
}

@pragma('reifold:never-inline')
void repeat<T>(Source<T> source, T? unlessNull, int times) {
  while (unlessNull != null && times-- > 0) {
    show(source.box());
    print(source.hasInts);
  }
}

@pragma('reifold:never-inline')
Object Function() wrapper<T>(List<T> list) =>
    () => list.reversed;

final kept = <Object>[];

void main() {
  show(Plain());
  call(Called<int>().boxes());
  call(Called<bool>().boxes());
  kept.add(NeverCalled<String>().boxes());

  repeat<int>(Asked(), 1, 2);
  repeat<bool>(Asked(), true, 1);
  repeat<String>(NeverAsked(), null, 2);
  repeat<double>(Overriding(), null, 2);

  for (final wrap in [
    wrapper([1]),
    wrapper([true]),
  ]) {
    print(wrap() is Iterable<int>);
  }
  kept.add(wrapper(['erased']));
  print(kept.length);
}
