// Local functions that call themselves, capture across several levels, or share a name.
class Tree<T> {
  final T value;
  final List<Tree<T>> children;
  Tree(this.value, [this.children = const []]);

  List<List<T>> paths() {
    final found = <List<T>>[];
    void body(Tree<T> node, List<T> above) {
      final path = <T>[...above, node.value];
      if (node.children.isEmpty) found.add(path);
      node.children.forEach((child) => body(child, path));
    }

    body(this, []);
    return found;
  }

  Object Function() Function() deep<S>() => () => () => Map<T, List<S>>;
}

void main() {
  String nest<T>(int depth) => depth == 0 ? '$T' : nest<List<T>>(depth - 1);
  print(nest<int>(3));

  Object self() => self;
  print(identical(self(), self));

  final made = <int Function(int)>[];
  for (var base = 1; base <= 2; base++) {
    int power(int n) => n == 0 ? 1 : base * 2 * power(n - 1);
    made.add(power);
  }
  print('${made[0](3)} ${made[1](3)} ${made[0] == made[1]}');

  {
    int pick({int b = 2, required int a}) => a * 10 + b;
    print(pick(a: 1));
  }
  {
    String pick([String? text]) => text ?? 'none';
    print(pick());
  }

  final tree = Tree('a', [Tree('b', [Tree('c')]), Tree('d')]);
  print(tree.paths());
  print(tree.deep<bool>()()());

  var reads = 0;
  late final int cached = ++reads * 100;
  int twice() => cached + cached;
  print('$reads ${twice()} $cached $reads');
}
