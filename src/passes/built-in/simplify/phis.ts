import type { Block, Instruction, Type, Value } from 'reifold/passes';
import {
  at,
  Branch,
  blockOf,
  canReplace,
  commonBound,
  Intrinsic,
  intrinsics,
  Jump,
  Phi,
  primitiveOf,
  unrefined,
} from 'reifold/passes';
import { boundOf, sharpen } from './result-types.ts';
import type { Simplifier } from './simplifier.ts';

/** How many phis a search through phis may visit. */
const MOST_PHIS = 16;

export function removeRedundantPhi(phi: Instruction, s: Simplifier): boolean {
  const value = onlyValueOf(phi);
  return value !== undefined && s.replace(phi, value, 'every way in gives the same value');
}

function onlyValueOf(phi: Instruction): Value | undefined {
  if (phi.inputs.length === 2) {
    const first = unrefined(phi.input(0));
    const second = unrefined(phi.input(1));
    if (first !== second && !first.is(Phi) && !second.is(Phi)) return undefined;
  }
  const others = phi.inputs.filter((input) => unrefined(input) !== phi);
  const [first] = others;
  if (!first || others.every((input) => input === first)) return first;
  // In a cycle of phis, the value from outside may come in on any edge; two tries cover a plain loop.
  return others
    .slice(0, 2)
    .map(unrefined)
    .find((candidate) => givesOnly(phi, candidate));
}

/** Whether `value` is all that reaches the phi, through other phis and through refinements. */
function givesOnly(phi: Instruction, value: Value): boolean {
  const web = new Set([phi]);
  for (const member of web) {
    for (const input of member.inputs) {
      const source = unrefined(input);
      if (source === value) continue;
      if (!source.is(Phi) || web.add(source).size > MOST_PHIS) return false;
    }
  }
  return true;
}

export function mergeWithTwin(phi: Instruction, s: Simplifier): boolean {
  let other = phi.previous;
  for (let tried = 0; other && tried < MOST_PHIS; other = other.previous, tried++) {
    const isTwin = other.inputs.every((input, index) => input === phi.input(index));
    if (isTwin && canReplace(s.types, phi, other))
      return s.replace(phi, other, 'another phi has the same inputs');
  }
  return false;
}

/** `c ? true : false` is `c`. */
export function replacePhiByCondition(phi: Instruction, s: Simplifier): boolean {
  if (phi.inputs.length !== 2) return false;
  const first = primitiveOf(phi.input(0));
  if (typeof first !== 'boolean' || primitiveOf(phi.input(1)) !== !first) return false;
  const join = blockOf(phi);
  const whenTrue = edgeBefore(at(join.predecessors, first ? 0 : 1), join);
  const whenFalse = edgeBefore(at(join.predecessors, first ? 1 : 0), join);
  const branch = whenTrue.from.terminator;
  if (whenTrue.from !== whenFalse.from || !branch.is(Branch)) return false;
  const [condition] = branch.inputs;
  return s.rewrite(phi, 'it repeats the condition of the branch before it', (edit) => {
    const isSame = whenTrue.from.successor(0) === whenTrue.to;
    const negation = { intrinsic: intrinsics['bool.not'] };
    edit.replace(phi, isSame ? condition : edit.insert(branch, Intrinsic, negation, [condition]));
  });
}

/** The edge into `arm` if that is a plain arm of a choice, else the edge out of it. */
function edgeBefore(arm: Block, join: Block): { readonly from: Block; readonly to: Block } {
  const isPlain = arm.predecessors.length === 1 && arm.last?.op === Jump;
  return isPlain ? { from: at(arm.predecessors, 0), to: arm } : { from: arm, to: join };
}

export function narrowPhi(phi: Instruction, s: Simplifier): boolean {
  const { types } = s;
  if (phi.type === types.int || phi.type === types.double || phi.type === types.bool) return false;
  const bounds = new Set<Type>();
  const web = new Set([phi]);
  for (const member of web) {
    for (const input of member.inputs) {
      // The phis of a loop would otherwise hold one another's types up.
      const isLookedThrough = input.is(Phi) && input.type === phi.type && web.size < MOST_PHIS;
      if (isLookedThrough) web.add(input);
      else bounds.add(boundOf(types, input));
    }
    if (bounds.has(phi.type)) return false;
  }
  const bound = commonBound(types, [...bounds], phi.type);
  return bound !== undefined && sharpen(phi, bound, s);
}

const MOST_SOURCES = 12;

/** The answer that every value which reaches a phi gives, if `value` is a phi and they are few and agree. */
export function agreedBySources<T>(value: Value, ask: (source: Value) => T | undefined): T | undefined {
  const start = unrefined(value);
  if (!start.is(Phi)) return undefined;
  let agreed: T | undefined;
  let asked = 0;
  const web = new Set([start]);
  for (const phi of web) {
    for (const input of phi.inputs) {
      if (++asked > MOST_SOURCES) return undefined;
      const origin = unrefined(input);
      if (origin.is(Phi)) {
        web.add(origin);
        continue;
      }
      const answer = ask(input);
      if (answer === undefined || (agreed !== undefined && answer !== agreed)) return undefined;
      agreed = answer;
    }
  }
  return agreed;
}
