/**
 * Sparse conditional constant propagation (Wegman and Zadeck). It assumes that no block runs and that every value is
 * constant until it learns otherwise, so it finds the constants that go round a loop, which `simplify` misses.
 *
 *   b1: %x = Phi b0: 1, b2: %y                 b1: ...
 *       ...                         becomes    b2: Call print 1
 *   b2: %y = Intrinsic num.multiply %x, %x
 *       Call print %y
 *
 * It looks at one function at a time, and knows nothing of fields and calls.
 */
import {
  type Block,
  Branch,
  blockOf,
  type Constant,
  defineAnalysis,
  definePass,
  foldIntrinsic,
  type Instruction,
  Intrinsic,
  Phi,
  primitiveOf,
  Refine,
  type Value,
} from 'reifold/passes';

/** The lattice. What is known of a value only ever moves to the right. */
type Knowledge = 'unseen' | Constant | 'varies';

function meet(a: Knowledge, b: Knowledge): Knowledge {
  if (a === 'unseen') return b;
  return b === 'unseen' || a === b ? a : 'varies';
}

/** Gives the constant that a value always is, if there is one. */
export const conditionalConstants = defineAnalysis({
  name: 'conditional-constants',
  run(fn, cx) {
    const known = new Map<Value, Knowledge>(fn.parameters.map((parameter) => [parameter, 'varies']));
    /** For each block that may run, the predecessors that it may be entered from. */
    const enteredFrom = new Map<Block, Set<Block>>([[fn.entry, new Set()]]);
    const work = new Set(fn.entry.instructions());

    const knowledgeOf = (value: Value): Knowledge =>
      value.kind === 'constant' ? value : (known.get(value) ?? 'unseen');
    const constantOf = (value: Value): Constant | undefined => {
      const knowledge = knowledgeOf(value);
      return typeof knowledge === 'string' ? undefined : knowledge;
    };

    function evaluate(instruction: Instruction): Knowledge {
      const { inputs } = instruction;
      const block = blockOf(instruction);
      if (instruction.is(Phi)) {
        const isTaken = block.predecessors.map((from) => enteredFrom.get(block)?.has(from));
        return inputs
          .filter((_, edge) => isTaken[edge])
          .map(knowledgeOf)
          .reduce(meet, 'unseen');
      }
      if (instruction.is(Refine)) return knowledgeOf(instruction.input(0));
      if (!instruction.is(Intrinsic)) return 'varies';
      return foldIntrinsic(cx.module, instruction.data.intrinsic, inputs.map(constantOf)) ?? 'varies';
    }

    function follow(from: Block, to: Block): void {
      const sources = enteredFrom.get(to) ?? new Set();
      if (sources.has(from)) return;
      for (const instruction of sources.size === 0 ? to.instructions() : to.phis()) work.add(instruction);
      enteredFrom.set(to, sources.add(from));
    }

    for (const instruction of work) {
      work.delete(instruction);
      const block = blockOf(instruction);
      if (instruction.op.isTerminator) {
        const only = onlySuccessor(block, constantOf);
        for (const successor of only ? [only] : block.successors) follow(block, successor);
      }
      const knowledge = evaluate(instruction);
      if (knowledge === knowledgeOf(instruction)) continue;
      known.set(instruction, knowledge);
      for (const user of instruction.usedBy) if (enteredFrom.has(blockOf(user))) work.add(user);
    }
    return constantOf;
  },
});

function onlySuccessor(block: Block, constantOf: (value: Value) => Constant | undefined): Block | undefined {
  const condition = block.terminator.is(Branch) && constantOf(block.terminator.input(0));
  return condition ? block.successor(primitiveOf(condition) ? 0 : 1) : undefined;
}

export default definePass({
  name: 'sccp',
  summary: 'propagates constants through loops and the branches that they decide',
  bestAfter: { inline: 'it turns parameters into constants' },
  run(fn, cx) {
    const constantOf = cx.get(conditionalConstants, fn);
    for (const branch of fn.instructionsOf(Branch)) {
      const block = blockOf(branch);
      const only = onlySuccessor(block, constantOf);
      if (only) cx.rewrite(branch, 'it always goes the same way', (edit) => edit.keepOnlyEdge(block, only));
    }
    for (const instruction of [...fn.instructionsOf(Phi), ...fn.instructionsOf(Intrinsic)]) {
      const constant = constantOf(instruction);
      if (constant) cx.replace(instruction, constant, 'it is the same on every path that runs');
    }
  },
});
