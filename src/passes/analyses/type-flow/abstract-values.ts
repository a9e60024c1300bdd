import type { Constant } from '../../../ir/constants.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction } from '../../../ir/instruction.ts';
import type { ClassDef, Field } from '../../../ir/types/declarations.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import type { Cell } from './cells.ts';
import type { Mixture } from './mixtures.ts';

interface Common {
  /** @internal */
  readonly id: number;
  readonly cls: ClassDef;
  /** The run-time type of these values, with `?` where the analysis has lost track. */
  readonly type: Type;
  /** Set if the value stands for this one value. */
  readonly constant?: Constant | undefined;
}

/** `null`, `true`, `false`, `unset`, or all the whole numbers, other numbers or strings. */
export interface AbstractPrimitive extends Common {
  readonly kind: 'primitive';
}

/** A run-time type, or the descriptor of that type. */
export interface AbstractType extends Common {
  readonly kind: 'type';
  readonly denotes: Type;
}

/** All the instances that have one run-time type. */
export interface AbstractInstance extends Common {
  readonly kind: 'instance';
  readonly type: InterfaceType;
  /** @internal */
  readonly fields: Map<Field, Cell>;
}

/** The lists of one type that one instruction makes, or all the constant lists of one type. */
export interface AbstractList extends Common {
  readonly kind: 'list';
  readonly type: InterfaceType;
  /** Of constant lists, the first that the program uses. */
  readonly site: Instruction | Constant;
  /** Shared by all the lists of this type. @internal */
  readonly contents: Cell;
  /** `false`, and `true` too once such a list may have been given the restriction. @internal */
  readonly isFixedLength: Cell;
  /** @internal */
  readonly isUnmodifiable: Cell;
}

/** Objects of JavaScript's own, which are of no class but `Object`: maps, cursors, exceptions. */
export interface AbstractHost extends Common {
  readonly kind: 'host';
  /** @internal */
  readonly contents: Cell;
}

/** The closures of one function that agree on the types which they capture. */
export interface AbstractClosure extends Common {
  readonly kind: 'closure';
  readonly function: IrFunction;
  /** One for each captured parameter that gives variables their meaning: see `bindsTypes`. @internal */
  readonly capturedTypes: readonly Type[];
  /** @internal */
  readonly captures: readonly Cell[];
  /** Set on an instantiation. */
  readonly typeArguments?: readonly Type[];
}

/** A set of run-time values that the analysis does not tell apart. */
export type AbstractValue =
  AbstractPrimitive | AbstractType | AbstractInstance | AbstractList | AbstractHost | AbstractClosure;

/** Sorted by id, which puts mixtures first and primitives next. It is never changed. */
export type ValueSet = readonly (AbstractValue | Mixture)[];

export const NOTHING: readonly never[] = [];

export function hasMixture(values: ValueSet): boolean {
  return values.length > 0 && values[0]?.kind === 'mixed';
}

export function isPlain(values: ValueSet): values is readonly AbstractValue[] {
  return !hasMixture(values);
}

/** The values with the present members of each mixture in its place. */
export function expanded(values: ValueSet): readonly AbstractValue[] {
  return isPlain(values)
    ? values
    : setOf(values.flatMap((value) => (value.kind === 'mixed' ? value.members : value)));
}

/** Gives `a` itself if `b` adds nothing to it. Most unions add nothing, and allocate nothing. */
export function union(a: ValueSet, b: ValueSet): ValueSet {
  if (a.length === 0) return b;
  if (includesAll(a, b)) return a;
  if (includesAll(b, a)) return b;
  const merged: (AbstractValue | Mixture)[] = [];
  for (let i = 0, j = 0; ; ) {
    const left = a[i];
    const right = b[j];
    const next = left && !(right && right.id < left.id) ? left : right;
    if (!next) return merged;
    merged.push(next);
    if (next === left) i++;
    if (next === right) j++;
  }
}

export function includesAll(whole: ValueSet, part: ValueSet): boolean {
  if (whole === part) return true;
  if (part.length > whole.length) return false;
  let found = 0;
  for (let index = 0; index < whole.length && found < part.length; index++) {
    if (whole[index] === part[found]) found++;
  }
  return found === part.length;
}

export function setOf<Value extends AbstractValue | Mixture>(values: readonly Value[]): readonly Value[] {
  return values.length < 2 ? values : [...new Set(values)].sort((a, b) => a.id - b.id);
}

export function unionAll(sets: readonly ValueSet[]): ValueSet {
  return sets.length <= 32 ? sets.reduce(union, NOTHING) : setOf([...new Set(sets)].flat());
}
