// Edits that keep a program's meaning, made at seeded random places of real programs.
import { compile, formatDiagnostic } from 'reifold';
import * as ir from 'reifold/passes';
import { expect, test } from 'vitest';
import { outputOfCode, programsIn, read } from '../support/compile.ts';

const isHandler = (block) => block.firstAfterPhis.op === ir.Catch;
const ordinary = (fn) =>
  fn.instructions().filter(({ op }) => !op.isPhi && !op.isTerminator && op !== ir.Catch);
const callsIn = (fn) => fn.instructions().filter((each) => ir.callSiteAt(each)?.callee.isGenerator === false);
/** True, but only at run time. */
const opaque = (b) => b.intrinsic(ir.intrinsics['num.less'], [b.constant(0), b.constant(1)]);

/** Each gives the edit to make, or nothing if the function has no place for it. */
const edits = {
  duplicateTail(fn, pick) {
    const headers = ir.loopHeaders(fn);
    const block = pick(
      fn.blocks().filter((each) => each.predecessors.length > 1 && !headers.has(each) && !isHandler(each)),
    );
    if (!block || block.successors.some((next) => headers.has(next))) return undefined;
    return (edit) =>
      edit.redirectEdge(pick(block.predecessors), block, edit.cloneRegion([block]).blockOf(block));
  },
  unroll(fn, pick, cx) {
    const loop = pick(cx.loops(fn).loops);
    if (!loop || loop.blocks.length > 40) return undefined;
    return (edit) => {
      const copy = edit.cloneRegion(loop.blocks);
      for (const latch of loop.latches) {
        edit.redirectEdge(latch, loop.header, copy.blockOf(loop.header));
        edit.redirectEdge(copy.blockOf(latch), copy.blockOf(loop.header), loop.header);
      }
    };
  },
  versionLoop(fn, pick, cx) {
    const loop = pick(cx.loops(fn).loops);
    if (!loop || loop.blocks.length > 40) return undefined;
    return (edit) => {
      const { header, latches, blocks } = loop;
      const preheader = edit.splitPredecessors(
        header,
        header.predecessors.filter((from) => !latches.includes(from)),
      );
      const copy = edit.cloneRegion(blocks);
      edit.setBranch(preheader, cx.constants.primitive(pick([true, false])), header, copy.blockOf(header));
    };
  },
  bypassJoin(fn, pick) {
    const headers = ir.loopHeaders(fn);
    const isEmpty = (block) =>
      block.firstAfterPhis.op === ir.Jump && !headers.has(block) && !headers.has(block.successor(0));
    const block = pick(fn.blocks().filter((each) => each !== fn.entry && isEmpty(each)));
    return block && ((edit) => edit.redirectEdge(pick(block.predecessors), block, block.successor(0)));
  },
  split(fn, pick) {
    const position = pick(ordinary(fn));
    return position && ((edit) => edit.splitBlock(position));
  },
  merge(fn, pick) {
    const block = pick(fn.blocks().filter(ir.canMerge));
    return block && ((edit) => edit.mergeBlocks(block));
  },
  abandonCopy: (fn, pick) => (edit) => edit.cloneRegion([pick(fn.blocks())]),
  expand(fn, pick) {
    const old = pick(ordinary(fn).filter(({ op }) => op.hasResult && op !== ir.Refine));
    if (!old || old.type.kind === 'Never') return undefined;
    return (edit) =>
      edit.expand(old, (b) => {
        const again = () => b.emit(old.op, old.data, old.inputs, old.type);
        return b.choose(opaque(b), old.type, again, again);
      });
  },
  build(fn, pick) {
    const position = pick(ordinary(fn));
    return position && ((edit) => edit.build(position, (b) => b.unless(opaque(b), () => b.unreachable())));
  },
  inline(fn, pick) {
    const call = pick(callsIn(fn).filter((each) => ir.callSiteAt(each).callee.instructions().length < 80));
    return call && ((edit) => edit.inline(call));
  },
  cloneCallee(fn, pick) {
    const call = pick([...fn.instructionsOf(ir.Call)]);
    if (!call) return undefined;
    const callee = call.data.function;
    const constants = callee.parameters.flatMap((parameter, index) => {
      const argument = call.input(index);
      return parameter.role === 'value' && argument.kind === 'constant' && argument.type === parameter.type
        ? [[parameter, argument]]
        : [];
    });
    return (edit) => {
      const copy = edit.cloneFunction(callee, callee.name, { values: new Map(constants) });
      edit.replaceWith(call, ir.Call, { function: copy.function }, call.inputs);
    };
  },
  addParameter(fn, pick, cx) {
    if (pick([0, 1, 2, 3]) > 0) return undefined;
    const family = cx.get(ir.callFamilies).find(({ functions }) => functions.includes(fn));
    if (
      family.obstacle ||
      fn.kind !== 'plain' ||
      family.selectors.some(({ access, shape }) => access !== 'method' || shape.names.length > 0)
    )
      return undefined;
    const extra = { name: 'extra', type: cx.types.int, argumentAt: () => cx.constants.primitive(7) };
    return (edit) => edit.changeSignature(fn, [...fn.parameters, extra]);
  },
};

function scrambler(seed, made) {
  let state = seed;
  const pick = (items) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return items[(state >>> 8) % items.length];
  };
  return ir.definePass({
    name: 'scramble',
    run(fn, cx) {
      for (let round = 0; round < 5; round++) {
        const name = pick(Object.keys(edits));
        const change = edits[name](fn, pick, cx);
        if (change && cx.rewrite(fn, name, change)) made.add(name);
      }
    },
  });
}

const every = Number(process.env.EDIT_EVERY ?? 9);
const programs = ['core', 'full', 'apps-core', 'apps-full']
  .flatMap(programsIn)
  .filter(({ path }) => !/^(import|export|part) '(?!dart:)/m.test(read(path)));

test('random edits keep the module valid and the output the same', () => {
  const made = new Set();
  for (const [index, { name, path }] of programs.entries()) {
    if (index % every !== 0) continue;
    const pipeline = ['scramble', 'O1, scramble, scramble, O1', 'O2, scramble'][(index / every) % 3];
    const { code, diagnostics } = compile(read(path), { pipeline, passes: [scrambler(index, made)] });
    expect(diagnostics.filter(({ severity }) => severity === 'error').map(formatDiagnostic), name).toEqual(
      [],
    );
    expect(outputOfCode(code), name).toBe(read(path.replace(/dart$/, 'out')));
  }
  expect([...made].sort()).toEqual(Object.keys(edits).sort());
});
