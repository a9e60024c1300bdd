abstract class Shape {
  String get name;
}

// Each of these reaches its call only through a weak container.
class Circle extends Shape {
  String get name => 'circle';
}

class Square extends Shape {
  String get name => 'square';
}

class Box<T> {
  bool operator ==(Object other) => true;
  int get hashCode => 0;
}

enum Color { red }

void show(String label, Object? Function() compute) {
  try {
    print('$label: ${compute()}');
  } on ArgumentError catch (error) {
    print('$label throws ArgumentError for ${error.invalidValue}');
  } on TypeError {
    print('$label throws TypeError');
  }
}

void main() {
  final shapes = Expando<Shape>('shapes');
  final keys = [
    Box<int>(),
    Box<int>(),
    [1],
    main,
    int,
    Color.red,
    const Object(),
    #a,
    BigInt.one,
  ];
  for (final key in keys) {
    final before = shapes[key];
    shapes[key] = Circle();
    print([before, shapes[key]?.name, Expando<Shape>()[key]]);
  }
  shapes[keys[0]] = null;
  print([
    shapes[keys[0]],
    shapes[keys[1]]?.name,
    shapes,
    Expando(),
    shapes.name,
    shapes.runtimeType,
  ]);

  final anything = Expando<Object>();
  for (final value in [0, false, '', Box<String>()]) {
    anything[shapes] = value;
    print([anything[shapes], anything[shapes] is Box<String>]);
  }
  final Expando<Object> widened = shapes;
  show('covariance', () => widened[keys[0]] = 'text');

  final square = Square();
  final reference = WeakReference<Shape>(square);
  print([
    reference.target?.name,
    identical(reference.target, square),
    reference is WeakReference<Square>,
  ]);
  final box = Box<double>();
  final boxed = WeakReference<Object>(box);
  print([
    boxed.target is Box<double>,
    boxed.target is Box<String>,
    identical(boxed.target, box),
  ]);

  final finalizer = Finalizer<String?>(print);
  finalizer.attach(square, 'never', detach: box);
  finalizer.attach(box, null, detach: box);
  finalizer.detach(box);
  finalizer.detach(square);
  show('token', () => (finalizer as Finalizer<Object?>)..attach(box, 1));

  for (final Object key in [1, 1.5, 'text', true, (1, 2)]) {
    show('read', () => shapes[key]);
    show('write', () => shapes[key] = square);
    show('refer', () => WeakReference(key));
  }
}
