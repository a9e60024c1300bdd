/** Where lowering starts: `main`, and the functions that are asked for by name. */

import type { IrFunction } from '../../ir/function.ts';
import type {
  ClassElement,
  FunctionElement,
  MemberElement,
  TopLevelElement,
} from '../declarations/elements.ts';
import { isForeign } from '../tree/interop.ts';
import { constructorOf } from './definitions/constructors.ts';
import { fieldGetter, fieldSetter } from './definitions/fields.ts';
import { functionOf } from './definitions/functions.ts';
import { isLazy, lazyGetter } from './definitions/statics.ts';
import { callFunction, callHelper } from './expressions/calls.ts';
import { originOf } from './origins.ts';
import type { Program } from './program.ts';
import { positional } from './signatures.ts';

/** A function that a declaration can be lowered to. */
export interface DeclaredFunction {
  readonly name: string;
  /** The class of its receiver. */
  readonly receiver?: ClassElement | undefined;
  /** It has a body in the source, and lowering it gives no class an instance by itself. */
  readonly isWritten: boolean;
  lower(): IrFunction;
}

export function declaredFunctions(program: Program, element: TopLevelElement): DeclaredFunction[] {
  if (element.kind === 'typedef') return [];
  if (element.kind === 'extension')
    return element.members.flatMap((member) => functionsOfMember(program, member));
  if (element.kind !== 'class') return functionsOfMember(program, element);
  const constructors = [...element.constructors.values()]
    // A `@staticInterop` class has a default constructor that nothing may call.
    .filter(({ isExternal, ast }) => !isExternal && (ast || !element.def.isExtensionType))
    .filter(
      ({ isFactory }) =>
        isFactory || !(element.isAbstract || element.def.isNative || element.form === 'enum'),
    )
    .map((one) => ({
      name: one.irName,
      isWritten: one.isFactory && !one.redirectTarget,
      lower: () => constructorOf(program, one),
    }));
  // A mixin's instance members are code only as the copies in its applications.
  const members = element.members.filter(({ isStatic }) => isStatic || element.form !== 'mixin');
  for (let above = element.superclass; above?.isAnonymous; above = above.superclass)
    members.push(...above.members);
  return [...constructors, ...members.flatMap((member) => functionsOfMember(program, member))];
}

export function platformFunctionNamed(program: Program, name: string): DeclaredFunction | undefined {
  const element = program.declarations.platformElement(name.replace(/[.@=].*/, ''));
  return element && declaredFunctions(program, element).find((declared) => declared.name === name);
}

/** A root has unknown callers, and they may have an instance to call it on. */
export function lowerRoot(program: Program, { receiver, lower }: DeclaredFunction): void {
  lower().isRoot = true;
  if (!receiver || receiver.isAbstract) return;
  program.layouts.layOut(receiver);
  program.dispatch.instantiate(receiver.def);
}

/** A function without parameters that runs `main`: `main` itself, if it can be. */
export function lowerStart(program: Program, main: FunctionElement): IrFunction {
  const { types, declarations } = program;
  if (main.parameters.length + main.typeParameters.length === 0) return functionOf(program, main);
  return program.define(
    { name: `${main.irName}#entry`, resultType: types.void, origin: originOf(main) },
    (b) => {
      // As in Dart, the first positional parameter gets the command line, and the second null.
      const given = main.parameters.filter(({ isNamed }) => !isNamed).slice(0, 2);
      const values = given.map((_, index) =>
        index === 0 ? callHelper(b, '_mainArguments', []) : b.constant(null),
      );
      const typeArguments = declarations.instantiateToBounds(main.typeParameters);
      callFunction(b, main, undefined, positional(values, typeArguments), types.void);
    },
  );
}

function functionsOfMember(program: Program, member: MemberElement): DeclaredFunction[] {
  if (member.isAbstract || isForeign(member)) return [];
  const { irName: name } = member;
  const receiver = member.isStatic ? undefined : member.owner;
  if (member.kind !== 'variable')
    return [{ name, receiver, isWritten: true, lower: () => functionOf(program, member) }];
  if (!receiver) {
    return !member.isConst && isLazy(program, member)
      ? [{ name, isWritten: true, lower: () => lazyGetter(program, member) }]
      : [];
  }
  const getter = { name, receiver, isWritten: false, lower: () => fieldGetter(program, member) };
  const setter = { name: `${name}=`, receiver, isWritten: false, lower: () => fieldSetter(program, member) };
  return member.hasSetter ? [getter, setter] : [getter];
}
