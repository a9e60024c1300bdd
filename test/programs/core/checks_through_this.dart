// A store or call through `this` needs no covariance check, but the same object at a wider type does.
class Box<T> {
  T value;
  late T later;
  Box(this.value);

  void put(T next, {String note = 'box'}) {
    value = next;
    print('$note took $next');
  }

  void putAgain() => put(value);

  void widen(String how, Object stranger) {
    final Box<Object?> wide = this;
    if (how == 'call') wide.put(stranger);
    if (how == 'store') wide.value = stranger;
    if (how == 'late') wide.later = stranger;
  }

  void bounded<S extends T>() => print('bounded $S');
}

class Loud<T> extends Box<T> {
  Loud(super.value);
  @override
  void put(T next, {String note = 'loud', int times = 1}) => super.put(next, note: note * times);
  void Function(T) get quiet => super.put;
}

class Point {
  int x = 1;
  int get doubled => x * 2;
}

class FakePoint implements Point {
  @override
  int get x => 7;
  @override
  set x(int value) => print('ignored $value');
  @override
  int get doubled => 0;
}

void attempt(String label, void Function() action) {
  try {
    action();
    print('$label: accepted');
  } on TypeError {
    print('$label: refused');
  }
}

void main() {
  for (final Box<Object> box in [Box<int>(1), Loud<int>(2)]) {
    box.putAgain();
    for (final how in ['call', 'store', 'late']) {
      attempt(how, () => box.widen(how, 'text'));
      attempt(how, () => box.widen(how, 3));
    }
    attempt('bound', () => box.bounded<String>());
    attempt('bound', () => box.bounded<int>());
    attempt('instantiation', () => box.bounded<String>);
    attempt('instantiation', () => box.bounded<int>);
    attempt('tear-off', () => (box.put)('text'));
    print(box.put == box.put);
  }
  final loud = Loud<String>('a');
  loud.quiet('b');
  print('${loud.quiet == loud.quiet} ${loud.quiet == loud.put}');
  for (final point in [Point(), FakePoint()]) {
    point.x += 1;
    print('${point.x} ${point.doubled}');
  }
}
