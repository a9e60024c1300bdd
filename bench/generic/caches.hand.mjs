// Serves lookups through least-recently-used caches, and indexes what they evict.

const rounds = 1500000;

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

class Entry {
  constructor(key, value) {
    this.key = key;
    this.value = value;
    this.newer = null;
    this.older = null;
  }
}

class Cache {
  constructor(capacity, load, onEvict) {
    this.capacity = capacity;
    this.load = load;
    this.onEvict = onEvict;
    this.entries = new Map();
    this.newest = null;
    this.oldest = null;
    this.misses = 0;
  }
  get(key) {
    let entry = this.entries.get(key);
    if (entry === undefined) {
      this.misses++;
      if (this.entries.size === this.capacity) this.evict(this.oldest);
      entry = new Entry(key, this.load(key));
      this.entries.set(key, entry);
    } else {
      this.unlink(entry);
    }
    entry.older = this.newest;
    entry.newer = null;
    if (this.newest !== null) this.newest.newer = entry;
    this.newest = entry;
    this.oldest ??= entry;
    return entry.value;
  }
  evict(entry) {
    this.unlink(entry);
    this.entries.delete(entry.key);
    this.onEvict(entry.key, entry.value);
  }
  unlink({ newer, older }) {
    if (newer === null) this.newest = older;
    else newer.older = older;
    if (older === null) this.oldest = newer;
    else older.newer = newer;
  }
}

class Index {
  constructor() {
    this.sets = new Map();
  }
  add(key, value) {
    let values = this.sets.get(key);
    if (values === undefined) {
      values = new Set();
      this.sets.set(key, values);
    }
    values.add(value);
  }
  digest(weigh) {
    let digest = 0;
    for (const values of this.sets.values()) {
      for (const value of values) digest = mix(digest, weigh(value));
    }
    return digest;
  }
}

function main() {
  const random = new Lcg(29);
  const names = Array.from({ length: 3001 }, () => `n${random.next(999983)}`);
  const byRest = new Index();
  const byName = new Index();
  const nameOf = new Cache(
    1000,
    (id) => names[id],
    (id, name) => byRest.add(id % 97, name),
  );
  const sizeOf = new Cache(
    700,
    (name) => name.length * name.charCodeAt(1),
    (name, size) => byName.add(name, size % 5),
  );
  let sizes = 0;
  for (let round = 0; round < rounds; round++) {
    const id = random.next(4) === 0 ? random.next(3001) : random.next(600);
    sizes = mix(sizes, sizeOf.get(nameOf.get(id)));
  }
  console.log(`sizes ${sizes}`);
  console.log(`misses ${nameOf.misses} ${sizeOf.misses}`);
  console.log(`evicted ${byRest.digest((name) => name.length)} ${byName.digest((size) => size)}`);
}

main();
