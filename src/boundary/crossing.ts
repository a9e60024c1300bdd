/** How a value crosses the boundary, by its declared type. The conversions and the declaration file both ask here. */

import type { ClassDef } from '../ir/types/declarations.ts';
import { formatType } from '../ir/types/format.ts';
import type { TypeStore } from '../ir/types/store.ts';
import {
  type InterfaceType,
  partsOf,
  type SignatureType,
  type TupleType,
  type Type,
} from '../ir/types/type.ts';
import { at } from '../support/fault.ts';
import { memoized } from '../support/memoized.ts';
import type { Linker } from './model.ts';

/** Which way a value goes. One that goes out is the caller's `own`, or else `readOnly`. */
export type Direction = 'in' | 'own' | 'readOnly';

export type Crossing =
  | { readonly kind: 'void' | 'never' | 'null' | 'variable' }
  | { readonly kind: 'primitive'; readonly row: Primitive }
  /** By the value. `Object` is not nullable. */
  | { readonly kind: 'any'; readonly isNullable: boolean }
  | { readonly kind: 'nullable'; readonly inner: Type }
  | { readonly kind: 'futureOr'; readonly inner: Type; readonly future: Type }
  | { readonly kind: 'built-in'; readonly row: BuiltIn; readonly parts: readonly Type[] }
  | { readonly kind: 'record'; readonly type: TupleType }
  | { readonly kind: 'function'; readonly type: SignatureType }
  | { readonly kind: 'instance'; readonly type: InterfaceType }
  /** A type of `dart:js_interop`, whose values are JavaScript's already. */
  | { readonly kind: 'foreign'; readonly name: string; readonly type: InterfaceType }
  | { readonly kind: 'refused'; readonly reason: string };

export interface Primitive {
  readonly typeOf: 'number' | 'boolean' | 'string';
  readonly isInteger?: boolean;
  /** Follows "must be". */
  readonly expected: string;
}

/**
 * A class that the core library converts, with two of its functions. They take the type arguments, the value, and then
 *
 *   `receive`: where the value stands, and a receiver and a sender for each type argument;
 *   `send`: whether the result is to be read-only, and a sender for each type argument.
 */
export interface BuiltIn {
  readonly name: string;
  readonly receive: string;
  readonly send: string;
  /** `parts` are the type arguments in TypeScript, and `global` names a type of TypeScript's own. */
  spell(parts: readonly string[], direction: Direction, global: (name: string) => string): string;
}

const PRIMITIVES: Readonly<Record<string, Primitive>> = {
  int: { typeOf: 'number', isInteger: true, expected: 'an integer' },
  double: { typeOf: 'number', expected: 'a number' },
  num: { typeOf: 'number', expected: 'a number' },
  bool: { typeOf: 'boolean', expected: 'a boolean' },
  String: { typeOf: 'string', expected: 'a string' },
};

function row(name: string, spell: BuiltIn['spell']): BuiltIn {
  return { name, receive: `_receive${name}`, send: `_send${name}`, spell };
}

/** `own`, or `other` where the value comes in or is read-only. */
function generic(own: string, other: string): BuiltIn['spell'] {
  return (parts, direction, global) => `${global(direction === 'own' ? own : other)}<${parts.join(', ')}>`;
}

function named(name: string): BuiltIn['spell'] {
  return (_parts, _direction, global) => global(name);
}

const ELEMENTS = 'Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64'.split(' ');

const LIST = row('List', ([element = ''], direction) => {
  const array = /^[\w$.]+(\[\])*$/.test(element) ? `${element}[]` : `(${element})[]`;
  return direction === 'own' ? array : `readonly ${array}`;
});
const SET = row('Set', generic('Set', 'ReadonlySet'));
const MAP = row('Map', generic('Map', 'ReadonlyMap'));

const BUILT_INS: Readonly<Record<string, BuiltIn>> = {
  Set: SET,
  Iterable: row('Iterable', generic('Iterable', 'Iterable')),
  Stream: row('Stream', generic('AsyncIterable', 'AsyncIterable')),
  Future: row('Future', ([value], direction, global) => {
    return `${global(direction === 'in' ? 'PromiseLike' : 'Promise')}<${value}>`;
  }),
  Function: row('Function', () => '((...inputs: any[]) => any)'),
  BigInt: row('BigInt', () => 'bigint'),
  DateTime: row('DateTime', named('Date')),
  ByteBuffer: row('ByteBuffer', named('ArrayBuffer')),
  ByteData: row('ByteData', named('DataView')),
  ...Object.fromEntries(
    ELEMENTS.map((element) => [
      `${element}List`,
      { ...row(`${element}List`, named(`${element}Array`)), send: '_sendTypedList' },
    ]),
  ),
};

/** A list that takes a typed array of these kinds too. */
function numberList(elements: readonly string[]): BuiltIn {
  const spell: BuiltIn['spell'] = (parts, direction, global) => {
    const arrays = direction === 'in' ? elements.map((element) => global(`${element}Array`)) : [];
    return [LIST.spell(parts, direction, global), ...arrays].join(' | ');
  };
  return { ...row('Numbers', spell), send: LIST.send };
}

/** A map that takes a plain object too. Dart's JSON also goes out as one. */
function stringMap(isJson: boolean): BuiltIn {
  const spell: BuiltIn['spell'] = (parts, direction, global) => {
    const object = `{ ${direction === 'own' ? '' : 'readonly '}[key: string]: ${parts[1]} }`;
    const map = MAP.spell(parts, direction, global);
    return direction === 'in' ? `${object} | ${map}` : isJson ? object : map;
  };
  return { ...row('StringMap', spell), send: isJson ? '_sendJson' : MAP.send };
}

