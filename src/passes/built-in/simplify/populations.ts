import type { Value } from '../../../ir/instruction.ts';
import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { Type } from '../../../ir/types/type.ts';
import { unrefined } from '../../../ir/values.ts';
import type { PassContext } from '../../framework/context.ts';
import { refinementsOf } from '../../shared/matching.ts';

/** A set of values, by class. Null is kept apart, so that the hierarchy's own sets serve uncopied. */
export interface Population {
  readonly classes: ReadonlySet<ClassDef>;
  readonly hasNull: boolean;
}

const NO_CLASSES: ReadonlySet<ClassDef> = new Set();

export function populationOfType(cx: PassContext, type: Type): Population {
  switch (type.kind) {
    case 'Variable':
      return populationOfType(cx, type.variable.bound);
    case 'Nullable':
      return { classes: populationOfType(cx, type.inner).classes, hasNull: true };
    case 'Interface':
    case 'Signature':
    case 'Tuple':
    case 'Never':
      if (type === cx.types.null) return { classes: NO_CLASSES, hasNull: true };
      return { classes: cx.hierarchy.classesOfType(type), hasNull: false };
    default:
      return { classes: cx.hierarchy.subtypesOf(cx.types.core.Object), hasNull: true };
  }
}

/** The smallest population that the value's origin, its types or `moreBounds` put it in. */
export function populationOf(cx: PassContext, value: Value, moreBounds: readonly Type[] = []): Population {
  const origin = unrefined(value);
  const isObject = origin.type.kind === 'Interface' && origin.type !== cx.types.null;
  let { classes, hasNull } = isObject
    ? { classes: cx.hierarchy.classesOf(origin), hasNull: false }
    : populationOfType(cx, origin.type);
  if (value === origin && moreBounds.length === 0) return { classes, hasNull };
  for (const bound of refinementsOf(value)
    .map(({ type }) => type)
    .concat(moreBounds)) {
    if (bound === origin.type) continue;
    const other = populationOfType(cx, bound);
    if (other.classes.size < classes.size) classes = other.classes;
    hasNull &&= other.hasNull;
  }
  return { classes, hasNull };
}

export function areDisjoint(a: ReadonlySet<ClassDef>, b: ReadonlySet<ClassDef>): boolean {
  if (a.size > b.size) return areDisjoint(b, a);
  for (const cls of a) if (b.has(cls)) return false;
  return true;
}

/** Whether each of the classes is in one of the sets. */
export function isCovered(classes: ReadonlySet<ClassDef>, sets: readonly ReadonlySet<ClassDef>[]): boolean {
  if (sets.includes(classes)) return true;
  if (classes.size > sets.reduce((total, set) => total + set.size, 0)) return false;
  for (const cls of classes) if (!sets.some((set) => set.has(cls))) return false;
  return true;
}

/** The class of a value that can have only one, and cannot be null. */
export function exactClassOf(cx: PassContext, value: Value): ClassDef | undefined {
  const { classes, hasNull } = populationOf(cx, value);
  return classes.size === 1 && !hasNull ? [...classes][0] : undefined;
}
