/**
 * Top-level and static variables. One that starts with a constant is a plain global. Any other is
 * `late`, written so or not: a cyclic initializer runs again, as in Dart, until the stack overflows.
 */

import type { Constant } from '../../../ir/constants.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Value } from '../../../ir/instruction.ts';
import { Global } from '../../../ir/module.ts';
import { GlobalGet, GlobalSet } from '../../../ir/ops/index.ts';
import type { Type } from '../../../ir/types/type.ts';
import type { MemberElement, VariableElement } from '../../declarations/elements.ts';
import type { Body } from '../body.ts';
import { callFunction } from '../expressions/calls.ts';
import { lowerExpression } from '../expressions/expression.ts';
import { originOf } from '../origins.ts';
import type { Program } from '../program.ts';
import { positional } from '../signatures.ts';
import { initializeLate, type LateVariable, readLate, writeLate } from './late.ts';

export function readStatic(b: Body, target: MemberElement, type: Type): Value {
  if (target.kind !== 'variable') return callFunction(b, target, undefined, positional([]), type);
  const { program } = b;
  if (isLazy(program, target)) return b.call(lazyGetter(program, target), [], type);
  if (target.isFinal) return initialValueOf(program, target);
  return b.emit(GlobalGet, { global: globalOf(program, target) }, []);
}

export function writeStatic(b: Body, target: MemberElement, value: Value): void {
  if (target.kind === 'variable') writeLate(b, storageOf(b, target), value);
  else callFunction(b, target, undefined, positional([value]), b.types.void);
}

export function isLazy({ bodies }: Program, element: VariableElement): boolean {
  const initializer = bodies.initializer(element);
  return initializer ? initializer.kind !== 'Constant' : element.isLate;
}

export function lazyGetter(program: Program, element: VariableElement): IrFunction {
  const { irName, type } = element;
  return program.define({ name: irName, resultType: type, origin: originOf(element) }, (b) => {
    const initializer = lazyInitializer(program, element);
    b.return(readLate(b, storageOf(b, element), initializer && (() => b.call(initializer, [], type))));
  });
}

/** Apart from the getter, which then stays small enough to inline. */
function lazyInitializer(program: Program, element: VariableElement): IrFunction | undefined {
  const { irName, type } = element;
  const initializer = program.bodies.initializer(element);
  if (!initializer) return undefined;
  return program.define({ name: `${irName}#init`, resultType: type, origin: originOf(element) }, (b) => {
    b.return(initializeLate(b, storageOf(b, element), lowerExpression(b, initializer)));
  });
}

function storageOf(b: Body, element: VariableElement): LateVariable {
  const global = globalOf(b.program, element);
  return {
    description: `Field '${element.name}'`,
    type: element.type,
    isFinal: element.isFinal,
    load: () => b.emit(GlobalGet, { global }, []),
    store: (value) => b.emit(GlobalSet, { global }, [value]),
  };
}

function globalOf(program: Program, element: VariableElement): Global {
  const { module, types } = program;
  let global = module.globals.get(element.irName);
  if (!global) {
    global = isLazy(program, element)
      ? new Global(element.irName, types.dynamic, module.constants.unset)
      : new Global(
          element.irName,
          program.declarations.reified(element.type),
          initialValueOf(program, element),
        );
    module.globals.set(global.name, global);
  }
  return global;
}

/** Of a variable whose initializer, if it has one, is constant. */
export function initialValueOf(program: Program, element: VariableElement): Constant {
  const initializer = program.bodies.initializer(element);
  return initializer?.kind === 'Constant'
    ? program.constants.lower(initializer.value)
    : program.module.constants.null;
}
