import assert from 'node:assert/strict';
import * as lib from './inventory.mjs';

const { Item, Shelf, Grade } = lib;
assert.equal(lib.unit, 'kg');
assert.ok(!Object.keys(lib).some((name) => name.startsWith('_') || name.includes('.')));

// Arguments
assert.equal(lib.total([1, 2, 3]), 6);
assert.equal(lib.greet('Ada'), 'Hello, Ada');
assert.equal(lib.greet('Ada', { title: 'Dr ', greeting: undefined }), 'Hello, Dr Ada');
assert.equal(lib.step(1), 2);
assert.throws(() => lib.step('1'), TypeError);
assert.throws(() => lib.step(1.5), TypeError);
assert.throws(() => lib.total([1, 'two']), TypeError);
assert.throws(() => lib.greet('Ada', { tilte: 'Dr ' }), TypeError);
assert.throws(() => lib.twice(() => 'text'), TypeError);

// Collections
const counts = [3, 1, 2];
lib.sortCounts(counts);
assert.deepEqual(counts, [1, 2, 3]);
assert.deepEqual(
  lib.mapAll(Object.freeze([1, 2]), (n) => `#${n}`),
  ['#1', '#2'],
);
assert.deepEqual(
  lib.byLength(new Set(['a', 'bb'])),
  new Map([
    [1, 'a'],
    [2, 'bb'],
  ]),
);
assert.deepEqual(lib.bounds([4, 5, 6]), [4, 6]);
assert.deepEqual(lib.divide(7, 2), { whole: 3, rest: 1 });
const bytes = Uint8Array.of(0, 5);
lib.invert(bytes);
assert.deepEqual([...bytes], [255, 250]);
const [zero, one] = lib.naturals();
assert.deepEqual([zero, one], [0, 1]);

// Classes
const item = new Item('nut', { count: 2 });
item.count++;
assert.ok(item.doubled() instanceof Item);
assert.equal(`${item.doubled()}`, '6 x nut');
assert.equal(Item.empty('bolt').count, 0);
assert.equal(JSON.stringify(item.toJson()), '{"name":"nut","count":3,"tags":["a"]}');
assert.throws(() => {
  item.count = 'many';
}, TypeError);
assert.equal(lib.grade(item), Grade.high);
const shelf = new Shelf();
shelf.put(item);
assert.equal(shelf.top, item);
const plain = { id: 1 };
shelf.put(plain);
assert.equal(shelf.top, plain);
assert.throws(() => shelf.items.push(plain), TypeError);
assert.throws(() => lib.numberShelf().put('text'), TypeError);

// Time and failure
assert.equal(await lib.later(Promise.resolve(1)), 2);
const seen = [];
for await (const tick of lib.ticks(3)) seen.push(tick);
assert.deepEqual(seen, [0, 1, 2]);
assert.throws(
  () => lib.parse('x'),
  (error) => error instanceof Error && error.message.includes('not a count: x'),
);
const mine = new RangeError('mine');
assert.throws(
  () =>
    lib.twice(() => {
      throw mine;
    }),
  (error) => error === mine,
);
