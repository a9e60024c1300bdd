import type { Instruction, Value } from '../../ir/instruction.ts';
import type { Module } from '../../ir/module.ts';
import { As, BoundsCheck, Intrinsic, NullCheck, Refine, TypeInfoExpression } from '../../ir/ops/index.ts';
import { fillHoles } from '../../ir/type-values.ts';
import type { Type } from '../../ir/types/type.ts';
import { constantTypeOf } from '../../ir/values.ts';

/**
 * The instructions whose result needs no variable, because it is another value: a check gives its
 * input, and a type expression over constants is a constant.
 */
export class Aliases {
  readonly #module: Module;
  readonly #meanings = new Map<Value, Value>();

  constructor(module: Module) {
    this.#module = module;
  }

  /** Call it for each instruction after those that dominate it. */
  record(instruction: Instruction): void {
    const meaning = this.#meaningOf(instruction);
    if (meaning) this.#meanings.set(instruction, meaning);
  }

  resolve(value: Value): Value {
    return this.#meanings.get(value) ?? value;
  }

  /** The type that a run-time type is known to be. */
  closedType(value: Value): Type | undefined {
    const meaning = this.resolve(value);
    return meaning === this.#module.constants.null ? this.#module.types.erased : constantTypeOf(meaning);
  }

  #meaningOf(instruction: Instruction): Value | undefined {
    const { constants, types } = this.#module;
    if (instruction.is(Intrinsic))
      return instruction.data.intrinsic.result === 'void' ? constants.null : undefined;
    if (instruction.is(TypeInfoExpression)) {
      const { template } = instruction.data;
      if (template.kind === 'Variable') return this.resolve(instruction.input(template.variable.hole ?? 0));
      const fillers = instruction.inputs.map((input) => this.closedType(input));
      const isClosed = fillers.every((filler) => filler !== undefined);
      return isClosed ? constants.type(fillHoles(types, template, fillers)) : undefined;
    }
    if (instruction.is(NullCheck)) {
      // Where nothing else sees the input, the check reads better as `input ?? fail()`.
      const input = instruction.input(0);
      const isPrivate =
        input.kind === 'instruction' && input.usedBy.length === 1 && !this.#meanings.has(input);
      return isPrivate && instruction.usedBy.length > 0 ? undefined : this.resolve(input);
    }
    const isCheck = instruction.op === Refine || instruction.op === As || instruction.op === BoundsCheck;
    return isCheck ? this.resolve(instruction.input(0)) : undefined;
  }
}
