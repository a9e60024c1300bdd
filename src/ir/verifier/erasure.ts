/**
 * Finds the tests and reads that need a type which the module has erased, going by static types.
 *
 * It is for written IR alone. `erase` knows from type flow which objects can reach a test, so what it leaves may
 * rightly hold a test that this cannot prove harmless.
 */

import { at } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { ClassHierarchy } from '../analysis/class-hierarchy.ts';
import type { Instruction, Value } from '../instruction.ts';
import type { Module } from '../module.ts';
import { As, Call, Closure, Is, NewList, TypeInfoExpression, TypeInfoReadVariable } from '../ops/index.ts';
import { isDecidedByClass } from '../type-values.ts';
import type { ClassDef, TypeVariable } from '../types/declarations.ts';
import { freeVariables, partsOf, type Type } from '../types/type.ts';
import { alternativesOf } from '../types/unions.ts';
import { constantTypeOf, unrefined } from '../values.ts';
import { firstMistake, type Mistake } from './mistake.ts';
import { isErased } from './rules/rule.ts';
import { FunctionCheck, type Verification } from './verification.ts';

/** Call it on a module that has no other problem. */
export function checkErasure(verification: Verification): void {
  const { module } = verification;
  const erasure = new Erasure(module);
  for (const fn of module.functions.values()) {
    const check = new FunctionCheck(verification, fn);
    for (const instruction of fn.instructions()) check.report(erasure.mistake(instruction), instruction);
  }
}

class Erasure {
  readonly #module: Module;
  readonly #hierarchy: ClassHierarchy;
  /** What direct calls pass to each parameter. */
  readonly #arguments = new Map<Value, Value[]>();

  constructor(module: Module) {
    this.#module = module;
    this.#hierarchy = new ClassHierarchy(module);
    for (const call of [...module.functions.values()].flatMap((fn) => fn.instructions())) {
      if (!call.is(Call)) continue;
      for (const [index, parameter] of call.data.function.parameters.entries())
        memoized(this.#arguments, parameter, () => []).push(call.input(index));
    }
  }

  mistake(instruction: Instruction): Mistake {
    if (instruction.is(TypeInfoReadVariable)) {
      const { variable } = instruction.data;
      const { owner } = variable;
      return (
        owner && this.#argumentsMistake(instruction.input(0), owner, [owner.typeParameters.indexOf(variable)])
      );
    }
    if (!instruction.is(Is) && !instruction.is(As)) return undefined;
    const [object, type] = instruction.inputs;
    return firstMistake(this.#origins(type), (origin) => {
      const isTemplate = origin.kind === 'instruction' && origin.is(TypeInfoExpression);
      const tested = isTemplate ? origin.data.template : constantTypeOf(origin);
      return (
        tested &&
        firstMistake(alternativesOf(this.#module.types, tested), (each) => this.#testMistake(object, each))
      );
    });
  }

  #testMistake(object: Value, tested: Type): Mistake {
    const module = this.#module;
    if (isDecidedByClass(module.types, tested)) return undefined;
    if (tested.kind === 'Interface') {
      const positions = partsOf(tested).flatMap((part, index) => (module.types.isTop(part) ? [] : index));
      return this.#argumentsMistake(object, tested.class, positions);
    }
    if (tested.kind !== 'Signature') return undefined;
    return firstMistake(this.#origins(object), (origin) => {
      if (origin.kind !== 'instruction' || !origin.is(Closure)) return undefined;
      const fn = origin.data.function;
      return module.isErased(fn) || isErased(origin.input(0))
        ? needs(`the signature of ${fn.name}`)
        : undefined;
    });
  }

  /** The instruction looks at some of the arguments that the object has when it is seen as a `viewed`. */
  #argumentsMistake(object: Value, viewed: ClassDef, positions: readonly number[]): Mistake {
    const module = this.#module;
    const variablesNeeded = (cls: ClassDef): TypeVariable[] | undefined => {
      const seen = module.types.supertypesOf(cls).get(viewed);
      return seen && positions.flatMap((position) => freeVariables(at(seen.arguments, position)));
    };
    const isErasedList = (origin: Value): boolean =>
      origin.kind === 'instruction' && origin.is(NewList) && isErased(origin.input(0));
    if (variablesNeeded(module.types.core.List)?.length && this.#origins(object).some(isErasedList))
      return needs('the element type of a list');
    return firstMistake([...this.#hierarchy.classesOf(object)], (cls) => {
      const variables = variablesNeeded(cls);
      if (variables && module.isErased(cls)) return needs(`the type of a ${cls.name}`);
      const lost = variables?.find((variable) => module.isErased(variable));
      return lost && needs(`${cls.name}.${lost.name}`);
    });
  }

  /** The value, and those that reach it through phis, refinements and direct calls. */
  #origins(value: Value): Value[] {
    const origins = new Set([unrefined(value)]);
    for (const next of origins) {
      const sources = next.kind === 'instruction' && next.op.isPhi ? next.inputs : this.#arguments.get(next);
      for (const source of sources ?? []) origins.add(unrefined(source));
    }
    return [...origins];
  }
}

function needs(what: string): string {
  return `it needs ${what}, which has been erased`;
}
