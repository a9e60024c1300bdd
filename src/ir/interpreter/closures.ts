import { at } from '../../support/fault.ts';
import { Helper, type HelperName } from '../helpers.ts';
import type { Shape } from '../selector.ts';
import { formatRuntimeType, formatType } from '../types/format.ts';
import type { TypeStore } from '../types/store.ts';
import { boundsFor, instantiate, normalize } from '../types/substitution.ts';
import type { SignatureType, Type } from '../types/type.ts';
import { ClosureObject, hasType, typeOf, wrong } from './objects.ts';

export function instantiateClosure(
  types: TypeStore,
  generic: ClosureObject,
  typeArguments: readonly Type[],
): ClosureObject {
  const { function: fn, signature, defaults, captures } = generic;
  if (defaults.length !== typeArguments.length) wrong(`${fn.name} does not take these type arguments`);
  // Type parameters follow the captures, so fixing them is capturing them.
  return new ClosureObject(
    fn,
    signature && normalize(types, instantiate(types, signature, typeArguments)),
    [],
    [...captures, ...typeArguments],
    { generic, typeArguments },
  );
}

export function closuresAreEqual(a: ClosureObject, b: unknown): boolean {
  if (a === b) return true;
  if (!(b instanceof ClosureObject) || a.function !== b.function) return false;
  if (a.instantiates && b.instantiates) {
    return (
      areIdentical(a.instantiates.typeArguments, b.instantiates.typeArguments) &&
      closuresAreEqual(a.instantiates.generic, b.instantiates.generic)
    );
  }
  return a.function.kind === 'tearOff' && areIdentical(a.captures, b.captures);
}

function areIdentical(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** The error that a checked call throws instead of running. */
export interface Refusal {
  readonly helper: HelperName;
  readonly message: string;
}

export function castMessage(types: TypeStore, value: unknown, target: Type | string): string {
  const wanted = typeof target === 'string' ? target : formatType(target);
  return `type '${formatRuntimeType(typeOf(types, value), types.erased)}' is not a subtype of type '${wanted}'`;
}

export function refusalOf(
  types: TypeStore,
  signature: SignatureType,
  { positionalCount, names }: Shape,
  typeArguments: readonly Type[],
  values: readonly unknown[],
): Refusal | undefined {
  const takesShape =
    signature.bounds.length === typeArguments.length &&
    positionalCount >= signature.requiredCount &&
    positionalCount <= signature.positional.length &&
    names.every((name) => signature.named.some((entry) => entry.name === name)) &&
    signature.named.every(({ name, required }) => !required || names.includes(name));
  if (!takesShape) {
    const message = `a closure of type '${formatType(signature)}' does not take these arguments`;
    return { helper: Helper.throwNoSuchMethod, message };
  }
  for (const [index, bound] of boundsFor(types, signature, typeArguments).entries()) {
    if (types.isSubtype(at(typeArguments, index), bound)) continue;
    const message = `a type argument is outside its bound in '${formatType(signature)}'`;
    return { helper: Helper.throwTypeError, message };
  }
  const { positional, named } = instantiate(types, signature, typeArguments);
  const wanted = [
    ...positional.slice(0, positionalCount),
    ...named.filter(({ name }) => names.includes(name)).map(({ type }) => type),
  ];
  for (const [index, type] of wanted.entries()) {
    if (hasType(types, values[index], type)) continue;
    return { helper: Helper.throwTypeError, message: castMessage(types, values[index], type) };
  }
  return undefined;
}
