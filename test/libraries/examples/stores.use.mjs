import assert from 'node:assert/strict';
import { once } from 'node:events';
import * as lib from './stores.mjs';

const { deepEqual, equal, ok, throws } = assert;

function shared() {
  const [store, out] = [new lib.Store(), {}];
  store.share(out);
  return [store, out];
}

// The parts of a copy keep their identity, so a write to one is not lost.
{
  const [store, out] = shared();
  store.branch('a', 1);
  const { a } = out.tree;
  store.branch('b', 2);
  store.branch('a', 3);
  deepEqual(a, [1, 3]);
  store.wrap('a');
  a.push(4);
  deepEqual(out.tree, { a: [[1, 3, 4]], b: [2] });
}

// Collections of two kinds differ, and so do two objects of the caller's.
{
  const [store, out] = shared();
  store.clear('a', false);
  store.clear('a', true);
  deepEqual(out.tree, { a: new Set() });
  store.put('b', /b/);
  out.tree.b = /c/;
  throws(() => store.branch('c', 1), /both changed it/);
}

// A loop over a copy goes through each key once.
{
  const [store, out] = [new lib.Store(), []];
  store.shareSorted(out);
  for (const key of 'ab') store.count(key);
  let steps = 0;
  for (const key of out[0].keys()) {
    ok(++steps <= 2);
    store.count(key);
  }
  store.doubleCounts();
  deepEqual([...out[0]].flat(), ['a', 4, 'b', 4]);
}

// A cast follows its source, and a list of the user's class follows a listener.
{
  const [store, out] = shared();
  store.addNumber(1);
  deepEqual(out.cast, [1]);
  store.listener()(2);
  await null;
  deepEqual(out.custom, [2]);
}

// To store a collection again keeps its copy, unless the caller has changed that.
{
  const [store, out] = [new lib.Store(), {}];
  store.report(out, 1);
  const { log } = out;
  store.report(out, 2);
  equal(out.log, log);
  log.reverse();
  store.report(out, 3);
  deepEqual(out.log, [1, 2, 3]);
  const rows = [];
  lib.prepend(rows, 3);
  deepEqual(rows, [[2], [1], [0, -1]]);
  lib.regroup(out, 20_000);
  equal(out.all.length, 20_000);
}

// A copy that cannot be written holds back no other.
{
  const [store, outs] = [new lib.Store(), [{}, {}, {}]];
  for (const out of outs) store.report(out, 0);
  Object.freeze(outs[1].log);
  throws(() => store.log(1), TypeError);
  store.log(2);
  for (const index of [0, 2]) deepEqual(outs[index].log, [0, 0, 0, 1, 2]);
}

// A call that throws reports a lost write too.
{
  const [store, out] = [new lib.Store(), {}];
  store.report(out, 1);
  out.log.push(2);
  throws(() => store.log(3, { fails: true }), /failed/);
  assert.match((await once(process, 'unhandledRejection'))[0].message, /both changed it/);
}

// An asynchronous call keeps its collections to its end.
{
  const groups = {};
  equal(await lib.useBothWays(groups, async () => void lib.show(groups)), 2);
  deepEqual(groups, { own: [1, 2] });
  await lib.groupAll(
    groups,
    (async function* () {
      for (let n = 0; n < 1000; n++) yield n;
    })(),
  );
  deepEqual([groups[0].length, groups[1].at(-1)], [500, 999]);
}

// Other calls may write to a collection that one of them holds.
{
  const groups = {};
  const calls = [1, 2].map(() => lib.addAfter(groups, Promise.resolve()));
  for (const n of [1, 2]) lib.group(groups, 'a', n);
  await Promise.all(calls);
  deepEqual(groups, { a: [1, 2, 0, 0] });
}

// An asynchronous call takes the error of its own lost write.
{
  const groups = {};
  const call = lib.addAfter(groups, Promise.resolve());
  groups.a.push(1);
  await assert.rejects(call, /both changed it/);
}

// While another call goes on, Dart still sees what the caller writes.
{
  const groups = {};
  lib.hang();
  await lib.groupLater(groups, 'a', 1);
  groups.a.push(2);
  equal(lib.show(groups), '{a: [1, 2]}');
  lib.group(groups, 'a', 3);
  deepEqual(groups, { a: [1, 2, 3] });
}
