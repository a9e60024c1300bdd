import type { Instruction, InstructionOf, Op } from 'reifold/passes';
import {
  Allocate,
  As,
  BoundsCheck,
  Branch,
  Call,
  CallClosure,
  Closure,
  FieldGet,
  Guard,
  Intrinsic,
  Is,
  isObservable,
  NewList,
  NullCheck,
  Phi,
  Refine,
  TypeInfoExpression,
  TypeInfoReadRaw,
  TypeInfoReadVariable,
} from 'reifold/passes';
import { cutAfterDeadEnd, dropIdleGuard, foldBranch, neverCompletes } from './control-flow.ts';
import { simplifyIntrinsic } from './intrinsics.ts';
import { callGenericDirectly, foldBoundsCheck, readKnownField } from './objects.ts';
import { mergeWithTwin, narrowPhi, removeRedundantPhi, replacePhiByCondition } from './phis.ts';
import * as results from './result-types.ts';
import type { Rule, Simplifier } from './simplifier.ts';
import { foldTypeExpression } from './type-expressions.ts';
import { answerRawRead, answerVariableRead } from './type-reads.ts';
import { foldAs, foldIs, foldNullCheck } from './type-tests.ts';

/** The rules of each op, in the order in which they are tried. */
const RULES: ReadonlyMap<Op, Rule> = new Map([
  on(Phi, removeRedundantPhi, mergeWithTwin, replacePhiByCondition, narrowPhi),
  on(Branch, foldBranch),
  on(Guard, dropIdleGuard),
  on(Intrinsic, simplifyIntrinsic, results.sharpenIntrinsic),
  on(BoundsCheck, foldBoundsCheck),
  on(FieldGet, readKnownField, results.sharpenFieldGet),
  on(Allocate, results.sharpenNewObject),
  on(NewList, results.sharpenNewObject),
  on(Closure, results.sharpenNewObject),
  on(Call, results.sharpenCall),
  on(CallClosure, callGenericDirectly, results.sharpenClosureCall),
  on(TypeInfoReadRaw, answerRawRead),
  on(TypeInfoReadVariable, answerVariableRead),
  on(TypeInfoExpression, foldTypeExpression),
  on(Is, foldIs),
  on(As, foldAs, results.sharpenAs),
  on(NullCheck, foldNullCheck, results.sharpenNullCheck),
  on(Refine, results.simplifyRefine),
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
