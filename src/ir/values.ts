import type { Primitive } from './constants.ts';
import { needsGuard } from './effects.ts';
import type { IrFunction } from './function.ts';
import type { Instruction, Value } from './instruction.ts';
import { Guard } from './ops/index.ts';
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
