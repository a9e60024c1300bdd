import { isObservable } from '../../../ir/effects.ts';
import type { Instruction, InstructionOf } from '../../../ir/instruction.ts';
import * as ops from '../../../ir/ops/index.ts';
import type { Op } from '../../../ir/ops/op.ts';
import { cutAfterDeadEnd, dropIdleGuard, foldBranch, neverCompletes } from './branches.ts';
import { callGenericDirectly } from './calls.ts';
import { simplifyIntrinsic } from './intrinsics.ts';
import { foldBoundsCheck, readKnownField } from './objects.ts';
import { mergeWithTwin, narrowPhi, removeRedundantPhi, replacePhiByCondition } from './phis.ts';
import * as results from './result-types.ts';
import type { Rule, Simplifier } from './simplifier.ts';
import { foldTypeExpression } from './type-expressions.ts';
import { answerRawRead, answerVariableRead } from './type-reads.ts';
import { foldAs, foldIs, foldNullCheck } from './type-tests.ts';

/** The rules of each op, in the order in which they are tried. */
const RULES: ReadonlyMap<Op, Rule> = new Map([
  on(ops.Phi, removeRedundantPhi, mergeWithTwin, replacePhiByCondition, narrowPhi),
  on(ops.Branch, foldBranch),
  on(ops.Guard, dropIdleGuard),
  on(ops.Intrinsic, simplifyIntrinsic, results.sharpenIntrinsic),
  on(ops.BoundsCheck, foldBoundsCheck),
  on(ops.FieldGet, readKnownField, results.sharpenFieldGet),
  on(ops.Allocate, results.sharpenNewObject),
  on(ops.NewList, results.sharpenNewObject),
  on(ops.Closure, results.sharpenNewObject),
  on(ops.Call, results.sharpenCall),
  on(ops.CallClosure, callGenericDirectly, results.sharpenClosureCall),
  on(ops.TypeInfoReadRaw, answerRawRead),
  on(ops.TypeInfoReadVariable, answerVariableRead),
  on(ops.TypeInfoExpression, foldTypeExpression),
  on(ops.Is, foldIs),
  on(ops.As, foldAs, results.sharpenAs),
  on(ops.NullCheck, foldNullCheck, results.sharpenNullCheck),
  on(ops.Refine, results.simplifyRefine),
]);

export function applyRules(instruction: Instruction, s: Simplifier): boolean {
  const { op, type } = instruction;
  if (neverCompletes(instruction) && cutAfterDeadEnd(instruction, s)) return true;
  if (op.hasResult && instruction.usedBy.length === 0 && removeUnused(instruction, s)) return true;
  if (RULES.get(op)?.(instruction, s)) return true;
  return type === s.types.null && results.useNullConstant(instruction, s);
}

function on<O extends Op>(op: O, ...rules: Rule<InstructionOf<O>>[]): [Op, Rule] {
  const chain = rules.reduce(
    (first, second) => (instruction, s) => first(instruction, s) || second(instruction, s),
  );
  return [op, (instruction, s) => instruction.is(op) && chain(instruction, s)];
}

/** What folding leaves behind would otherwise keep blocks from looking empty. */
function removeUnused(instruction: Instruction, s: Simplifier): boolean {
  const { effects } = instruction;
  if (isObservable(effects) || effects.allocates) return false;
  return s.rewrite(instruction, 'nothing uses it', (edit) => edit.remove(instruction));
}
