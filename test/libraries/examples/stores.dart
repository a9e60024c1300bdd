// Collections that Dart stores in the caller's, and goes on to change.
import 'dart:async';
import 'dart:collection';
import 'dart:js_interop';

typedef Groups = Map<String, List<int>>;

void group(Groups groups, String key, int n) => groups.putIfAbsent(key, () => []).add(n);
void regroup(Groups groups, int count) {
  for (var n = 0; n < count; n++) groups['all'] = (groups['all'] ?? [])..add(n);
}

Future<void> groupLater(Groups groups, String key, int n) async {
  await null;
  group(groups, key, n);
}

Future<void> groupAll(Groups groups, Stream<int> numbers) async {
  await for (final n in numbers) group(groups, '${n % 2}', n);
}

Future<int> useBothWays(Groups groups, Future<void> Function() pause) async {
  final own = groups['own'] = [];
  await pause();
  groups['own']!.add(1);
  await pause();
  return (own..add(2)).length;
}

Future<void> addAfter(Groups groups, Future<void> pause) async {
  final group = groups.putIfAbsent('a', () => []);
  await pause;
  group.add(0);
}

String show(Groups groups) => '$groups';
Future<void> hang() => Completer<void>().future;

void prepend(List<List<int>> rows, int count) {
  for (var n = 0; n < count; n++) rows.insert(0, [n]);
  rows.last.add(-1);
}

final class _Custom extends ListBase<int> {
  final _items = <int>[];
  int get length => _items.length;
  set length(int length) => _items.length = length;
  int operator [](int index) => _items[index];
  void operator []=(int index, int value) => _items[index] = value;
  void add(int value) => _items.add(value);
}

class Store {
  final _log = <int>[], _custom = _Custom(), _numbers = <num>[];
  final _sorted = SplayTreeMap<String, int>();
  final _tree = <String, Object>{};

  void report(Groups out, int n) => out['log'] = _log..add(n);
  void log(int n, {bool fails = false}) {
    _log.add(n);
    if (fails) throw 'failed';
  }

  void share(Map<String, Object> out) =>
      out.addAll({'custom': _custom, 'cast': _numbers.cast<int>(), 'sorted': _sorted, 'tree': _tree});
  void shareSorted(List<Map<String, int>> out) => out.add(_sorted);
  void count(String key) => _sorted.update(key, (n) => n + 1, ifAbsent: () => 1);
  void doubleCounts() => _sorted.updateAll((_, n) => 2 * n);
  void addNumber(int n) => _numbers.add(n);
  JSFunction listener() => ((int n) => _custom.add(n)).toJS;

  void branch(String key, int n) => ((_tree[key] ??= <int>[]) as List<int>).add(n);
  void wrap(String key) => _tree[key] = [_tree[key]];
  void clear(String key, bool isSet) => _tree[key] = isSet ? <int>{} : <int>[];
  void put(String key, Object value) => _tree[key] = value;
}
