// Walks trees and rings through lazy stages that their classes gain from mixins.
// Stresses generic mixins, super calls through them, sync* and yield*.

const rounds = 900;

/// A small linear congruential generator with 30 bits of state.
class Lcg {
  int _state;
  Lcg(this._state);

  int next(int bound) {
    _state = (_state * 1664525 + 1013904223) & 0x3fffffff;
    return (_state >> 8) % bound;
  }
}

int mix(int hash, int value) => (hash * 31 + value) & 0x3fffffff;

abstract class Store<E> {
  void add(E element);
  Iterable<E> get elements;
}

/// Lazy views of a store's elements.
mixin Stages<E> on Store<E> {
  Iterable<R> select<R>(bool Function(E) test, R Function(E) convert) sync* {
    for (final element in elements) {
      if (test(element)) yield convert(element);
    }
  }

  Iterable<List<E>> batches(int width) sync* {
    var batch = <E>[];
    for (final element in elements) {
      batch.add(element);
      if (batch.length == width) {
        yield batch;
        batch = [];
      }
    }
    if (batch.isNotEmpty) yield batch;
  }
}

mixin Counting<E> on Store<E> {
  var added = 0;

  @override
  void add(E element) {
    added++;
    super.add(element);
  }
}

/// Ignores an element that repeats the one before it.
mixin Debouncing<E> on Store<E> {
  E? _last;

  @override
  void add(E element) {
    if (element == _last) return;
    _last = element;
    super.add(element);
  }
}

class Node<E> {
  final E element;
  Node<E>? left;
  Node<E>? right;
  Node(this.element);

  Iterable<E> get inOrder sync* {
    if (left case final left?) yield* left.inOrder;
    yield element;
    if (right case final right?) yield* right.inOrder;
  }
}

class Tree<E> extends Store<E> {
  final int Function(E) rank;
  Node<E>? _root;
  Tree(this.rank);

  @override
  void add(E element) => _root = _insert(_root, element);

  Node<E> _insert(Node<E>? node, E element) {
    if (node == null) return Node(element);
    if (rank(element) < rank(node.element)) {
      node.left = _insert(node.left, element);
    } else {
      node.right = _insert(node.right, element);
    }
    return node;
  }

  @override
  Iterable<E> get elements sync* {
    if (_root case final root?) yield* root.inOrder;
  }
}

/// Keeps the latest [capacity] elements.
class Ring<E> extends Store<E> {
  final int capacity;
  final _slots = <E>[];
  var _oldest = 0;
  Ring(this.capacity);

  @override
  void add(E element) {
    if (_slots.length < capacity) {
      _slots.add(element);
    } else {
      _slots[_oldest] = element;
      _oldest = (_oldest + 1) % capacity;
    }
  }

  @override
  Iterable<E> get elements sync* {
    for (var i = 0; i < _slots.length; i++) {
      yield _slots[(_oldest + i) % _slots.length];
    }
  }
}

class Index<E> = Tree<E> with Counting<E>, Stages<E>;
class History<E> = Ring<E> with Counting<E>, Debouncing<E>, Stages<E>;

int summarize<E>(Stages<E> store, int Function(E) weigh) {
  var digest = 0;
  for (final weight in store.select((element) => weigh(element).isOdd, weigh)) {
    digest = mix(digest, weight);
  }
  for (final batch in store.batches(5)) {
    digest = mix(digest, weigh(batch.last) + batch.length);
  }
  return digest;
}

void main() {
  const words = ['ash', 'birch', 'chestnut', 'hazel', 'juniper', 'pine', 'yew'];
  final random = Lcg(17);
  final history = History<String>(1500);
  var digest = 0;
  for (var round = 0; round < rounds; round++) {
    final index = Index<int>((number) => number);
    for (var i = 0; i < 300; i++) {
      index.add(random.next(10000));
      history.add(words[random.next(words.length)]);
    }
    digest = mix(digest, summarize(index, (number) => number >> 2) + index.added);
    digest = mix(digest, summarize(history, (word) => word.length));
  }
  print('added ${history.added}');
  print('digest $digest');
}
