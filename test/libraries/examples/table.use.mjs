import assert from 'node:assert/strict';
import { EventEmitter, on } from 'node:events';
import * as lib from './table.mjs';

const { Box, Circle, Named, Oops, Planet, Point, Shape } = lib;
const { deepEqual, equal, ok, rejects, throws } = assert;
const refuses = (call, message = /./) => throws(call, { name: 'TypeError', message });

// Primitives, null and parameters.
const right = [1, 1.5, 2, true, 's', 2n];
equal(lib.all(...right), '1 1.5 2 true s 3');
for (const [index, name] of ['i', 'd', 'n', 'b', 's', 'big'].entries())
  for (const wrong of [null, undefined, {}, Symbol(), Object(right[index])])
    refuses(() => lib.all(...right.with(index, wrong)), new RegExp(`^all: ${name} must be`));
refuses(() => lib.all(...right.with(0, Number.NaN)));
equal(lib.square(2n ** 40n), 2n ** 80n);
deepEqual(
  [lib.optional(), lib.optional(1, null), lib.optional(null, undefined)],
  ['null 5', '1 null', 'null 5'],
);
equal(lib.named({ a: 1 }), '1 2 none');
equal(lib.named({ a: 1, b: null, toString: 't' }), '1 null t');
refuses(() => lib.named(), /lacks the key 'a'/);
refuses(() => lib.named({ a: 1, c: 2 }), /has the key 'c'/);
for (const wrong of [1, [], new Date(), Promise.resolve()]) refuses(() => lib.named(wrong), /a plain object/);

// Collections.
const [list, set, map] = [[5], new Set(), new Map()];
lib.grow(list, set, map);
deepEqual([list, set, map], [[5, 1], new Set(['new']), new Map([[1, 'one']])]);
deepEqual([list, set, map].map(Reflect.ownKeys), [['0', '1', 'length'], [], []]);
refuses(() => lib.grow(Object.freeze([]), set, map));
refuses(() => lib.grow([], [], map), /set must be a Set/);
refuses(() => lib.grow([], set, {}), /map must be a Map/);
throws(() => lib.grow(new Int32Array(1), set, map), /length of the list cannot change/);
const shuffled = [1, 2, 3];
lib.shuffle(shuffled);
deepEqual(shuffled, [7, 8, 9, 2]);
const floats = Float64Array.of(1);
lib.halve(floats);
equal(floats[0], 0.5);
refuses(() => lib.halve(Int32Array.of(1)), /must be an integer/);
const counts = {};
for (const key of ['a', 'a', '__proto__', 'toString']) lib.count(counts, key);
equal(JSON.stringify(counts), '{"a":2,"__proto__":1,"toString":1}');
refuses(() => lib.count(Object.freeze({}), 'a'));
const groups = {};
lib.group(groups, 'k', 1);
lib.group(groups, 'k', 2);
deepEqual(groups, { k: [1, 2] });
await new Promise((done) => lib.groupLater(groups, done));
deepEqual(groups.later, [3]);
const pairs = [];
lib.lendInRecord(pairs);
deepEqual(pairs, [[1, [2]]]);
const lent = [];
const edit = () => lent.at(-1)[0].push(3);
lib.lend(lent, () => {}, true);
lib.lend(lent, edit, false);
deepEqual(lent, [[[1, 2]], [[1, 3]]]);
throws(() => lib.lend(lent, edit, true), /both changed it/);
await lib.lendLater(lent);
equal(lent.at(-1).length, 4);
lib.lendLazy(lent);
deepEqual(
  lent.at(-1).map((each) => [...each]),
  [[1], [2]],
);
const [shared, sharedLists] = [[], {}];
lib.share(shared, sharedLists);
lib.addToShared(1);
deepEqual([sharedLists, shared], [{ list: [1] }, [new Set([1]), { a: [1] }, new Set([-1]), [1]]]);
await new Promise((done) => lib.addToSharedLater(2, done));
deepEqual(shared, [new Set([1, 2]), { a: [1, 2] }, new Set([-2, -1]), [1, 2]]);
lib.replaceShared();
deepEqual([sharedLists.list, shared[0], shared[1]], [[0, 2], new Set([2]), { a: [] }]);
sharedLists.list.push(7);
throws(() => lib.addToShared(3), /both changed it/);
deepEqual(sharedLists.list, [0, 2, 7]);
deepEqual(
  Array.from(lib.fillInSteps(sharedLists), () => sharedLists.steps.length),
  [0, 1],
);
deepEqual(sharedLists.steps, [0, 1]);
// A call that never ends holds back no write.
lib.hang();
for (const n of [4, 5]) await new Promise((done) => lib.addToSharedLater(n, done));
deepEqual(shared[0], new Set([2, 3, 4, 5]));
const kept = [1];
lib.keep(kept);
kept.push(2);
lib.addToKept(3);
deepEqual([lib.keptSum(), kept], [6, [1, 2, 3]]);
kept.push('four');
refuses(() => lib.keptSum(), /keep: list\[i\] must be an integer, but is "four"/);
equal(lib.same(list), list);
ok(lib.isSame(list, list) && !lib.isSame(list, [...list]));
refuses(() => lib.widen(list));
lib.own()[0].push(9);
deepEqual(lib.own(), [[1], [2]]);
lib.visit((lists, aSet, aMap) => {
  for (const write of [() => lists.pop(), () => lists[0].pop(), () => aSet.add(2), () => aMap.clear()])
    refuses(write);
});
throws(() => lib.sumWhile(list, () => list.pop()), /RangeError/);
refuses(() => lib.sumWhile(new Array(1), () => {}), /is undefined/);

