// Where the variables of a pattern live, and what a match promotes.
String typeOf<T>(T value) => '$T';

String failure(void Function() action) {
  try {
    action();
    return 'none';
  } on TypeError {
    return 'TypeError';
  } on StateError {
    return 'StateError';
  }
}

class Holder {
  final Object? _held;
  Holder(this._held);
}

class Box<T> {
  final T value;
  Box(this.value);
  void Function(T) get sink => (T value) {};
}

class Crate<T extends num> extends Box<T> {
  Crate(super.value);
}

typedef Boxes<T> = Box<List<T>>;

class Callable {
  int call() => 1;
}

void promotes<T>(Object? o, int? n, (Object, Object) pair, Holder holder, T t) {
  if (o case int()) print(typeOf(o));
  if (o case int() || String()) print(typeOf(o));
  if (o case num() && var x && int()) print('${typeOf(x)} ${typeOf(o)}');
  if (o case _ as int) print(typeOf(o));
  switch (n) {
    case null:
      print('null');
    case var m:
      print('${typeOf(m)} ${typeOf(n)}');
  }
  if (n case != null) print(typeOf(n));
  if (pair case (int _, String _)) print(typeOf(pair));
  if (holder case Holder(_held: int())) print(typeOf(holder._held));
  if (t case int() && var same) print('${same.isEven} ${typeOf(same)}');
  Object changed = 1;
  switch (changed) {
    case _ when (changed = 'text') == 0:
      break;
    case int():
      print('${typeOf(changed)} $changed');
  }
}

void shared(Object o) {
  late String Function() fromGuard;
  bool keep(String Function() closure) {
    fromGuard = closure;
    return true;
  }

  switch (o) {
    case [String a] when keep(() => a):
    case [_, String a] when keep(() => a):
      a = 'changed';
      print('${fromGuard()} $a');
    case (String a,) when keep(() => a):
      a = 'changed';
      print('${fromGuard()} $a');
    case (int? n, 1) when n != null:
    case (1, int? n) when n != null:
      print(n + 1);
    case int n when keep(() => '$n'):
    default:
      print('default after ${fromGuard()}');
  }
}

void labelled(Object o) {
  switch (o) {
    case [int a, int b] when a > b:
      print('descending ${() {
        return a - b;
      }()}');
      continue small;
    case (int a, _) || (_, int a):
      print('has $a');
      if (a > 0) continue last;
    small:
    case int() && < 10:
      print('small');
    last:
    default:
      print('last');
  }
}

void main() {
  promotes<Object>(1, 2, (1, 'a'), Holder(3), 4);
  for (final o in [['one'], [0, 'two'], ('three',), (4, 1), (1, 5), 6]) shared(o);
  for (final o in <Object>[[2, 1], (1, 'a'), ('a', -1), 'x']) labelled(o);

  final closures = <int Function()>[];
  for (var (a, b) = (0, 1); a < 6; (a, b) = (b, a + b)) closures.add(() => a);
  for (var [a, ...] in [[7], [8, 9]]) closures.add(() => a++);
  for (final pair in [(1, 0), (0, 2)]) {
    if (pair case (0, var n) || (var n, 0)) closures.add(() => n);
  }
  print([for (final closure in closures) closure()]);
  print({for (final MapEntry(:key, :value) in {1: 'a'}.entries) if (key case > 0 && var k) value: k else '': 0});

  var (double d, List<num> numbers, [int? maybe], <String>[...texts]) = (1, [], [null], []);
  print([typeOf(d), numbers is List<int>, typeOf(maybe), typeOf(texts)]);
  var (int Function() torn) = Callable();
  print(torn());
  final Box<int> box = Crate(1);
  if (box case Crate(:var value)) print(typeOf(value));
  if (box as Object case Crate(:var value)) print(typeOf(value));
  if (Box(<String>[]) case Boxes(:var value)) print(typeOf(value));

  // An assignment happens only once all of it has matched.
  var (x, y) = (1, 2);
  print((x, y) = (y, x));
  print('${failure(() => [x, y as int] = <dynamic>[5, 'six'])} $x $y');
  final int late1, late2;
  [late1, late2] = [3, 4];
  Object? widened;
  if (widened is int) return;
  (widened, _) = (late1 + late2, 0);
  print(typeOf(widened));

  dynamic anything = 1;
  final Box<num> wide = box;
  print([
    failure(() { var (a, b) = anything; }),
    failure(() { var (String _) = anything; }),
    failure(() { var [a] = [1, 2]; }),
    failure(() { var {'a': a} = {'b': 1}; }),
    failure(() { var (a!, _) = (null as int?, 1); }),
    failure(() { if (anything case _ as String) {} }),
    failure(() { if ((2, 'a') case (1, _ as int)) {} }),
    failure(() { if (wide case Box(:var sink)) {} }),
  ]);
}
