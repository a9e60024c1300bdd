// A closure takes its type arguments, its positional arguments, then one object of named arguments.
import { argumentKey } from './argument-keys.ts';
import { failCast, isInstanceOrRecord, type Reference, type Value } from './checks.ts';
import { _throwNoSuchMethod, _throwTypeError } from './helpers.ts';
import { identityHash } from './objects.ts';
import { applySignature } from './substitution.ts';
import { acceptsShape, areSubtypes, parametersFor } from './subtyping.ts';
import { typeToString } from './type-text.ts';
import { nth, type RuntimeType } from './types.ts';

export interface Closure extends Reference {
  (...inputs: unknown[]): Value;
  /** The type arguments of a dynamic call that gives none. */
  $defaults?: RuntimeType[];
  /** Where closures can be equal without being identical: what they must have in common. */
  $identity?: unknown[];
  /** On an instantiation. */
  $generic?: Closure;
}

export function typedClosure(type: RuntimeType, closure: Closure): Closure {
  closure.$type = type;
  return closure;
}

export function withDefaults(defaults: RuntimeType[], closure: Closure): Closure {
  closure.$defaults = defaults;
  return closure;
}

/** `identity` is the name of the member, then the captures. */
export function tearOff(identity: unknown[], closure: Closure): Closure {
  closure.$identity = identity;
  return closure;
}

export function instantiate(closure: Closure, ...typeArguments: RuntimeType[]): Closure {
  const instance: Closure = (...inputs) => closure(...typeArguments, ...inputs);
  const type = closure.$type;
  if (type?.form.kind === 'signature') instance.$type = applySignature(type, type.form, typeArguments).type;
  instance.$generic = closure;
  return tearOff(typeArguments, instance);
}

export function functionEquals(a: Closure, b: Closure | null): boolean {
  if (a === b) return true;
  const [mine, theirs] = [a.$identity, b?.$identity];
  return (
    mine !== undefined &&
    mine.length === theirs?.length &&
    mine.every((part, index) => part === theirs[index]) &&
    (!a.$generic || functionEquals(a.$generic, b?.$generic ?? null))
  );
}

export function functionHash(closure: Closure): number {
  if (closure.$generic) return functionHash(closure.$generic);
  if (!closure.$identity) return identityHash(closure);
  let hash = 0;
  for (const part of closure.$identity) {
    const isReference = typeof part === 'function' || (typeof part === 'object' && part !== null);
    const text = isReference ? `${identityHash(part)}` : `${part}`;
    for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) & 0x3fffffff;
  }
  return hash;
}

/** Calls a closure of unknown signature. `named` holds an argument for each of `names`, in that order. */
export function callChecked(
  closure: Closure,
  given: RuntimeType[],
  positional: Value[],
  names: string[] = [],
  named?: Record<string, Value>,
): Value {
  const typeArguments = given.length > 0 ? given : (closure.$defaults ?? given);
  let type = closure.$type;
  if (type?.form.kind === 'signature') {
    const { form } = type;
    if (form.typeCount !== typeArguments.length || !acceptsShape(form, positional.length, names)) {
      _throwNoSuchMethod(`a closure of type '${typeToString(type)}' does not take these arguments`);
    }
    if (form.typeCount > 0) {
      const applied = applySignature(type, form, typeArguments);
      if (!areSubtypes(typeArguments, applied.bounds)) {
        _throwTypeError(`a type argument is outside its bound in '${typeToString(type)}'`);
      }
      type = applied.type;
    }
    const values = named ? [...positional, ...Object.values(named)] : positional;
    parametersFor(type, form, positional.length, names).forEach((parameter, index) => {
      if (!isInstanceOrRecord(nth(values, index), parameter)) failCast(nth(values, index), parameter);
    });
  }
  return closure(...typeArguments, ...positional, named);
}

/** `callChecked` for up to four positional arguments and no others. It allocates nothing unless the call is wrong or generic. */
export function callPositional(
  closure: Closure,
  count: number,
  a: Value,
  b: Value,
  c: Value,
  d: Value,
): Value {
  const type = closure.$type;
  if (type?.form.kind === 'signature') {
    const { form, parts } = type;
    if (
      count >= form.requiredCount &&
      count <= form.positionalCount &&
      form.typeCount + form.requiredNames.length === 0 &&
      (count < 1 || isInstanceOrRecord(a, nth(parts, 1))) &&
      (count < 2 || isInstanceOrRecord(b, nth(parts, 2))) &&
      (count < 3 || isInstanceOrRecord(c, nth(parts, 3))) &&
      (count < 4 || isInstanceOrRecord(d, nth(parts, 4)))
    ) {
      return closure(a, b, c, d);
    }
  }
  return callChecked(closure, [], [a, b, c, d].slice(0, count));
}

export function callSpread(closure: Closure, positional: Value[], names: string[], values: Value[]): Value {
  const named = names.map((name, index) => [argumentKey(name), nth(values, index)] as const);
  return callChecked(
    closure,
    [],
    positional,
    names,
    named.length > 0 ? Object.fromEntries(named) : undefined,
  );
}
