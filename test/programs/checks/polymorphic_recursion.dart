// Covariance checks far below the depth that type flow follows: some always pass, and their twins fail once.

class Shelf<T> {
  List<T> items = [];
  void put(T item) => items.add(item);
}

class Rack<T> {
  List<T> items = [];
  void put(T item) => items.add(item);
}

List<T> exact<T>(int depth) => <T>[];
List<T> narrow<T>(int depth) => depth == 0 ? <Never>[] : <T>[];

String attempt(void Function() action) {
  try {
    action();
    return 'ok';
  } on TypeError {
    return 'refused';
  }
}

void descend<T>(T value, int depth) {
  var kept = <T>[];
  var swapped = <T>[];
  void reset() {
    kept = <T>[];
    swapped = depth == 1 ? <Never>[] : <T>[];
  }

  reset();
  final rack = Rack<T>();
  if (depth == 2) rack.items = <Never>[];
  final results = [
    attempt(() => exact<T>(depth).add(value)),
    attempt(() => narrow<T>(depth).add(value)),
    attempt(() => kept.add(value)),
    attempt(() => swapped.add(value)),
    attempt(() => Shelf<T>().put(value)),
    attempt(() => rack.put(value)),
  ];
  if (depth < 4) print(results.join(' '));
  if (depth > 0) descend<List<T>>([value], depth - 1);
}

void main() => descend(1, 10);
