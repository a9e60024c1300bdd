// One class is used soundly in most places; each way of reaching it at a wider type must keep its check.
class Slot<T> {
  T value;
  final history = <T>[];
  Slot(this.value);
  void put(T next) {
    history.add(value);
    value = next;
  }

  void putBelow<S extends T>(S next) => put(next);
}

abstract class Sink<T> {
  void put(T next);
}

class IntSink extends Slot<int> implements Sink<int> {
  IntSink() : super(0);
}

class Holder {
  Slot<Object> slot = Slot<Object>(0);
}

Slot<num>? shared;

void attempt(String label, void Function() action) {
  try {
    action();
    print('$label: stored');
  } on TypeError {
    print('$label: refused');
  }
}

void fill<T>(Slot<T> slot, T value) => slot.put(value);

void main() {
  for (var i = 0; i < 3; i++) {
    fill(Slot<int>(0), i);
    fill(Slot<String>(''), '$i');
  }
  attempt('generic function', () => fill<Object>(Slot<int>(0), 'x'));
  attempt('dynamic', () => (Slot<int>(0) as dynamic).put('x'));
  attempt('dynamic setter', () => (Slot<int>(0) as dynamic).value = 'x');
  attempt('tear-off', () {
    final Slot<Object> wide = Slot<int>(0);
    final put = wide.put;
    put('x');
  });
  attempt('supertype', () => (IntSink() as Sink<Object>).put('x'));
  attempt('field', () => (Holder()..slot = Slot<bool>(true)).slot.value = 1);
  attempt('inner list', () => (Holder()..slot = Slot<bool>(true)).slot.history.add(1));
  attempt('global', () {
    shared = Slot<int>(0);
    shared!.put(0.5);
  });
  attempt('global, whole number', () => shared!.put(2.0));
  attempt('list element', () => <Slot<Object>>[Slot<Object>(1), Slot<String>('')].last.put(1));
  attempt('map value', () => <String, Slot<Object?>>{'a': Slot<String>('')}['a']!.put(null));
  attempt('closure result', () {
    Slot<Object> Function() make = () => Slot<Never?>(null) as dynamic;
    make().put(1);
  });
  attempt('method bound', () => (Slot<int>(0) as Slot<num>).putBelow<num>(1));
  attempt('exception', () {
    try {
      throw Slot<int>(0);
    } on Slot<Object> catch (slot) {
      slot.put('x');
    }
  });
  attempt('captured variable', () {
    Slot<Object> slot = Slot<Object>(0);
    void narrow() => slot = Slot<int>(0);
    slot.put('x');
    narrow();
    slot.put('x');
  });
  attempt('map', () => (<String, int>{} as Map<Object, int>)[1] = 1);
  attempt('set', () => (<int>{} as Set<Object>).add('x'));
}
