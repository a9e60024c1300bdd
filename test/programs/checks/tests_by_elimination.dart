// A failed test takes classes away, which may decide a later one. Here it often must not.
sealed class Shape<T> {}

class Dot<T> extends Shape<T> {}

class Line<T> extends Shape<T> {}

class Ray<T> extends Line<T> {}

class Both<T> extends Dot<T> implements Line<T> {}

@pragma('reifold:never-inline')
String byClass(Shape<Object> shape) => shape is Dot ? 'dot' : (shape is Line ? 'line' : 'neither');

@pragma('reifold:never-inline')
String bySubclass(Shape<Object> shape) => shape is Ray ? 'ray' : (shape is Dot ? 'dot' : 'neither');

@pragma('reifold:never-inline')
String afterArguments(Shape<Object> shape) => shape is Dot<int> ? 'dot' : (shape is Line ? 'line' : 'neither');

@pragma('reifold:never-inline')
String beforeArguments(Shape<Object> shape) => shape is Dot ? 'dot' : (shape is Line<int> ? 'line' : 'neither');

@pragma('reifold:never-inline')
String withNull(Shape<Object>? shape) => shape is Dot ? 'dot' : (shape is Line ? 'line' : 'neither');

@pragma('reifold:never-inline')
String byVariable<S>(Shape<Object> shape) => shape is S ? 'same' : (shape is Line ? 'line' : 'neither');

@pragma('reifold:never-inline')
String byCast(Shape<Object> shape) {
  try {
    return shape is Ray ? 'ray' : '${(shape as Dot).runtimeType}';
  } on TypeError {
    return 'failed';
  }
}

@pragma('reifold:never-inline')
String wholeFirst(num n) => n is int ? 'int' : (n is double ? 'double' : 'neither');

@pragma('reifold:never-inline')
String doubleFirst(Object n) => n is double ? 'double' : (n is int ? 'int' : 'neither');

@pragma('reifold:never-inline')
String textFirst(Comparable<Object> c) => c is String ? 'text' : (c is int ? 'int' : 'neither');

void main() {
  for (final shape in <Shape<Object>>[Dot<int>(), Dot<bool>(), Line<int>(), Line<bool>(), Ray<int>(), Both<bool>()]) {
    print([
      byClass(shape),
      bySubclass(shape),
      afterArguments(shape),
      beforeArguments(shape),
      withNull(shape),
      byVariable<Dot<int>>(shape),
      byCast(shape),
    ]);
  }
  print(withNull(null));
  for (final n in <num>[1, 2.0, 2.5, double.nan]) print([wholeFirst(n), doubleFirst(n), textFirst(n)]);
  print([doubleFirst('a'), textFirst('a')]);
}
