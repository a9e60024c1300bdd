// A dynamic call without type arguments uses the bounds, and those of an F-bound do not satisfy it.
class Box<T> {
  void ordered<S extends Comparable<S>>(S value) => print(S);
  void within<S extends T, R extends List<S>>(S value) => print('$S $R');
}

void ordered<S extends Comparable<S>>(S value) => print(S);

void main() {
  dynamic box = Box<num>(), function = ordered, tearOff = Box<num>().ordered;
  for (final call in [
    () => box.ordered(1),
    () => function(1),
    () => tearOff(1),
    () => box.ordered<num>(1),
    () => box.within(1),
  ]) {
    try {
      call();
    } on TypeError {
      print('TypeError');
    }
  }
}
