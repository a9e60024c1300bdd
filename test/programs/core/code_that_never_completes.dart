// A throw may cut any construct short, half way through.
Never stop(String why) => throw why;

class Pair<T> {
  final T first;
  final Object second;
  Pair(this.first, this.second);
  Pair.broken(T value) : first = stop('initializer'), second = (() => value) {
    print('body $value');
  }
}

class Child extends Pair<int> {
  Child(int seed) : super(seed, throw 'super argument') {
    print(() => seed++);
  }
}

void attempt(Object? Function() action) {
  try {
    print(action());
  } on String catch (why) {
    print(why);
  }
}

void main() {
  attempt(() => Pair.broken(1));
  attempt(() => Child(1));
  attempt(() => [1, stop('element'), () => 2]);
  attempt(() => {'a': 1, stop('key'): 2});
  attempt(() => 'a${stop('part')}b${Pair(1, 2)}');
  attempt(() => Pair(1, 2) == stop('operand'));
  attempt(() => stop('left') && true);
  attempt(() => [1].isEmpty ? stop('then') : stop('else'));
  attempt(() {
    for (final item in stop('iterable') as List<int>) {
      print(() => item);
    }
    return null;
  });
  attempt(() {
    for (var i = 0; stop('condition'); i++) {
      print(() => i);
    }
    return null;
  });
  attempt(() {
    for (var i = 0; ; i++) {
      final read = () => i;
      return read();
    }
  });
  attempt(() {
    do {
      stop('do');
    } while (true);
  });
  attempt(() {
    try {
      return 'lost';
    } finally {
      stop('finalizer');
    }
  });
  attempt(() {
    try {} catch (_) {
      print('nothing can throw');
    } finally {}
    return 'empty try';
  });
  attempt(() {
    Pair<int>? missing;
    if (missing != null) return missing.first;
    return missing?.second ?? 'always null';
  });
  attempt(() {
    const Object text = 'text';
    final Object held = text;
    if (held is Pair) return held.second;
    if (held is int Function()) return held();
    return held is bool && held ? 'yes' : 'neither';
  });
  attempt(() {
    late Never never = stop('late');
    return never;
  });
}
