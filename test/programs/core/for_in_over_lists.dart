// A list that changes length under a for-in is caught at the next step; other changes are seen.
void walk(String label, List<int> list, void Function(List<int>, int) change) {
  final seen = <int>[];
  try {
    for (final item in list) {
      seen.add(item);
      change(list, item);
    }
    print('$label: $seen');
  } on ConcurrentModificationError {
    print('$label: stopped after $seen');
  }
}

void main() {
  walk('grow', [1, 2, 3], (list, item) => list.add(item));
  walk('shrink at the end', [1, 2], (list, item) => item == 2 ? list.removeLast() : null);
  walk('overwrite', [1, 2, 3], (list, item) => list[2] = item * 10);
  walk('same length', [1, 2, 3], (list, item) => list..removeAt(0)..add(9));
  walk('view', <num>[4, 5].cast<int>(), (list, item) {});
  walk('empty', const [], (list, item) {});

  final growing = [1, 2];
  for (final item in growing) {
    growing.add(item);
    break;
  }
  print(growing);

  var source = [1, 2];
  final readers = <int Function()>[];
  for (var item in source) {
    source = [];
    readers.add(() => item += 10);
  }
  print([for (final read in readers) read() + read()]);

  late int last;
  for (last in {7, 8}) {}
  print(last);
}
