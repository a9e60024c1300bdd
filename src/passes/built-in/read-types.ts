/**
 * Makes an instruction of the read that a type test begins with, so that `gvn` can merge the reads of several
 * tests, and `licm` can hoist them.
 *
 *                                         %d = TypeInfoReadRaw %x
 *   %a = Is %x, type(List<int>)     =>    %a = Is %x, type(List<int>), %d
 *
 * It leaves a test that has nothing to gain: one that the class decides, one in a `try`, or the only test of its value,
 * unless a loop repeats that.
 */
import type { Instruction, PassContext, Value } from 'reifold/passes';
import {
  As,
  blockOf,
  constantTypeOf,
  definePass,
  Is,
  isDecidedByClass,
  isGuarded,
  memoized,
  TypeInfoReadRaw,
  unrefined,
} from 'reifold/passes';

export default definePass({
  name: 'read-types',
  summary: "gives type tests their value's descriptor, so that they can share the read",
  bestAfter: { 'type-flow': 'a test that is decided reads nothing' },
  run(fn, cx) {
    const testsOf = new Map<Value, Instruction[]>();
    for (const block of fn.blocks()) {
      for (let test = block.first; test; test = test.next)
        if (readsDescriptor(test, cx)) memoized(testsOf, unrefined(test.input(0)), () => []).push(test);
    }
    for (const tests of testsOf.values()) {
      for (const test of tests.length > 1 ? tests : tests.filter((each) => repeatsOnOneValue(each, cx))) {
        cx.rewrite(test, 'other tests can share its read', (edit) =>
          edit.addInput(test, edit.insert(test, TypeInfoReadRaw, {}, [test.input(0)])),
        );
      }
    }
  },
});

function readsDescriptor(test: Instruction, { types }: PassContext): boolean {
  if ((test.op !== Is && test.op !== As) || test.inputs.length > 2 || isGuarded(test)) return false;
  const type = constantTypeOf(test.input(1));
  return test.input(0).kind !== 'constant' && !(type && isDecidedByClass(types, type));
}

function repeatsOnOneValue(test: Instruction, cx: PassContext): boolean {
  const block = blockOf(test);
  const forest = cx.loops(block.function);
  const loop = forest.loopOf(block);
  const value = test.input(0);
  return loop !== undefined && (value.kind !== 'instruction' || !forest.contains(loop, blockOf(value)));
}
