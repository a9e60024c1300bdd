import type { Constant } from '../../../ir/constants.ts';
import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction } from '../../../ir/instruction.ts';
import type { ClassDef, Field } from '../../../ir/types/declarations.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import type { Cell } from './cell.ts';

interface Common {
  readonly id: number;
  readonly cls: ClassDef;
  /** The run-time type of these values, with `?` where the analysis has lost track. */
  readonly type: Type;
  /** Set if the atom stands for this one value. */
  readonly constant?: Constant | undefined;
}

/** `null`, `true`, `false`, `unset`, or all the whole numbers, other numbers or strings. */
export interface PrimitiveAtom extends Common {
  readonly kind: 'primitive';
}

/** A run-time type, or the descriptor of that type. */
export interface TypeAtom extends Common {
  readonly kind: 'type';
  readonly value: Type;
}

/** All the instances that have one run-time type. */
export interface InstanceAtom extends Common {
  readonly kind: 'instance';
  readonly type: InterfaceType;
  readonly fields: Map<Field, Cell>;
}

/** The lists of one type that one instruction makes, or a constant list. */
export interface ListAtom extends Common {
  readonly kind: 'list';
  readonly type: InterfaceType;
  readonly site: Instruction | Constant;
  /** Shared by all the lists of this type. */
  readonly contents: Cell;
  /** `false`, and `true` too once such a list may have been given the restriction. */
  readonly isFixedLength: Cell;
  readonly isUnmodifiable: Cell;
}

/** Objects of JavaScript's own, which are of no class but `Object`: maps, cursors, exceptions. */
export interface HostAtom extends Common {
  readonly kind: 'host';
  readonly contents: Cell;
}

/** The closures of one function that agree on the types which they capture. */
export interface ClosureAtom extends Common {
  readonly kind: 'closure';
  readonly function: IrFunction;
  /** One for each captured parameter that gives variables their meaning: see `bindsTypes`. */
  readonly capturedTypes: readonly Type[];
  readonly captures: readonly Cell[];
  /** Set on an instantiation. */
  readonly typeArguments?: readonly Type[];
}

/** A set of run-time values that the analysis does not tell apart. */
export type Atom = PrimitiveAtom | TypeAtom | InstanceAtom | ListAtom | HostAtom | ClosureAtom;

/** Sorted by id, and never changed. */
export type Atoms = readonly Atom[];

export const NOTHING: Atoms = [];

/** Gives `a` itself if `b` adds nothing to it. Most unions add nothing, and allocate nothing. */
export function union(a: Atoms, b: Atoms): Atoms {
  if (a === b || b.length === 0) return a;
  if (a.length === 0) return b;
  const added = countMissing(a, b);
  if (added === 0) return a;
  if (a.length + added === b.length) return b;
  const merged: Atom[] = [];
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

function countMissing(a: Atoms, b: Atoms): number {
  let missing = 0;
  for (let i = 0, j = 0, wanted = b[0]; wanted; wanted = b[++j]) {
    let present = a[i];
    while (present && present.id < wanted.id) present = a[++i];
    if (present !== wanted) missing++;
  }
  return missing;
}

/** `part` must be a subset of `whole`. */
export function without(whole: Atoms, part: Atoms): Atoms {
  let next = 0;
  return whole.filter((atom) => {
    if (atom !== part[next]) return true;
    next++;
    return false;
  });
}

export function atomsFrom(atoms: readonly Atom[]): Atoms {
  return atoms.length < 2 ? atoms : [...new Set(atoms)].sort((a, b) => a.id - b.id);
}

export function unionAll(sets: readonly Atoms[]): Atoms {
  return sets.length <= 32 ? sets.reduce(union, NOTHING) : atomsFrom([...new Set(sets)].flat());
}
