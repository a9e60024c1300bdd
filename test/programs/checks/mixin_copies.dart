// Each application runs the mixin's code with its own type arguments and its own `super`.
abstract class Greeter {
  String greet([String name]);
  Object get mark;
}

class Plain implements Greeter {
  String greet([String name = 'world']) => 'hello $name';
  final Object mark = 1;
}

mixin Loud<T> on Greeter {
  final items = <T>[];
  late final description = '$T after ${super.mark}';

  String greet([String name = 'you']) => '${super.greet()} ${super.greet(name)} $T';
  Object get mark => [super.mark, super.greet.call()];
  bool Function(Object?) tester<S extends T>() => (value) => value is Map<T, S>;
  Iterable<T> get all sync* {
    yield* items;
    print(super.greet('generator'));
  }

  void add(T item) => items.add(item);
}

class Nested<A> extends Plain with Loud<List<A>> {}

class Twice extends Plain with Loud<int>, Loud<int> {}

class Named<A> = Plain with Loud<A>;

mixin class Tally {
  int total = 0;
  void bump() => total++;
}

class Tallied with Tally {}

class Recorder {
  noSuchMethod(Invocation call) => [call.memberName, call.typeArguments, call.positionalArguments, call.namedArguments];
}

class Echo extends Recorder implements Greeter {
  String greet([String name = 'echo']);
  int known(int n) => n;
}

class Holder {
  int Function(int) get call => (n) => n;
}

extension Pairing<T> on T {
  (T, S) pair<S>(S other, {int copies = 1}) => copies == 1 ? (this, other) : pair(other);
  Iterable<T> get twice sync* {
    yield this;
    yield this;
  }
}

void main() {
  final nested = Nested<String>();
  print(nested.greet());
  print(nested.description);
  print(nested.mark);
  print(nested.tester<List<Never>>()(<List<String>, List<Never>>{}));
  print(nested.tester<List<Never>>()(<List<String>, List<String>>{}));
  print((nested..add(['a'])).all.toList());
  print(Twice().greet('twice'));
  Loud<Object> widened = Named<int>();
  try {
    widened.add('text');
  } on TypeError {
    print('TypeError');
  }
  print([for (final tally in [Tally(), Tallied()]) (tally..bump()).total]);

  dynamic echo = Echo();
  print(echo.known(1));
  print(echo.known(1, 2));
  print(echo.other<int>(1, by: 2));
  print(echo.mark);
  print(echo(3));
  try {
    echo.greet();
  } on TypeError {
    print('TypeError');
  }

  print(echo.call(4));
  for (dynamic holder in [Holder(), (call: (int n) => n)]) {
    print(holder.call(5));
    try {
      holder(6);
    } on NoSuchMethodError {
      print('NoSuchMethodError');
    }
  }

  print(1.pair('a', copies: 2));
  print('b'.twice is Iterable<String>);
}
