// The generator has its own types and subtyping, so that it shares no mistake with the compiler.
import { at } from '../../../support/fault.ts';

export type Type = Named | Variable | Nullable | Signature;

export interface Named {
  readonly kind: 'named';
  readonly name: string;
  readonly arguments: readonly Type[];
  readonly supertypes: readonly Named[];
  /** An extension type that implements nothing is no `Object`, whatever it holds. */
  readonly isOpaque?: boolean;
}

export interface Variable {
  readonly kind: 'variable';
  readonly name: string;
  bound: Type | undefined;
  /** No value of this type is at hand, so only a test can tell what it stands for. */
  readonly isPhantom: boolean;
}

interface Nullable {
  readonly kind: 'nullable';
  readonly inner: Type;
}

export interface Signature {
  readonly kind: 'signature';
  readonly parameters: readonly Type[];
  readonly result: Type;
}

export type Bindings = Map<Variable, Type>;

export function named(name: string, args: readonly Type[] = [], supertypes: readonly Named[] = []): Named {
  return { kind: 'named', name, arguments: args, supertypes };
}

export function variable(name: string, isPhantom = false): Variable {
  return { kind: 'variable', name, bound: undefined, isPhantom };
}

export function nullable(inner: Type): Type {
  return inner.kind === 'nullable' || isNamed(inner, 'Null') ? inner : { kind: 'nullable', inner };
}

export function signature(parameters: readonly Type[], result: Type): Signature {
  return { kind: 'signature', parameters, result };
}

export const object = (): Named => named('Object');
export const top = (): Type => nullable(object());
export const bool = (): Named => named('bool');
export const comparable = (other: Type): Named => named('Comparable', [other]);
export const num = (): Named => named('num', [], [comparable(named('num'))]);
export const int = (): Named => named('int', [], [num()]);
export const double = (): Named => named('double', [], [num()]);
export const string = (): Named => named('String', [], [comparable(named('String'))]);
export const iterable = (element: Type): Named => named('Iterable', [element]);
export const list = (element: Type): Named => named('List', [element], [iterable(element)]);
export const set = (element: Type): Named => named('Set', [element], [iterable(element)]);
export const map = (key: Type, value: Type): Named => named('Map', [key, value]);
/** A record of two fields is covariant in them, like a class. */
export const pair = (first: Type, second: Type): Named => named('Pair', [first, second]);
export const tag = (argument: Type): Named => named('Tag', [argument]);
export const future = (value: Type): Named => named('Future', [value]);
export const futureOr = (value: Type): Named => named('FutureOr', [value]);
export const stream = (event: Type): Named => named('Stream', [event]);

export function isNamed(type: Type, ...names: string[]): boolean {
  return type.kind === 'named' && names.includes(type.name);
}

export function hasVariables(type: Type): boolean {
  switch (type.kind) {
    case 'named':
      return type.arguments.some(hasVariables);
    case 'variable':
      return true;
    case 'nullable':
      return hasVariables(type.inner);
    case 'signature':
      return [type.result, ...type.parameters].some(hasVariables);
  }
}

/** The type and all its supertypes. */
export function ancestorsOf(type: Named): Named[] {
  return [type, ...type.supertypes.flatMap(ancestorsOf)];
}

export function spell(type: Type): string {
  switch (type.kind) {
    case 'named':
      if (type.name === 'Pair') return `(${type.arguments.map(spell).join(', ')})`;
      return type.name + spellArguments(type.arguments);
    case 'variable':
      return type.name;
    case 'nullable':
      return `${spell(type.inner)}?`;
    case 'signature':
      return `${spell(type.result)} Function(${type.parameters.map(spell).join(', ')})`;
  }
}

export function spellArguments(types: readonly Type[]): string {
  return types.length > 0 ? `<${types.map(spell).join(', ')}>` : '';
}

export function spellParameters(variables: readonly Variable[]): string {
  const each = variables.map(({ name, bound }) => (bound ? `${name} extends ${spell(bound)}` : name));
  return each.length > 0 ? `<${each.join(', ')}>` : '';
}

export function substitute(type: Type, bindings: Bindings): Type {
  const inside = (part: Type): Type => substitute(part, bindings);
  switch (type.kind) {
    case 'named':
      return substituteNamed(type, bindings);
    case 'variable':
      return bindings.get(type) ?? type;
    case 'nullable':
      return nullable(inside(type.inner));
    case 'signature':
      return signature(type.parameters.map(inside), inside(type.result));
  }
}

export function substituteNamed(type: Named, bindings: Bindings): Named {
  return {
    ...type,
    arguments: type.arguments.map((argument) => substitute(argument, bindings)),
    supertypes: type.supertypes.map((supertype) => substituteNamed(supertype, bindings)),
  };
}

/** The type's supertype of the given class. */
export function seenAs(type: Type, name: string): Named | undefined {
  if (type.kind === 'variable') return type.bound && seenAs(type.bound, name);
  if (type.kind !== 'named') return undefined;
  return type.name === name ? type : type.supertypes.map((each) => seenAs(each, name)).find(Boolean);
}

export function isSubtype(sub: Type, sup: Type): boolean {
  if (sub === sup) return true;
  if (sub.kind === 'nullable') return sup.kind === 'nullable' && isSubtype(sub.inner, sup);
  if (sup.kind === 'nullable')
    return isNamed(sub, 'Null') || isNamed(sup.inner, 'Object') || isSubtype(sub, sup.inner);
  if (sub.kind === 'variable') return sub.bound !== undefined && isSubtype(sub.bound, sup);
  if (sup.kind === 'variable') return false;
  if (sup.kind === 'signature') {
    return (
      sub.kind === 'signature' &&
      sub.parameters.length === sup.parameters.length &&
      sup.parameters.every((parameter, index) => isSubtype(parameter, at(sub.parameters, index))) &&
      isSubtype(sub.result, sup.result)
    );
  }
  if (sup.name === 'Object' && sub.kind === 'named') {
    if (sub.name === 'FutureOr') return isSubtype(at(sub.arguments, 0), sup);
    return sub.name !== 'Null' && !sub.isOpaque;
  }
  if (sup.name === 'Object') return true;
  if (sup.name === 'FutureOr' && !isNamed(sub, 'FutureOr'))
    return isSubtype(sub, at(sup.arguments, 0)) || isSubtype(sub, future(at(sup.arguments, 0)));
  const seen = seenAs(sub, sup.name);
  return seen?.arguments.every((argument, index) => isSubtype(argument, at(sup.arguments, index))) ?? false;
}

/** Guesses the `free` variables that would make `pattern` a subtype of `goal`. The caller checks the guess. */
export function match(pattern: Type, goal: Type, free: readonly Variable[], bindings: Bindings): void {
  const matchAll = (patterns: readonly Type[], goals: readonly Type[]): void => {
    for (const [index, each] of goals.slice(0, patterns.length).entries())
      match(at(patterns, index), each, free, bindings);
  };
  if (pattern.kind === 'variable') {
    if (free.includes(pattern) && !bindings.has(pattern)) bindings.set(pattern, goal);
  } else if (goal.kind === 'nullable') {
    match(pattern.kind === 'nullable' ? pattern.inner : pattern, goal.inner, free, bindings);
  } else if (goal.kind === 'named') {
    matchAll(seenAs(pattern, goal.name)?.arguments ?? [], goal.arguments);
  } else if (goal.kind === 'signature' && pattern.kind === 'signature') {
    matchAll([pattern.result, ...pattern.parameters], [goal.result, ...goal.parameters]);
  }
}