// By the value.
const ring = [];
ring.push(ring);
for (const value of [
  1,
  's',
  true,
  null,
  2n,
  ring,
  {},
  new Map(),
  new Set(),
  new Date(),
  /x/,
  Symbol(),
  () => {},
  floats,
  Point.origin,
])
  equal(lib.echo(value), value);
deepEqual([[], {}, new Set(), Point.origin, undefined, 1n, /x/].map(lib.kindOf), [
  'list',
  'map',
  'set',
  'point',
  'null',
  'primitive',
  'other',
]);
equal(lib.encode({ a: [1, null, { b: 'c' }] }), '{"a":[1,null,{"b":"c"}]}');
throws(() => lib.encode(ring), /Cyclic/);
const hostile = '{"__proto__":{"polluted":true}}';
deepEqual(lib.decode(hostile), JSON.parse(hostile));
deepEqual(lib.clone(JSON.parse(hostile)), JSON.parse(hostile));
deepEqual(lib.notJson(), new Map([['a', 1]]));
const target = {};
lib.put(target, '__proto__');
deepEqual(target, JSON.parse(hostile));
equal({}.polluted, undefined);
const [first, second, third, { k }] = lib.mixed();
deepEqual([first, second, third, k instanceof Point], [[1], new Set([1, 2]), new Map([[1, 'a']]), true]);
const cyclic = lib.cyclic();
equal(cyclic.self[0], cyclic);
let depth = 0;
for (let value = lib.deep(50_000); value !== 0; value = value[0]) depth++;
equal(depth, 50_000);
for (const which of [0, 3, 4]) {
  const secret = lib.secret(which);
  deepEqual([Reflect.ownKeys(secret), lib.echo(secret) === secret], [[], true]);
}
deepEqual(
  [1, 2].map((which) => lib.kindOf(lib.secret(which))),
  ['date', 'list'],
);
for (const value of [undefined, null, ring, {}, 1n, () => {}, Point.origin])
  equal(lib.identity(value), value);
deepEqual([lib.typeName(1), lib.typeName(1, { $types: ['int'] })], ['num', 'int']);
refuses(() => lib.typeName('1'));
refuses(() => lib.typeName(1, { $types: ['String'] }), /a subtype of num/);

// Typed data.
lib.bytes()[0] = 7;
lib.lockedBytes()[1] = 8;
deepEqual([...lib.bytes()], [7, 0]);
const chunks = [Buffer.alloc(1), new Uint8Array(1)];
deepEqual(
  [lib.bytes(), ...chunks].map((each) => lib.indexOfBytes(chunks, each)),
  [0, 1, 2],
);
const data = new DataView(new ArrayBuffer(2), 1);
deepEqual([lib.marked(data) === data, [...new Uint8Array(data.buffer)]], [true, [0, 1]]);
refuses(() => lib.readAfter([1], 0, () => {}), /Uint8Array/);
for (let how = 0; how <= 14; how++) {
  const buffer = new ArrayBuffer(4, { maxByteLength: 4 });
  let seen = [];
  try {
    seen = lib.readAfter(new Uint8Array(buffer), how, () => buffer.resize(1));
  } catch (error) {
    ok(/RangeError|Concurrent|DataView/.test(error), `${how}: ${error}`);
  }
  ok(seen.every(Number.isInteger), `${how}: ${seen}`);
}

// Time.
for await (const n of lib.endless()) if (n === 2) break;
equal(lib.getCancelled(), 1);
let isClosed = false;
async function* letters(...values) {
  try {
    yield* values;
  } finally {
    isClosed = true;
  }
}
deepEqual([await lib.firstTwo(letters(1, 2, 3, 4)), isClosed], [[1, 2], true]);
await rejects(lib.firstTwo(letters('a')), TypeError);
deepEqual(await lib.slowly(letters(1, 2, 3)), [1, 2, 3]);
await rejects(lib.slowly(letters(Promise.reject(new Error('mine')))), { message: 'mine' });
const silent = new EventEmitter();
await lib.giveUp(on(silent, 'data'));
equal(silent.listenerCount('data'), 0);
await lib.giveUp(letters(new Promise(() => {})));
const [two] = lib.doubled([1, 'never read']);
equal(two, 2);
equal(lib.lastOfTwo([1, 2, 'never read'].values()), 2);
throws(() => [...lib.stepsOf(lib.fail)], { message: 'Oops 1' });
const promise = lib.untyped();
deepEqual([await promise, lib.kindOf(promise), lib.echo(promise) === promise], [[1], 'future', true]);
await rejects(lib.failLater(), ({ cause }) => cause instanceof Oops && cause.code === 7);
deepEqual([await lib.either(() => 1), await lib.either(async () => 2)], [1, 2]);
await rejects(
  lib.either(async () => 'text'),
  TypeError,
);
deepEqual(lib.nextDay(new Date(0)), new Date(86_400_000));
refuses(() => lib.nextDay(new Date(Number.NaN)));

