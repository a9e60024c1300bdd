// How instances, lists and closures are made. Each carries its type only if the program can ask for it.

import type { IrFunction } from '../../ir/function.ts';
import { runtimeIntrinsics } from '../../ir/intrinsics/runtime.ts';
import type { ClassDef } from '../../ir/types/declarations.ts';
import { isRecordClass, tupleOf } from '../../ir/types/records.ts';
import type { Type } from '../../ir/types/type.ts';
import { Effect, type Expression } from '../js/ast.ts';
import { array, binary, isLiteral, literal } from '../js/build.ts';
import type { ClassSet } from '../program/reached-code.ts';
import { isSharedShape, type SharedShape } from '../program/shapes.ts';
import type { Output } from './output.ts';

export const TYPE_PROPERTY = '$type';

/** Asked for only when it is needed, so that an unused type costs nothing. */
type Lazy<T> = () => T;

/** Whether each instance holds its own type. Otherwise the prototype holds it, or nothing does. */
export function carriesDescriptor(output: Output, cls: ClassDef): boolean {
  return (
    cls.typeParameters.some((variable) => !output.module.isErased(variable)) && output.reached.isObserved(cls)
  );
}

/** Whether the objects have a property for their type. The members of a shared shape cannot leave it to the prototype. */
export function hasOwnType(output: Output, maker: ClassDef | SharedShape): boolean {
  if (isSharedShape(maker)) return maker.members.some((cls) => output.reached.isObserved(cls));
  return carriesDescriptor(output, maker);
}

/** The type of the instances that hold none of their own. */
export function erasedTypeOf({ module }: Output, cls: ClassDef): Type {
  if (isRecordClass(module.types, cls)) return tupleOf(module.types, cls);
  return module.types.interface(
    cls,
    cls.typeParameters.map(() => module.types.erased),
  );
}

/**
 * A read from an object of one of these classes, or the erased type if that finds nothing. No such result is ever used.
 * But reads and tests are pure, so a pass may move one to where erased objects come too, and it must not fail there.
 */
export function orErased(
  { module, reached, types }: Output,
  classes: ClassSet,
  read: Expression,
): Expression {
  return reached.includesErased(classes) ? binary('??', read, types.reference(module.types.erased)) : read;
}

export function allocate(
  output: Output,
  cls: ClassDef,
  descriptor: Lazy<Expression>,
  fields: readonly Expression[],
): Expression {
  const { reached, shapes, types } = output;
  const shape = shapes.of(cls);
  const header: Expression[] = shape ? [literal(shape.members.indexOf(cls))] : [];
  if (hasOwnType(output, shape ?? cls)) {
    const given = carriesDescriptor(output, cls) ? descriptor() : literal(null);
    header.push(
      isLiteral(given, null) && reached.isObserved(cls) ? types.reference(erasedTypeOf(output, cls)) : given,
    );
  }
  return {
    kind: 'new',
    callee: output.classes.reference(shape ?? cls),
    inputs: [...header, ...fields],
    effect: Effect.none,
  };
}

/** `list` makes the array. */
export function newList(output: Output, descriptor: Lazy<Expression>, list: Expression): Expression {
  const type = carriesDescriptor(output, output.module.types.core.List) ? descriptor() : literal(null);
  return isLiteral(type, null) ? list : output.runtime.call('typedList', [type, list]);
}

export interface ClosureTags {
  readonly signature: Lazy<Expression>;
  readonly defaults: Lazy<readonly Expression[]>;
  readonly captures: readonly Expression[];
}

export function tagClosure(
  output: Output,
  fn: IrFunction,
  closure: Expression,
  tags: ClosureTags,
): Expression {
  const { reached, runtime } = output;
  let tagged = closure;
  const isCompared = [runtimeIntrinsics.functionEquals, runtimeIntrinsics.functionHash].some((row) =>
    reached.intrinsics.has(row),
  );
  if (fn.kind === 'tearOff' && isCompared) {
    tagged = runtime.call('tearOff', [array([literal(fn.name), ...tags.captures]), tagged]);
  }
  if (output.module.isErased(fn) || !reached.isObserved(output.module.types.core.Function)) return tagged;
  const defaults = tags.defaults();
  if (defaults.length > 0) tagged = runtime.call('withDefaults', [array(defaults), tagged]);
  const signature = tags.signature();
  return isLiteral(signature, null) ? tagged : runtime.call('typedClosure', [signature, tagged]);
}
