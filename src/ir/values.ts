import { at } from '../support/fault.ts';
import { refuse } from './argument-checks.ts';
import type { Block } from './block.ts';
import { blockOf } from './block.ts';
import type { Primitive } from './constants.ts';
import { needsGuard } from './effects.ts';
import type { IrFunction } from './function.ts';
import type { Instruction, InstructionOf, Value } from './instruction.ts';
import type { Intrinsic as Row } from './intrinsics/intrinsic.ts';
import {
  Allocate,
  Guard,
  Intrinsic,
  Jump,
  NewList,
  Refine,
  Return,
  TypeInfoExpression,
  TypeInfoReadVariable,
  Unreachable,
} from './ops/index.ts';
import type { ClassDef } from './types/declarations.ts';
import type { Type } from './types/type.ts';

/** The JavaScript value of a constant null, bool, number or string; `undefined` for anything else. */
export function primitiveOf(value: Value): Primitive | undefined {
  return value.kind === 'constant' && value.info.kind === 'primitive' ? value.info.value : undefined;
}

/** The type that a constant run-time type stands for. */
export function constantTypeOf(value: Value): Type | undefined {
  return value.kind === 'constant' && value.info.kind === 'type' ? value.info.value : undefined;
}

/** The same object before checks and refinements. Good for comparing, but not as an input in its place. */
export function unrefined(value: Value): Value {
  let current = value;
  while (current.kind === 'instruction' && current.op.refinesInput) current = current.input(0);
  return current;
}

/** Whether a throw or an overflow in this instruction goes to a handler of its own function. */
export function isGuarded(instruction: Instruction): boolean {
  return instruction.next?.op === Guard && needsGuard(instruction.effects);
}

export interface ClosureParts {
  readonly signature: Value;
  readonly defaults: readonly Value[];
  /** One for each captured parameter. */
  readonly captures: readonly Value[];
}

export function closureParts(closure: Instruction<{ readonly function: IrFunction }>): ClosureParts {
  const { parameters } = closure.data.function;
  const firstCapture = closure.inputs.length - parameters.filter(({ isCaptured }) => isCaptured).length;
  return {
    signature: closure.input(0),
    defaults: closure.inputs.slice(1, firstCapture),
    captures: closure.inputs.slice(firstCapture),
  };
}

export interface AllocationParts {
  readonly descriptor: Value | undefined;
  /** One for each of `module.allFieldsOf(cls)`. */
  readonly fields: readonly Value[];
}

export function allocationParts(allocation: Instruction<{ readonly class: ClassDef }>): AllocationParts {
  return allocation.data.class.typeParameters.length > 0
    ? { descriptor: allocation.input(0), fields: allocation.inputs.slice(1) }
    : { descriptor: undefined, fields: allocation.inputs };
}

/** The mark keeps a failed `applies` from telling TypeScript that the value is no intrinsic at all. */
type Application = InstructionOf<typeof Intrinsic> & { readonly matched: true };

/** Whether the value is the result of this intrinsic. */
export function applies(value: Value, row: Row): value is Application {
  if (!row)
    refuse(
      'applies',
      "the intrinsic is undefined; take it from 'intrinsics', under a name that the text IR uses",
    );
  return value.kind === 'instruction' && value.op === Intrinsic && value.data.intrinsic === row;
}

export function isAllocation(value: Value): value is InstructionOf<typeof Allocate | typeof NewList> {
  return value.kind === 'instruction' && (value.op === Allocate || value.op === NewList);
}

/** Whether two unrefined values are never one object, because one is made here and the other is not it. */
export function areDistinctObjects(a: Value, b: Value): boolean {
  if (a === b) return false;
  if (isAllocation(a)) return b.kind !== 'instruction' || isAllocation(b);
  return isAllocation(b) && a.kind !== 'instruction';
}

/** The value, then the same value before each of its checks and refinements, back to its origin. */
export function refinementsOf(value: Value): Value[] {
  const origin = unrefined(value);
  const links = [value];
  for (let link = value; link !== origin && link.kind === 'instruction'; links.push(link))
    link = link.input(0);
  return links;
}

/** Where an input is read. A phi reads it at the end of the predecessor that gives it. */
export interface Use {
  readonly user: Instruction;
  readonly index: number;
  readonly block: Block;
}

export function usesOutsideBlock(definition: Instruction): Use[] {
  const uses: Use[] = [];
  for (const user of new Set(definition.usedBy)) {
    const { inputs } = user;
    for (let index = inputs.indexOf(definition); index >= 0; index = inputs.indexOf(definition, index + 1)) {
      const block = user.op.isPhi ? at(blockOf(user).predecessors, index) : blockOf(user);
      if (block !== definition.block) uses.push({ user, index, block });
    }
  }
  return uses;
}

/** What an edge gives to each phi of `to`. */
export function phiInputs(from: Block, to: Block): Value[] {
  const index = to.predecessors.indexOf(from);
  return to.phis().map((phi) => phi.input(index));
}

/** What `value` is when `block` is entered from `from`: it differs only for the block's phis. */
export function valueOnEdge(value: Value, from: Block, block: Block): Value {
  const isOwnPhi = value.kind === 'instruction' && value.op.isPhi && value.block === block;
  return isOwnPhi ? value.input(block.predecessors.indexOf(from)) : value;
}

/** About what an instruction adds to the output. A plain one counts 1. */
export function sizeOf({ op, inputs }: Instruction): number {
  if (op === Refine || op === Jump || op === Return || op === Unreachable || op.isPhi) return 0;
  // Type instructions are what inlining folds away.
  if (op === TypeInfoExpression || op === TypeInfoReadVariable) return 0.25;
  return 1 + Math.max(0, inputs.length - 3) / 4;
}