// Records and functions.
deepEqual(lib.swap({ id: 1, name: 'n' }, [2, 3]), { $1: 4, name: 'n' });
refuses(() => lib.swap({ id: 1 }, [2, 3]));
refuses(() => lib.swap({ id: 1, name: 'n' }, [2]));
const listener = () => {};
deepEqual(
  [lib.listen(listener), lib.listen(listener), lib.firstListener(), lib.unlisten(listener)],
  [1, 1, listener, true],
);
deepEqual(Object.keys(listener), []);
const step = lib.stepper();
deepEqual([step(1), step(1, { by: 2 }), lib.isStepper(step), lib.stepper()], [2, 3, true, step]);
refuses(() => step('1'));

// Classes.
const point = new Point(1, 2).plus(Point.parse('2')).negate();
deepEqual(
  [`${point}`, point.get(1), point.equals(new Point(-3, -2)), Point.name],
  ['(-3, -2)', -2, true, 'Point'],
);
equal(Point.origin, Point.origin);
equal(++Point.made, 1);
refuses(() => (point.x = 1));
refuses(() => point.plus({ x: 1, y: 2 }));
refuses(() => point.plus(Object.create(point)));
refuses(() => Point.prototype.negate.call(new Circle()));
refuses(() => new (class extends Point {})(1, 2), /cannot extend/);
refuses(() => new Shape());
const [circle, blob] = lib.shapes();
deepEqual(
  [circle, blob].map((shape) => shape.describe()),
  ['circle!', 'blob'],
);
deepEqual(
  [Shape, Circle, Named].map((cls) => [circle instanceof cls, blob instanceof cls]),
  [
    [true, true],
    [true, false],
    [true, false],
  ],
);
circle.name = 'round';
equal(lib.nameOf(circle), 'round');
refuses(() => circle.tags.get('a').push(2));
equal(lib.lowest(new Set([Point.origin, point])), point);
ok(lib.hasOrigin(new Set([new Point(0, 0)])));
deepEqual(
  [lib.pause().inMilliseconds, lib.seconds(lib.pause().times(2)), lib.Duration],
  [2000, 4, undefined],
);
refuses(() => new (lib.pause().constructor)());
deepEqual(
  Planet.values.map((each) => [each.name, each.index, each.moons, `${each}`]),
  [
    ['earth', 0, 1, 'Planet.earth'],
    ['mars', 1, 2, 'Planet.mars'],
  ],
);
equal(Planet.values[1], Planet.mars);
const box = new Box(1, { $types: ['int'] });
deepEqual([lib.unbox(box), box.type, new Box(1).type, box.map(String).value], [2, 'int', 'dynamic', '1']);
equal(box.printer, box.printer);
refuses(() => (box.value = 'text'));
refuses(() => lib.unbox(new Box(1)), /Box<int>.*\$types/);
deepEqual([lib.listBox().value, box.counted().value, [...new lib.Range()]], [[1], [1, 1], [1, 2]]);
deepEqual(
  [lib.largest([1, 3, 2]), lib.largest(['b', 'a']), lib.largest([point, Point.origin])],
  [3, 'b', Point.origin],
);

// Variables and exceptions.
deepEqual(lib.primes, [2, 3]);
refuses(() => lib.primes.push(5));
throws(() => lib.getLoud(), /ran/);
lib.setTitle(' t ');
deepEqual([lib.getTitle(), lib.setLoud], ['t', undefined]);
throws(
  lib.fail,
  (error) => error.constructor === Error && error.message === 'Oops 1' && error.cause.code === 1,
);
throws(lib.failWithList, { message: '[1]' });
refuses(() => lib.cast('text'), /is not a subtype of type 'int'/);
for (const thrown of [new TypeError('mine'), new RangeError('mine'), 'text', null, undefined, {}]) {
  const isThrown = (error) => error === thrown;
  throws(
    () =>
      lib.passOn(() => {
        throw thrown;
      }),
    isThrown,
  );
  throws(
    () => [
      ...lib.stepsOf(() => {
        throw thrown;
      }),
    ],
    isThrown,
  );
  await rejects(lib.passOnLater(Promise.reject(thrown)), isThrown);
}
for (const error of [new Error(), new TypeError(), new RangeError()])
  equal(
    lib.thrownBy(() => {
      throw error;
    }),
    error,
  );
equal(lib.caught(lib.fail), 'code 1');
const unhandled = [];
process.on('unhandledRejection', ({ cause }) => unhandled.push(cause.code));
deepEqual([await lib.forget(), await lib.either(() => 2), unhandled.sort()], [1, 2, [1, 1, 7]]);
process.removeAllListeners('unhandledRejection');
throws(() => lib.recurse(0), RangeError);

deepEqual([lib.takesGeneric, lib.Twice], [undefined, undefined]);
