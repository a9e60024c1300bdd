// A constructor's initializers, their closures and its body see one set of parameters.
class Counter<T> {
  final int Function() bump;
  final int first;
  final List<T> Function<S extends T>(S) wrap = <S extends T>(S value) => <T>[value];
  late final int seenByBody;

  Counter(int count) : first = count++, bump = (() => ++count) {
    seenByBody = count;
    count += 10;
    print('Counter<$T> body');
  }
}

class Nested<U> extends Counter<List<U>> {
  final Type Function() own = () => Map<U, U>;

  Nested(int start) : this.doubled(start * 2, label: 'redirected');
  Nested.doubled(super.count, {String label = 'direct'}) {
    print('Nested<$U> $label');
  }
}

abstract class Shape<T> {
  factory Shape(T tag, [int sides]) = Polygon<T>;
  factory Shape.named({int sides}) = Shape<T>.again;
  factory Shape.again({int sides}) = Polygon<T>.named;
}

class Polygon<T> implements Shape<T> {
  final num sides;
  Polygon(T tag, [this.sides = 4.5]);
  Polygon.named({this.sides = 6, bool extra = false});
  @override
  String toString() => 'Polygon<$T> $sides';
}

typedef Listed<E> = Polygon<List<E>>;

void main() {
  final nested = Nested<int>(2);
  print('${nested.first} ${nested.seenByBody} ${nested.bump()} ${nested.bump()}');
  print(nested.wrap<List<int>>([1]).runtimeType);
  print(nested.own());
  print(Nested<String>.doubled(1).first);
  print(Shape<bool>(true));
  print(Shape<int>.named());
  final make = Shape<String>.named;
  print('${make()} ${make(sides: 3)}');
  final listed = Listed.new;
  print(listed<int>([1]));
  print(identical(Polygon.new, Polygon.new));
}
