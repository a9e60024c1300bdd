import assert from 'node:assert/strict';
import * as api from './foreign.mjs';

const point = { x: 1 };
assert.equal(api.moved(point), point);
assert.deepEqual(Reflect.ownKeys(point), ['x']);
assert.equal(point.x, 2);
assert.deepEqual(api.origin(), { x: 0 });
assert.equal(api.row([point, {}])[1], point);
assert.equal(api.legacy(point), point);
assert.throws(() => api.moved(1), TypeError);
assert.throws(() => api.grown(point), TypeError);

assert.deepEqual([api.larger, api.Legacy], [undefined, undefined]);

const buffer = new ArrayBuffer(2);
const values = [
  point,
  [1],
  () => 1,
  'a',
  1n,
  Symbol.iterator,
  null,
  new Date(),
  buffer,
  new DataView(buffer),
];
for (const value of [...values, new Uint8Array(buffer)]) {
  assert.equal(api.same(value), value);
  assert.equal(api.byValue(value), value);
  assert.equal(api.first([value]), value);
}
assert.equal(api.property({ point }, 'point'), point);
assert.equal(api.isMissing(undefined), true);

const array = [1, 2];
assert.equal(api.grown(array), array);
assert.deepEqual(array, [1, 2, 3]);
assert.equal(api.asArray(array), array);
const bytes = Uint8Array.of(5);
assert.equal(api.cleared(bytes), bytes);
assert.equal(bytes[0], 0);
assert.equal(api.doubler()(4), 8);
assert.equal(await api.loud(Promise.resolve('a')), 'A');
