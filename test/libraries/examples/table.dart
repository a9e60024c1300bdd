// One declaration or more for each row of the table in docs/libraries.md.
import 'dart:async';
import 'dart:collection';
import 'dart:convert';
import 'dart:typed_data';

// Primitives, null and parameters.
String all(int i, double d, num n, bool b, String s, BigInt big) => '$i $d $n $b $s ${big + BigInt.one}';
BigInt square(BigInt x) => x * x;
String optional(int? a, [int? b = 5]) => '$a $b';
String named({required int a, int? b = 2, String toString = 'none'}) => '$a $b $toString';

// Collections.
void grow(List<int> list, Set<String> set, Map<int, String> map) {
  list.add(list.length);
  set.add('new');
  map[1] = 'one';
}

void shuffle(List<int> list) => list..insert(1, 9)..removeAt(0)..insertAll(0, [7, 8])..removeWhere((x) => x == 3);
void halve(List<num> list) => list[0] /= 2;
void count(Map<String, int> counts, String key) => counts.update(key, (n) => n + 1, ifAbsent: () => 1);
void group(Map<String, List<int>> groups, String key, int value) => groups.putIfAbsent(key, () => []).add(value);
void lend(List<List<List<int>>> lists, void Function() f, bool adds) {
  final own = [[1]];
  lists.add(own);
  f();
  if (adds) own.first.add(2);
}

Future<void> lendLater(List<Object> list) async {
  final own = <Object>[];
  list.add(own);
  await null;
  own..add(own)..add(() => 0)..add((1, [2]))..add(DateTime.utc(2000));
}

void lendLazy(List<List<Iterable<int>>> lists) => (lists..add([[1]])).last.add([2]);
void lendInRecord(List<(int, List<int>)> pairs) {
  final own = <int>[];
  pairs.add((1, own));
  own.add(2);
}

void groupLater(Map<String, List<int>> groups, void Function() done) => Timer.run(() {
  group(groups, 'later', 3);
  Timer.run(done);
});
final _list = <int>[], _set = <int>{}, _map = <String, List<int>>{'a': []}, _sorted = SplayTreeSet<int>();
void share(List<Object> all, Map<String, List<int>> lists) {
  lists['list'] = _list;
  all.addAll([_set, _map, _sorted, UnmodifiableListView(_list)]);
}

void addToShared(int n) {
  _list.add(n);
  _set.add(n);
  _map['a']!.add(n);
  _sorted.add(-n);
}

void addToSharedLater(int n, void Function() done) => Timer.run(() {
  addToShared(n);
  Timer.run(done);
});
Future<void> hang() => Completer<void>().future;
void replaceShared() {
  _list[0] = 0;
  _set.remove(1);
  _map['a'] = [];
}

Iterable<int> fillInSteps(Map<String, List<int>> lists) sync* {
  final own = lists['steps'] = [];
  for (var i = 0; i < 2; i++) {
    yield i;
    own.add(i);
  }
}

List<int> _kept = [];
void keep(List<int> list) => _kept = list;
int keptSum() => _kept.fold(0, (a, b) => a + b);
void addToKept(int n) => _kept.add(n);
List<int> same(List<int> list) => list;
bool isSame(List<int> a, List<int> b) => a == b;
void widen(List<int> list) => (list as List<Object>).add('text');
final _own = [[1], [2]];
List<List<int>> own() => _own;
void visit(void Function(List<List<int>>, Set<int>, Map<int, int>) f) => f(_own, {1}, {1: 2});
int sumWhile(List<int> list, void Function() f) {
  var sum = 0;
  for (var i = 0, n = list.length; i < n; i++) {
    f();
    sum += list[i];
  }
  return sum;
}

