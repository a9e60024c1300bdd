import type { IrFunction } from '../../../ir/function.ts';
import type { Value } from '../../../ir/instruction.ts';
import { FieldGet, FieldSet } from '../../../ir/ops/index.ts';
import type { Type } from '../../../ir/types/type.ts';
import type { VariableElement } from '../../declarations/elements.ts';
import type { Body } from '../body.ts';
import { ownerOf } from '../dispatch/targets.ts';
import { lowerExpression } from '../expressions/expression.ts';
import { originOf } from '../origins.ts';
import type { Program } from '../program.ts';
import { initializeLate, type LateVariable, readLate, writeLate } from './late.ts';

export function readField(b: Body, receiver: Value, element: VariableElement, type: Type): Value {
  const { program } = b;
  if (element.isLate) return b.call(fieldGetter(program, element), [receiver], type);
  return b.emit(FieldGet, { field: program.layouts.fieldOf(element) }, [receiver], type);
}

export function writeField(b: Body, receiver: Value, element: VariableElement, value: Value): void {
  const { program } = b;
  if (element.isFinal) b.call(fieldSetter(program, element), [receiver, value], b.types.void);
  else b.emit(FieldSet, { field: program.layouts.fieldOf(element) }, [receiver, value]);
}

export function fieldGetter(program: Program, element: VariableElement): IrFunction {
  const { irName, type } = element;
  return program.define({ name: irName, resultType: type, origin: originOf(element) }, (b) => {
    const receiver = b.addReceiver(ownerOf(element));
    if (!element.isLate) {
      b.return(readField(b, receiver, element, type));
      return;
    }
    const initializer = lateInitializer(program, element);
    b.return(
      readLate(b, lateField(b, element), initializer && (() => b.call(initializer, [receiver], type))),
    );
  });
}

/** It takes the value on trust. */
export function fieldSetter(program: Program, element: VariableElement): IrFunction {
  const { irName, type } = element;
  return program.define(
    { name: `${irName}=`, resultType: program.types.void, origin: originOf(element, true) },
    (b) => {
      const receiver = b.addReceiver(ownerOf(element));
      const value = b.addParameter({ role: 'value', name: 'value', type });
      if (element.isLate) writeLate(b, lateField(b, element), value);
      else writeField(b, receiver, element, value);
    },
  );
}

/** Apart from the getter, which then stays small enough to inline. */
function lateInitializer(program: Program, element: VariableElement): IrFunction | undefined {
  const { irName, type } = element;
  const initializer = program.bodies.initializer(element);
  if (!initializer) return undefined;
  return program.define({ name: `${irName}#init`, resultType: type, origin: originOf(element) }, (b) => {
    b.addReceiver(ownerOf(element));
    b.enterMember(element);
    b.return(initializeLate(b, lateField(b, element), lowerExpression(b, initializer)));
  });
}

function lateField(b: Body, element: VariableElement): LateVariable {
  const field = b.program.layouts.fieldOf(element);
  return {
    description: `Field '${element.name}'`,
    type: element.type,
    isFinal: element.isFinal,
    load: () => b.emit(FieldGet, { field }, [b.thisValue()]),
    store: (value) => b.emit(FieldSet, { field }, [b.thisValue(), value]),
  };
}