/** A Dart function is called with or without each optional named argument, so the calls double with each. */
const MOST_OPTIONAL_NAMES = 6;

/** A typedef can double the length of a type with each line. */
const MOST_PARTS = 2000;

export class Crossings {
  readonly #types: TypeStore;
  readonly #linker: Linker;
  readonly #crossings = new Map<Type, Crossing>();
  readonly #sizes = new Map<Type, number>();

  constructor(types: TypeStore, linker: Linker) {
    this.#types = types;
    this.#linker = linker;
  }

  of(type: Type): Crossing {
    return memoized(this.#crossings, type, () => this.#choose(type));
  }

  /** The types whose values cross as parts of this one's. */
  partsOf(type: Type): readonly Type[] {
    const crossing = this.of(type);
    switch (crossing.kind) {
      case 'nullable':
        return [crossing.inner];
      case 'futureOr':
        return [crossing.future];
      case 'built-in':
        return crossing.parts;
      case 'record':
      case 'function':
        return partsOf(crossing.type);
      default:
        return [];
    }
  }

  /** Whether its instances may go out by their value as something else than a wrapper. */
  hasConvertedSupertype(cls: ClassDef): boolean {
    return [...this.#types.supertypesOf(cls).keys()].some((above) => {
      const name = this.#linker.nameOf(above);
      return name !== undefined && ['List', 'Set', 'Map', 'Future', 'DateTime'].includes(name);
    });
  }

  /** Why the values of a type cannot cross, if they cannot. It follows "because". */
  obstacleIn(root: Type): string | undefined {
    if (this.#sizeOf(root) > MOST_PARTS) return `a type in it has more than ${MOST_PARTS} parts`;
    const reached = new Set([root]);
    for (const type of reached) {
      const crossing = this.of(type);
      if (crossing.kind === 'refused') return `'${formatType(type)}' ${crossing.reason}`;
      for (const part of this.partsOf(type)) reached.add(part);
    }
    return undefined;
  }

  #sizeOf(type: Type): number {
    return memoized(this.#sizes, type, () =>
      partsOf(type).reduce((sum, part) => sum + this.#sizeOf(part), 1),
    );
  }

  #choose(type: Type): Crossing {
    switch (type.kind) {
      case 'Void':
        return { kind: 'void' };
      case 'Never':
        return { kind: 'never' };
      case 'Dynamic':
        return { kind: 'any', isNullable: true };
      case 'Variable':
        return { kind: 'variable' };
      case 'Nullable':
        if (type.inner === this.#types.object) return { kind: 'any', isNullable: true };
        return { kind: 'nullable', inner: type.inner };
      case 'FutureOr':
        return { kind: 'futureOr', inner: type.inner, future: type.future };
      case 'Tuple':
        return this.#linker.recordClass(type) ? { kind: 'record', type } : UNLINKED;
      case 'Signature':
        return functionCrossing(type);
      case 'Interface':
        return this.#ofClass(type);
      default:
        return { kind: 'refused', reason: 'is not the type of a value' };
    }
  }

  #ofClass(type: InterfaceType): Crossing {
    const name = this.#linker.nameOf(type.class);
    if (type.class.isExtensionType)
      return name?.startsWith('JS')
        ? { kind: 'foreign', name, type }
        : this.of(this.#linker.representationOf(type));
    if (name === undefined) return { kind: 'instance', type };
    if (name === 'Object') return { kind: 'any', isNullable: false };
    if (name === 'Null') return { kind: 'null' };
    const primitive = PRIMITIVES[name];
    if (primitive) return { kind: 'primitive', row: primitive };
    const row = this.#builtIn(name, type.arguments);
    if (!row) return { kind: 'instance', type };
    return this.#linker.function(row.receive) ? { kind: 'built-in', row, parts: type.arguments } : UNLINKED;
  }

  #builtIn(name: string, parts: readonly Type[]): BuiltIn | undefined {
    const types = this.#types;
    // Such a collection may hold itself, so it is copied as a whole.
    const byValue = (own: BuiltIn): BuiltIn =>
      parts.every((part) => this.of(part).kind === 'any') ? { ...own, send: `${own.send}ByValue` } : own;
    if (name === 'Set') return byValue(SET);
    if (name === 'List') {
      const element = this.#linker.reified(at(parts, 0));
      if (element === types.int) return numberList(ELEMENTS.filter((each) => each.includes('nt')));
      return element === types.num || element === types.double ? numberList(ELEMENTS) : byValue(LIST);
    }
    if (name !== 'Map') return BUILT_INS[name];
    const [key, value] = [this.#linker.reified(at(parts, 0)), this.of(at(parts, 1))];
    if (key === types.string) return stringMap(value.kind === 'any' && value.isNullable);
    return byValue(key.kind === 'Variable' || types.isSubtype(types.string, key) ? stringMap(false) : MAP);
  }
}

const UNLINKED: Crossing = {
  kind: 'refused',
  reason: 'needs code of the core library, which a finished module cannot take in',
};

function functionCrossing(type: SignatureType): Crossing {
  if (type.bounds.length > 0)
    return { kind: 'refused', reason: 'is a generic function type, and JavaScript passes no types' };
  if (type.named.filter(({ required }) => !required).length > MOST_OPTIONAL_NAMES)
    return { kind: 'refused', reason: `has more than ${MOST_OPTIONAL_NAMES} optional named parameters` };
  return { kind: 'function', type };
}
