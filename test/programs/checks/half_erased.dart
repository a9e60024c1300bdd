// A class keeps one type argument and loses the other, which its descriptors then no longer tell.
class Pair<K, V> {
  final V value;
  final Object _sink;
  Pair(this.value, void Function(V) this._sink);
  @pragma('reifold:never-inline')
  bool holds(Object? o) => o is K;
  bool get sinkTakesAll => _sink is void Function(Object?);
  @pragma('reifold:never-inline')
  Pair<K, bool> flagged() => Pair<K, bool>(true, (_) {});
}

@pragma('reifold:never-inline')
Object? valueOf(Pair<int, String>? pair) => pair?.value;

@pragma('reifold:never-inline')
Object? flagOf(Pair<int, bool>? pair) => pair?.value;

void main() {
  for (final sink in <void Function(String)>[(String s) {}, (Object? o) {}]) {
    final pair = Pair<int, String>('kept', sink);
    print([pair.holds(1), pair.holds(''), Pair<String, int>(0, (_) {}).holds('')]);
    print([valueOf(pair), valueOf(null), flagOf(pair.flagged()), flagOf(null)]);
    print(pair.sinkTakesAll);
  }
}
