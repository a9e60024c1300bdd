import type { Block, CallSite, Instruction, IrFunction, Module, Parameter, Value } from 'reifold/passes';
import {
  Allocate,
  As,
  at,
  Branch,
  Call,
  CallClosure,
  CallMethod,
  Closure,
  FieldSet,
  foldIntrinsic,
  Is,
  knownClosure,
  NewList,
  primitiveOf,
  Refine,
  Return,
  State,
  sizeOf,
  TypeInfoExpression,
  unrefined,
} from 'reifold/passes';

/** A function grows to this size at most: past it, V8 is slow to optimize it, or never does. */
const LARGEST_CALLER = 400;
/** Even `always-inline` stops here, so that calls which double at each level end. */
const LARGEST_FORCED_CALLEE = 2000;
const MOST_CALLS_ON_TEMPORARY = 3;

export interface Profile {
  /** Instructions that cost something in the output. */
  readonly size: number;
  readonly hasLoop: boolean;
  readonly callsItself: boolean;
  readonly returnsAllocation: boolean;
}

export interface Surroundings {
  readonly callerSize: number;
  readonly isInLoop: boolean;
  /** The call leads to a throw, or lies outside all loops and recursion. */
  readonly isCold: boolean;
  /** Nothing else in the module needs the callee. */
  readonly isOnlyUse: boolean;
  /** What is left of the callee once the call's constant arguments are folded. */
  sizeWithConstants(): number;
}

export interface Decision {
  readonly inline: boolean;
  readonly reason: string;
}

export function profileOf(fn: IrFunction): Profile {
  let size = 0;
  let hasLoop = false;
  let callsItself = false;
  let returnsAllocation = false;
  const seen = new Array<boolean>(fn.blockIdLimit);
  for (const block of fn.blocks()) {
    seen[block.id] = true;
    const { terminator } = block;
    returnsAllocation ||= terminator.op === Return && unrefined(terminator.input(0)).is(Allocate);
    for (const { id } of block.successors) hasLoop ||= seen[id] === true;
    for (let next = block.first; next; next = next.next) {
      size += sizeOf(next);
      if (next.op === Call || next.op === Closure) callsItself ||= next.data.function === fn;
      else if (next.op === CallClosure) callsItself ||= knownClosure(next.input(0))?.function === fn;
    }
  }
  return { size, hasLoop, callsItself, returnsAllocation };
}

/** For a callee with no loop. It folds intrinsics and branches, and counts what they leave, if that is all cheap. */
export function sizeWithConstants(site: CallSite, module: Module): number {
  const known = new Map<Value, Value>();
  for (const [index, parameter] of site.callee.parameters.entries()) {
    const argument = unrefined(at(site.arguments, index));
    if (primitiveOf(argument) !== undefined) known.set(parameter, argument);
  }
  if (known.size === 0) return Infinity;
  const resolved = (value: Value): Value => known.get(unrefined(value)) ?? unrefined(value);
  const taken = new Map<Block, readonly Block[]>();
  let size = 0;
  for (const block of site.callee.blocks()) {
    const edges = block.predecessors.flatMap((from, edge) => (taken.get(from)?.includes(block) ? edge : []));
    if (edges.length === 0 && block !== site.callee.entry) continue;
    taken.set(block, block.successors);
    for (let next = block.first; next; next = next.next) {
      const inputs = next.inputs.map(resolved);
      const row = next.data.intrinsic;
      const isDecided = next.op.isPhi && edges.length === 1;
      const result = isDecided ? inputs[at(edges, 0)] : row && foldIntrinsic(module, row, inputs);
      const answer = next.op === Branch ? primitiveOf(at(inputs, 0)) : undefined;
      if (result) known.set(next, result);
      else if (answer !== undefined) taken.set(block, [block.successor(answer ? 0 : 1)]);
      else if (isCostly(next)) return Infinity;
      else size += sizeOf(next);
    }
  }
  return size;
}

/** Beside such an instruction, a few folded tests save too little to repay a copy. */
function isCostly({ effects, data }: Instruction): boolean {
  return effects.changes === State.all || effects.allocates || data.intrinsic?.speculation === 'costly';
}

