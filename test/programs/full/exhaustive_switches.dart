// Switches that need no default, and every way through them.
sealed class Tree<T> {}

class Leaf<T> extends Tree<T> {
  final T value;
  Leaf(this.value);
}

sealed class Inner<T> extends Tree<T> {}

class Pair<T> extends Inner<T> {
  final Tree<T> left, right;
  Pair(this.left, this.right);
}

class Numbers extends Inner<int> {}

sealed class Nothing {}

sealed class Reading {
  Object get value;
}

class Flag extends Reading {
  @override
  final bool value;
  Flag(this.value);
}

enum Tag<T> { count<int>(), ratio<double>(), title<String>() }

String texts(Tree<String> tree) => switch (tree) {
  Leaf(:var value) => value,
  Pair(left: Leaf(), right: Leaf()) => 'twig',
  Pair(left: Inner()) => 'left',
  Pair(right: Pair()) => 'right',
};

String any<T>(Tree<T>? tree) => switch (tree) { Leaf() => 'leaf', null => 'null', Pair() || Numbers() => 'inner' };
String tags<T extends num>(Tag<T> tag) => switch (tag) { Tag.count => 'count', Tag.ratio => 'ratio' };
String bound<T extends bool?>(T t) => switch (t) { true => 'yes', null => 'null', false => 'no' };
String reading(Reading r) => switch (r) { Reading(value: true) => 'on', Flag(value: false) => 'off' };
String number(num n) => switch (n) { int() => 'int', double() => 'double' };
String nested(List<bool> list) => switch (list) { [] => 'none', [true, ...] => 'yes', [false, ...] => 'no' };
String rests(List<int> list) => switch (list) { [...[]] => 'none', [...[_, ...]] => 'some' };
String constants((bool,) one) => switch (one) { const ((true,)) => 'yes', const ((false,)) => 'no' };
String casts(Object? o) => switch (o) { int() => 'int', (true || false) as bool => 'bool' };
String asserted(bool? b) => switch (b) { true! => 'yes', false => 'no' };
String impossible(Object o) => switch (o) { (_hidden: _) || ($1: _, _) => 'no', _ => 'yes', (hashCode: var h) => '$h' };
int empty(Nothing nothing) => switch (nothing) {};

int table(bool a, {required Tag? tag}) {
  final int result;
  switch ((a, tag: tag)) {
    case (true, tag: _?):
      result = 1;
    case (_, tag: null):
      result = 2;
    case (false, tag: Tag.count):
    case (false, tag: Tag.ratio):
      result = 3;
    case (false, tag: Tag.title):
      result = 4;
  }
  return result;
}

void main() {
  final leaf = Leaf('leaf');
  final twig = Pair(leaf, leaf);
  print([leaf, twig, Pair(twig, leaf), Pair(leaf, twig)].map(texts));
  print([any(leaf), any(null), any(twig), any(Numbers())]);
  print([tags(Tag.count), tags(Tag.ratio), bound(true), bound(null), bound(false)]);
  print([reading(Flag(true)), reading(Flag(false)), number(1), number(1.5)]);
  print([nested([]), nested([true, false]), nested([false]), rests([]), rests([1])]);
  print([constants((true,)), constants((false,)), casts(1), casts(false), asserted(true), asserted(false)]);
  for (final a in [true, false]) print([for (final tag in [...Tag.values, null]) table(a, tag: tag)]);
  print(impossible((1, 2)));
  for (final action in [() => casts('text'), () => asserted(null)]) {
    try {
      action();
    } on TypeError {
      print('TypeError');
    }
  }
}
