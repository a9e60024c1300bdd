// These passes leave pairs and types in the loop.
// Add more, until the counts reach those of O2:
// devirtualize, inline, scalar-replacement, ...
class Pair<A, B> {
  final A first;
  final B second;
  Pair(this.first, this.second);

  Pair<B, A> swap() => Pair(second, first);
}

Pair<T, T> twin<T>(T value) => Pair(value, value);

void main() {
  var sum = 0;
  for (var i = 0; i < 1000; i++) {
    final pair = twin(i).swap();
    sum += pair.first * pair.second;
  }
  print(sum);
}
