// The type List<T> is built for every lookup,
// but only a miss needs it. The pass in pass.ts
// moves that work down to the branch for a miss.
class Missing<T> {}

Object orMissing<T>(Object? found) =>
    found ?? Missing<T>();

@pragma('reifold:never-inline')
Object lookUp<T>(Map<int, List<T>> rows, int id) =>
    orMissing<List<T>>(rows[id]);

void main() {
  final names = {0: ['ash', 'elm']};
  final sizes = {0: [3, 5, 8]};
  final kinds = <Type>{};
  for (var i = 0; i < 100; i++) {
    kinds.add(lookUp(names, i ~/ 95).runtimeType);
    kinds.add(lookUp(sizes, i ~/ 95).runtimeType);
  }
  print(kinds);
}