// By the value.
Object? echo(Object? value) => value;
String kindOf(Object? value) => switch (value) {
  List() => 'list',
  Map() => 'map',
  Set() => 'set',
  DateTime() => 'date',
  Future() => 'future',
  Point() => 'point',
  null => 'null',
  num() || String() || bool() || BigInt() => 'primitive',
  _ => 'other',
};
String encode(Object? value) => jsonEncode(value);
dynamic decode(String text) => jsonDecode(text);
void put(Map<String, dynamic> json, String key) => json[key] = {'polluted': true};
Map<String, Object?> clone(Map<String, Object?> json) => {...json};
Map<String, Object> notJson() => {'a': 1};
Object mixed() => [UnmodifiableListView([1]), SplayTreeSet.of([2, 1]), {1: 'a'}, SplayTreeMap.of({'k': Point(1, 2)})];
Object cyclic() {
  final map = <String, Object>{};
  return map..['self'] = [map];
}

Object deep(int depth) {
  Object value = 0;
  for (var i = 0; i < depth; i++) value = [value];
  return value;
}

Object secret(int which) => [_Secret(), DateTime.utc(2020), Uint8List(1), (1, 2), () => 1][which];
class _Secret {}
T identity<T>(T value) => value;
String typeName<T extends num>(T value) => '$T';

// Typed data.
final _bytes = Uint8List(2);
Uint8List bytes() => _bytes;
int indexOfBytes(List<Uint8List> lists, Uint8List list) => [_bytes, ...lists].indexOf(list);
ByteData marked(ByteData data) => data..setUint8(0, 1);
Uint8List lockedBytes() => _bytes.asUnmodifiableView();
List<Object?> readAfter(Uint8List list, int how, void Function() f) {
  int g(int x) {
    f();
    return x;
  }

  final seen = <Object?>[];
  switch (how) {
    case 0: for (var i = 0, n = list.length; i < n; i++) { f(); seen.add(list[i]); }
    case 1: for (final x in list) seen.add(g(x));
    case 2: list.forEach((x) => seen.add(g(x)));
    case 3: seen.addAll(list.map(g));
    case 4: seen.add(list.fold<int>(0, (a, b) => a + g(b)));
    case 5: seen.addAll(list.reversed.map(g));
    case 6: list.sort((a, b) { seen..add(a)..add(g(b)); return a - b; });
    case 7: seen.addAll(list.getRange(0, 4).map(g));
    case 8: seen.addAll(list.where((x) => g(x) != -1));
    case 9: seen.add(list.reduce((a, b) => a + g(b)));
    case 10: seen.add(list.lastWhere((x) => g(x) is! int, orElse: () => 0));
    case 11: final data = ByteData.sublistView(list); f(); seen.add(data.getUint8(3));
    case 12: final view = Uint8List.sublistView(list, 1); f(); seen.add(view[2]);
    case 13: seen.addAll(list.asMap().values.map(g));
    case 14: seen.add(list.indexWhere((x) { seen.add(g(x)); return false; }));
  }
  return seen;
}

// Time.
int cancelled = 0;
Stream<int> endless() async* {
  try {
    for (var i = 0; ; i++) yield i;
  } finally {
    cancelled++;
  }
}

Future<List<int>> firstTwo(Stream<int> stream) => stream.take(2).toList();
Future<void> giveUp(Stream<Object> stream) async {
  final subscription = stream.listen(null);
  await Future.delayed(Duration.zero);
  await subscription.cancel();
}

Future<List<int>> slowly(Stream<int> stream) => stream.asyncMap((x) => Future(() => x)).toList();
Iterable<int> doubled(Iterable<int> source) => source.map((x) => x * 2);
int? lastOfTwo(Iterable<int> source) => source.isEmpty ? null : source.take(2).last;
Iterable<int> stepsOf(void Function() f) => [1].map((x) { f(); return x; });
untyped() async => [1];
Future<void> failLater() async => throw Oops(7);
Future<int> either(FutureOr<int> Function() f) async => await f();
DateTime nextDay(DateTime time) => time.add(const Duration(days: 1));

