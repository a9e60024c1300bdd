import 'dart:math' as math;

String typeOf<T>(T value) => '$T';

T traced<T>(String label, T value) {
  print(label);
  return value;
}

extension OnIterable<T> on Iterable<T> {
  String get best => 'Iterable<$T>';
  Iterable<(T, U)> pairedWith<U>(U other) sync* {
    for (final element in this) yield (element, other);
  }
}

extension OnList<T> on List<T> {
  String get best => 'List<$T>';
  T get second => this[1];
  set second(T value) => this[1] = value;
  R fold2<R extends Object>(R start, {int times = 2, R Function(R, T)? step}) {
    final again = fold2<R>;
    return times == 0 ? start : again(step!(start, first), times: times - 1, step: step);
  }
}

extension OnNumbers on List<num> {
  String get best => 'numbers';
}

extension Bounded<T extends Comparable<T>> on T {
  T larger(T other) => compareTo(other) > 0 ? this : other;
}

extension Maybe<T extends Object> on T? {
  String get presence => this == null ? 'no $T' : 'a $T';
  T orElse(T other) => this ?? other;
}

extension Text on String {
  static int uses = 0;
  static const separator = '-';
  static String join(String a, String b) => '$a$separator$b';

  String operator -(String other) => join(this, other);
  String operator -() => split('').reversed.join();
  String call([String suffix = '!']) => '${this}$suffix${++uses}';
  int get length => -1;
  List<int> get lengths => [length, this.length];
  String Function() get later => () => toUpperCase();
}

class Grid {
  final cells = <int, int>{};
  final int? _size;
  Grid([this._size]);
  String describe() => summary;
}

extension on Grid {
  int operator [](int index) => cells[index] ?? 0;
  void operator []=(int index, int value) => cells[index] = value;
  String get summary => _size != null ? 'size ${_size + 1}' : '$cells';
  int? get corner => cells[0];
  set corner(int? value) => cells[0] = value!;
}

extension on (int, {int y}) {
  int get sum => $1 + y;
}

extension on int Function(int) {
  int twice(int x) => call(this(x));
}

extension on math.Point<int> {
  int get area => x * y;
}

extension Identity on int {
  T call<T>(T value) => value;
  int Function(int) get adder => traced('getter', (x) => x + this);
}

class Counter {
  int get count => traced('count', 1);
}

void promoted<T>(T value) {
  if (value is String) print(value.lengths);
}

void main() {
  print([<int>[1].best, <num>[1].best, {1}.best, OnIterable([1]).best, OnIterable<Object>([1]).best]);
  print(typeOf(['a'].pairedWith(1.5)));
  print([1, 2].pairedWith('x').toList());

  final list = [1, 2];
  print([list.second = 5, list.second++, list.second += 10, OnList(list).second--, list]);
  traced('receiver', list).second = traced('value', 3);
  print(list.fold2('', step: (text, n) => '$text$n'));
  final tornOff = list.fold2;
  print([tornOff.runtimeType, tornOff == list.fold2, tornOff(1, step: (a, b) => a + b)]);
  String Function(String, {int times}) instantiated = list.fold2;
  print(instantiated('kept', times: 0));

  print(['a'.larger('b'), typeOf(1.larger(2.5))]);
  int? missing = list.isEmpty ? 1 : null;
  print([missing.presence, 1.presence, missing.orElse(4), missing?.presence, Maybe(missing)?.presence]);

  print(['a' - 'b', -'abc', Text('x') - 'y', -Text('xy'), 'hi'(), Text('hi')('?'), Text.uses]);
  print(['four'.lengths, 'up'.later(), Text('abc').length]);
  promoted<Object>('abc');

  final grid = Grid()
    ..[1] = 2
    ..[1] *= 4
    ..corner ??= 7;
  print([grid[1]++, grid.corner ??= 9, grid.describe(), Grid(3).describe()]);
  print([(1, y: 2).sum, ((int x) => x * 3).twice(2), math.Point(2, 3).area]);
  final zero = 0;
  print((zero<String>).runtimeType);
  print(1.adder(traced('argument', 2)));
  print(Counter().count(traced('argument', 3)));
}
