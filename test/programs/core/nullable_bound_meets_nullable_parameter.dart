// A `Q` is no `Object`, so it is its bound `num?` that says what `T` is.
List<T> present<T extends Object>(T? value) => [if (value != null) value];

bool givesNumbers<Q extends num?>(Q value) {
  final list = present(value);
  return list.first.isFinite && list is! List<int>;
}

void main() => print(givesNumbers<int>(1));