// Records and functions.
(int, {String name}) swap(({int id, String name}) a, (int, int) b) => (a.id + b.$2, name: a.name);
final _listeners = <void Function(int)>{};
int listen(void Function(int) f) => (_listeners..add(f)).length;
bool unlisten(void Function(int) f) => _listeners.remove(f);
void Function(int) firstListener() => _listeners.first;
int Function(int, {int by}) stepper() => _step;
int _step(int x, {int by = 1}) => x + by;
bool isStepper(int Function(int, {int by}) f) => f == _step;

// Classes.
/// A place in the plane. Its comment may hold */ and stays a comment.
class Point implements Comparable<Point> {
  static const origin = Point(0, 0);
  static int made = 0;
  final int x, y;
  const Point(this.x, this.y);
  factory Point.parse(String text) => Point(int.parse(text), 0);
  Point operator +(Point other) => Point(x + other.x, y + other.y);
  Point operator -() => Point(-x, -y);
  int operator [](int axis) => axis == 0 ? x : y;
  bool operator ==(Object other) => other is Point && other.x == x && other.y == y;
  int get hashCode => x ^ y;
  int compareTo(Point other) => x - other.x;
  String toString() => '($x, $y)';
}

sealed class Shape {
  String describe([String prefix = 'shape']) => prefix;
}

mixin Named {
  String name = 'anonymous';
}

class Circle extends Shape with Named {
  final Map<String, List<int>> tags = {'a': [1]};
  String describe([String prefix = 'circle']) => '$prefix!';
}

class _Blob extends Shape {
  String describe([String prefix = 'blob']) => prefix;
}

List<Shape> shapes() => [Circle(), _Blob()];
String nameOf(Named named) => named.name;
Point lowest(Set<Point> points) => points.reduce((a, b) => a.compareTo(b) < 0 ? a : b);
bool hasOrigin(Set<Point> points) => points.contains(Point(0, 0));
Duration pause() => const Duration(seconds: 2);
int seconds(Duration duration) => duration.inSeconds;

enum Planet {
  earth(1),
  mars(2);

  final int moons;
  const Planet(this.moons);
}

class Box<T> {
  T value;
  Box(this.value);
  Box<R> map<R>(R Function(T) f) => Box(f(value));
  Box<(T, int)> counted() => Box((value, 1));
  void Function(T) get printer => print;
  String get type => '$T';
}

class Range extends Iterable<int> {
  Iterator<int> get iterator => [1, 2].iterator;
}

int unbox(Box<int> box) => box.value + 1;
Box<List<int>> listBox() => Box([1]);
T largest<T extends Comparable<T>>(List<T> items) => items.reduce((a, b) => a.compareTo(b) > 0 ? a : b);

// Variables and exceptions.
const primes = [2, 3];
final String loud = throw StateError('ran');
String _title = '';
String get title => _title;
set title(String value) => _title = value.trim();

class Oops implements Exception {
  final int code;
  Oops(this.code);
  String toString() => 'Oops $code';
}

void fail() => throw Oops(1);
void failWithList() => throw const [1];
int cast(Object value) => value as int;
void passOn(void Function() f) {
  try {
    f();
  } catch (_) {
    rethrow;
  }
}

Object? thrownBy(void Function() f) {
  try {
    f();
    return null;
  } catch (error) {
    return error;
  }
}

String caught(void Function() f) {
  try {
    f();
    return 'nothing';
  } on Oops catch (e) {
    return 'code ${e.code}';
  }
}

Future<void> passOnLater(Future<void> future) async => await future;
Future<int> forget() async {
  scheduleMicrotask(fail);
  Timer.run(fail);
  failLater();
  return await Future.delayed(const Duration(milliseconds: 1), () => 1);
}

int recurse(int n) => recurse(n + 1) + 1;

// Left out, with a warning.
void takesGeneric(T Function<T>(T) f) {}

extension Twice on int {
  int get twice => this * 2;
}
