// Types grow without end, past what the analysis follows; the checks out there must stay.
class Box<T> {
  T value;
  Box(this.value);
}

Box<Object?> nest<T>(T value, int depth) => depth == 0 ? Box<T>(value) : nest<Box<T>>(Box<T>(value), depth - 1);

String store(Box<Object?> target, Object? value) {
  try {
    target.value = value;
    return 'stored';
  } on TypeError {
    return 'refused';
  }
}

int many<A, B>(int n, Object o) =>
    n == 0 ? (o is Map<A, B> ? 1 : 0) : many<List<A>, B>(n - 1, o) + many<A, Set<B>>(n - 1, o) + many<B, A>(n - 1, o);

void main() {
  for (final depth in [0, 3, 9, 12]) {
    final box = nest<int>(1, depth);
    print([
      store(box, nest<int>(2, depth).value),
      store(box, nest<String>('', depth).value),
      store(box, nest<int>(2, depth + 1).value),
    ]);
  }
  print(many<int, bool>(6, <List<List<Set<bool>>>, Set<List<int>>>{}));
}
