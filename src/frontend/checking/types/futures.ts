/** The types around `Future`. Only code that is asynchronous asks for them, so only that loads the class. */
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import type { Program } from '../context.ts';
import { boundOf, isBounded } from './type-system.ts';

export function futureOf({ types, declarations }: Program, value: Type): InterfaceType {
  return types.interface(declarations.platformClass('Future').def, [value]);
}

export function futureOrOf(program: Program, value: Type): Type {
  return program.types.futureOr(futureOf(program, value));
}

/** Dart's `flatten`: the type of `await e`, given that of `e`. */
export function flatten(program: Program, type: Type): Type {
  return valueOfFuture(program, type) ?? program.system.demote(type);
}

function valueOfFuture(program: Program, type: Type): Type | undefined {
  const { system, declarations } = program;
  if (type.kind === 'FutureOr') return type.inner;
  if (isBounded(type)) return valueOfFuture(program, boundOf(type));
  if (type.kind !== 'Nullable')
    return system.asInstanceOf(type, declarations.platformClass('Future').def)?.arguments[0];
  const value = valueOfFuture(program, type.inner);
  return value && system.nullable(value);
}

/** What the future of an `async` function holds, given its return type, or a schema for that. */
export function futureValueType({ types, declarations }: Program, returnType: Type): Type {
  const type = withoutQuestionMark(returnType);
  switch (type.kind) {
    case 'FutureOr':
      return type.inner;
    case 'Void':
    case 'Dynamic':
    case 'Unknown':
    case 'Error':
      return type;
    default: {
      const isFuture = type.kind === 'Interface' && type.class === declarations.platformClass('Future').def;
      return (isFuture && type.arguments[0]) || types.nullableObject;
    }
  }
}