/** V8 inlines hot calls by itself, so a call is worth inlining here when that folds something or saves bytes. */
export function judge(site: CallSite, callee: Profile, around: Surroundings, budget: number): Decision {
  const no = (reason: string): Decision => ({ inline: false, reason });
  const within = (limit: number, reason: string): Decision =>
    callee.size <= limit
      ? { inline: true, reason }
      : no(`its size, ${Math.ceil(callee.size)}, is over the ${Math.floor(limit)} allowed here`);

  if (site.callee.isGenerator) return no('it is a generator');
  if (site.callee.inlining === 'never') return no('it is marked never-inline');
  if (callee.callsItself) return no('it is recursive');
  if (site.callee.inlining === 'always') return within(LARGEST_FORCED_CALLEE, 'it is marked always-inline');
  if (budget === 0) return no('the budget is 0');
  const callSize = 2.5 + site.arguments.length / 2;
  if (callee.size <= callSize && !callee.hasLoop)
    return { inline: true, reason: 'it is no larger than its call' };
  if (around.isCold && !around.isOnlyUse) return no('the call runs too rarely to be worth a copy');
  if (around.callerSize + callee.size > LARGEST_CALLER) return no('the caller is too large already');

  if (site.call.is(CallClosure) && around.isOnlyUse)
    return within(budget * 8, 'the closure is called only here');
  if (hasArgument(site, isCalledClosure))
    return within(callee.hasLoop ? budget : budget * 2, 'it calls a closure that is known here');
  if (hasArgument(site, isUsedAllocation))
    return within(budget, 'it works on an object that is allocated here');
  // A function with a loop is optimized sooner and better when it stands alone.
  if (callee.hasLoop) return no('it has a loop, and inlining would fold nothing');
  if (around.isOnlyUse) return within(budget, 'it is called only here');
  if (callee.returnsAllocation && site.call.usedBy.some((user) => isAccessTo(site.call, user))) {
    return within(budget, 'the object that it makes is used here');
  }
  const decision = hasArgument(site, isTestedConstant)
    ? within(budget * 0.75, 'it tests a type that is known here')
    : within(around.isInLoop ? budget / 2 : budget / 4, 'it is small');
  if (decision.inline || callee.size > budget * 4) return decision;
  const foldsWell = around.sizeWithConstants() <= Math.min(budget, callee.size) / 2;
  return foldsWell ? { inline: true, reason: 'its constant arguments fold most of it' } : decision;
}

function hasArgument(site: CallSite, test: (argument: Value, parameter: Parameter) => boolean): boolean {
  return site.callee.parameters.some((parameter, index) => test(at(site.arguments, index), parameter));
}

function isCalledClosure(argument: Value, parameter: Parameter): boolean {
  return (
    knownClosure(argument) !== undefined &&
    parameter.usedBy.some((user) => user.is(CallClosure) && user.input(0) === parameter)
  );
}

function isAccessTo(object: Value, user: Instruction): boolean {
  const { op, inputs, data } = user;
  if (op === Refine) return user.usedBy.some((next) => isAccessTo(user, next));
  return (
    inputs[0] === object &&
    (op === CallMethod || data.field !== undefined || data.function?.receiver !== undefined)
  );
}

/** An object that is made for the occasion, as an iterator is, and that inlining may keep from escaping. */
function isUsedAllocation(argument: Value, parameter: Parameter): boolean {
  const object = unrefined(argument);
  const isStored = ({ op, inputs }: Instruction): boolean =>
    op === Closure ||
    op === Return ||
    op === NewList ||
    op.isPhi ||
    (op === FieldSet && inputs[1] === object);
  return (
    object.is(Allocate) &&
    !object.usedBy.some(isStored) &&
    object.usedBy.filter(({ op }) => op === Call || op === CallMethod).length <= MOST_CALLS_ON_TEMPORARY &&
    parameter.usedBy.some((user) => isAccessTo(parameter, user))
  );
}

function isTestedConstant(argument: Value, parameter: Parameter): boolean {
  const isKnown =
    argument.kind === 'constant' || (argument.is(TypeInfoExpression) && argument.inputs.length === 0);
  const folds = (user: Instruction): boolean =>
    user.is(Is) || user.is(As) || (user.is(CallMethod) && user.input(0) === parameter);
  return isKnown && parameter.usedBy.some(folds);
}
