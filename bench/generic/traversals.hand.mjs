// Walks trees and rings through lazy stages that their classes gain from mixins.
// A mixin is a function from a class to its subclass; the stages are plain generators.

const rounds = 900;

class Lcg {
  constructor(seed) {
    this.state = seed;
  }
  next(bound) {
    this.state = (this.state * 1664525 + 1013904223) & 0x3fffffff;
    return (this.state >> 8) % bound;
  }
}

const mix = (hash, value) => (hash * 31 + value) & 0x3fffffff;

const Stages = (Base) =>
  class extends Base {
    *select(test, convert) {
      for (const element of this.elements()) {
        if (test(element)) yield convert(element);
      }
    }
    *batches(width) {
      let batch = [];
      for (const element of this.elements()) {
        batch.push(element);
        if (batch.length === width) {
          yield batch;
          batch = [];
        }
      }
      if (batch.length > 0) yield batch;
    }
  };

const Counting = (Base) =>
  class extends Base {
    added = 0;
    add(element) {
      this.added++;
      super.add(element);
    }
  };

const Debouncing = (Base) =>
  class extends Base {
    last = null;
    add(element) {
      if (element === this.last) return;
      this.last = element;
      super.add(element);
    }
  };

class Node {
  constructor(element) {
    this.element = element;
    this.left = null;
    this.right = null;
  }
  *inOrder() {
    if (this.left !== null) yield* this.left.inOrder();
    yield this.element;
    if (this.right !== null) yield* this.right.inOrder();
  }
}

class Tree {
  constructor(rank) {
    this.rank = rank;
    this.root = null;
  }
  add(element) {
    this.root = this.insert(this.root, element);
  }
  insert(node, element) {
    if (node === null) return new Node(element);
    if (this.rank(element) < this.rank(node.element)) node.left = this.insert(node.left, element);
    else node.right = this.insert(node.right, element);
    return node;
  }
  *elements() {
    if (this.root !== null) yield* this.root.inOrder();
  }
}

class Ring {
  constructor(capacity) {
    this.capacity = capacity;
    this.slots = [];
    this.oldest = 0;
  }
  add(element) {
    if (this.slots.length < this.capacity) {
      this.slots.push(element);
    } else {
      this.slots[this.oldest] = element;
      this.oldest = (this.oldest + 1) % this.capacity;
    }
  }
  *elements() {
    for (let i = 0; i < this.slots.length; i++) yield this.slots[(this.oldest + i) % this.slots.length];
  }
}

class Index extends Stages(Counting(Tree)) {}
class History extends Stages(Debouncing(Counting(Ring))) {}

function summarize(store, weigh) {
  let digest = 0;
  for (const weight of store.select((element) => (weigh(element) & 1) === 1, weigh)) {
    digest = mix(digest, weight);
  }
  for (const batch of store.batches(5)) {
    digest = mix(digest, weigh(batch[batch.length - 1]) + batch.length);
  }
  return digest;
}

function main() {
  const words = ['ash', 'birch', 'chestnut', 'hazel', 'juniper', 'pine', 'yew'];
  const random = new Lcg(17);
  const history = new History(1500);
  let digest = 0;
  for (let round = 0; round < rounds; round++) {
    const index = new Index((number) => number);
    for (let i = 0; i < 300; i++) {
      index.add(random.next(10000));
      history.add(words[random.next(words.length)]);
    }
    digest = mix(digest, summarize(index, (number) => number >> 2) + index.added);
    digest = mix(digest, summarize(history, (word) => word.length));
  }
  console.log(`added ${history.added}`);
  console.log(`digest ${digest}`);
}

main();
