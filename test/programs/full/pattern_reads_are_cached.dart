// A match calls each member at most once, in the order in which its patterns first need it.
import 'dart:collection';

final log = <String>[];

T note<T>(String text, T value) {
  log.add(text);
  return value;
}

void show(Object? result) {
  print('$result after ${log.join(' ')}');
  log.clear();
}

class Gauge {
  final int _a, _b;
  Gauge(this._a, this._b);
  int get a => note('a', _a);
  int get b => note('b', _b);
  bool operator >(int other) => note('>$other', _a > other);
  @override
  bool operator ==(Object other) => note('==$other', other == _a);
  @override
  int get hashCode => _a;
}

abstract class Wide {
  num get a;
}

class Both extends Gauge implements Wide {
  Both(super.a, super.b);
}

class Odd {
  const Odd();
  @override
  bool operator ==(Object other) => note('odd', other is int && other.isOdd);
  @override
  int get hashCode => 1;
}

class Counter {
  int count = 0;
  bool bump() => ++count < 0;
}

class Fixed {
  final int value;
  Fixed(this.value);
}

class Drifting implements Fixed {
  int _next = 0;
  @override
  int get value => note('value', _next++);
}

class Loud extends ListBase<int> {
  final List<int> items;
  Loud(this.items);
  @override
  int get length => note('length', items.length);
  @override
  set length(int value) => items.length = value;
  @override
  int operator [](int index) => note('[$index]', items[index]);
  @override
  void operator []=(int index, int value) => items[index] = value;
  @override
  List<int> sublist(int start, [int? end]) => note('sublist($start,$end)', items.sublist(start, end));
}

class LoudMap<V> extends MapBase<String, V> {
  final Map<String, V> items;
  LoudMap(this.items);
  @override
  V? operator [](Object? key) => note('[$key]', items[key]);
  @override
  bool containsKey(Object? key) => note('has($key)', items.containsKey(key));
  @override
  void operator []=(String key, V value) => items[key] = value;
  @override
  Iterable<String> get keys => items.keys;
  @override
  V? remove(Object? key) => items.remove(key);
  @override
  void clear() => items.clear();
}

extension<T> on List<T> {
  String get kind => note('kind<$T>', '$T');
}

String crossed(Object o) => switch (o) {
  Gauge(a: 0, b: 0) => 'zero',
  String() => 'text',
  Wide(a: 7) => 'seven',
  Gauge(b: 1, a: 1) => 'ones',
  Gauge(a: 2) || Gauge(b: 2) => 'a two',
  Gauge(:var b, :var a) => '$a and $b',
  _ => 'other',
};

String compared(Gauge g) => switch (g) {
  > 5 && == 9 => 'nine',
  != 9 && > 5 => 'big',
  == 9 || > 4 => 'five',
  _ => 'small',
};

String listed(List<int> list) => switch (list) {
  [] => 'empty',
  [0, _] => 'zero first',
  [_, 0] => 'zero second',
  [..., 9] => 'ends in nine',
  [1, ...[2, 3], _] => 'counts',
  [var first, ...var middle, var last] => '$first $middle $last',
  [...var all] => '$all',
};

String mapped<V>(Map<String, V> map) => switch (map) {
  {'a': 1, 'b': 1} => 'ones',
  {'b': null} => 'null',
  {'a': var a, 'b': var b} => '$a $b',
  _ => 'lacking',
};

void main() {
  for (final o in [Gauge(0, 0), Gauge(0, 2), Gauge(1, 1), Gauge(3, 4), Both(7, 0), Both(3, 1), 'x', 1]) {
    show(crossed(o));
  }
  for (final a in [9, 6, 5, 1]) show(compared(Gauge(a, 0)));
  for (final items in [<int>[], [5], [0, 1], [1, 0], [1, 9], [1, 2, 3, 4], [1, 2, 4, 4], [4, 5]]) {
    show(listed(Loud(items)));
  }
  show(mapped(LoudMap<int>({'a': 1, 'b': 2})));
  show(mapped(LoudMap<int>({'a': 2})));
  show(mapped(LoudMap<int?>({'a': 2, 'b': null})));
  show(mapped(LoudMap<int?>({'b': 3})));

  for (final pair in [(1, 1), (2, 3), (2, 2)]) {
    show(switch (pair) { (1, const Odd()) => 1, (const Odd(), _) => 2, (_, const Odd()) => 3, _ => 4 });
  }
  show(switch (<int>[1] as Object) {
    List<num>(kind: 'none') => 1,
    List<int>(kind: 'none') => 2,
    List<num>(:var kind) => kind,
    _ => 4,
  });

  // A guard that changes a field does not change what later cases see.
  final counter = Counter();
  show(switch ((1, counter)) {
    (1, Counter(count: 0)) when counter.bump() => 'never',
    (2, _) => 'two',
    (_, Counter(:var count)) => 'saw $count of ${counter.count}',
  });
  for (final fixed in [Fixed(3), Drifting()]) {
    show(switch ((1, fixed)) { (1, Fixed(value: 5)) => 'five', (_, Fixed(:var value)) => value });
  }

  // Each run of a match starts afresh.
  for (var i = 0; i < 2; i++) {
    if (Gauge(i, 3) case Gauge(a: 0, b: 0) || Gauge(b: 3, a: var _)) show(i);
  }
  var [_, second, ..._] = Loud([1, 2, 3]);
  show(second);
}
