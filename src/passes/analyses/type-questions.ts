/**
 * Answers at compile time what `Is`, `As`, `identical` and `type.isSubtype` would ask at run time. A static type is an
 * upper bound. It can prove a test true, but a test is false only when the classes are disjoint or the exact arguments do not fit.
 */

import { SymbolicTypes } from '../../ir/analysis/symbolic-types.ts';
import { foldIntrinsic } from '../../ir/fold.ts';
import type { Value } from '../../ir/instruction.ts';
import { languageIntrinsics } from '../../ir/intrinsics/language.ts';
import { isDecidedByClass } from '../../ir/type-values.ts';
import type { ClassDef } from '../../ir/types/declarations.ts';
import { withoutNull } from '../../ir/types/narrowing.ts';
import { normalize } from '../../ir/types/substitution.ts';
import type { InterfaceType, Type } from '../../ir/types/type.ts';
import { areDistinctObjects, refinementsOf, unrefined } from '../../ir/values.ts';
import { at } from '../../support/fault.ts';
import type { AnalysisContext } from '../framework/analysis.ts';
import type { Fact } from './branch-facts.ts';

/**
 * When a type test holds. `open for null` means for every other value, while the answer for null is not known. A type
 * stands for a test of the class alone that gives the same answers.
 */
export type TestOutcome =
  'always' | 'never' | 'unless null' | 'only if null' | 'open for null' | 'unknown' | Type;

/** Whether a value has a run-time type, if that is the same in every run. `facts` are those known about the value. */
export function decideIs(
  cx: AnalysisContext,
  value: Value,
  type: Value,
  facts: readonly Fact[] = [],
): boolean | undefined {
  const outcome = evaluateTypeTest(cx, value, type, facts);
  return outcome === 'always' ? true : outcome === 'never' ? false : undefined;
}

/** `decideIs` in more detail, for a pass that would put a cheaper test in the place of this one. */
export function evaluateTypeTest(
  cx: AnalysisContext,
  value: Value,
  type: Value,
  facts: readonly Fact[] = [],
): TestOutcome {
  const { types } = cx;
  const symbolic = new SymbolicTypes(cx.module);
  const target = symbolic.denotedBy(type);
  if (types.isSubtype(value.type, target)) return 'always';
  const bounds = symbolic.boundsOf(value);
  const ruledOut: ReadonlySet<ClassDef>[] = [];
  for (const { relation, operand, holds } of facts) {
    if (relation === 'identical' && operand === cx.constants.null)
      bounds.push(holds ? types.null : types.object);
    if (relation !== 'is') continue;
    const tested = symbolic.denotedBy(operand);
    if (holds) bounds.push(tested);
    else if (types.isSubtype(target, tested)) return 'never';
    else if (tested.kind === 'Interface' && isDecidedByClass(types, tested))
      ruledOut.push(classesAcceptedBy(cx, tested));
  }
  if (bounds.some((bound) => types.isSubtype(bound, target))) return 'always';

  const population = populationOf(cx, value, bounds);
  const onNull = acceptsNull(cx, target);
  if (population.hasNull && population.classes.size === 0) return outcomeOf(onNull);
  const onObjects = judgeObjects({ cx, symbolic, value, bounds, population, ruledOut }, target);
  if (typeof onObjects === 'object')
    return target.kind === 'Nullable' ? types.nullable(onObjects) : onObjects;
  if (!population.hasNull || onNull === onObjects) return outcomeOf(onObjects);
  if (onNull === undefined) return onObjects ? 'open for null' : 'unknown';
  if (onObjects === undefined) return 'unknown';
  return onObjects ? 'unless null' : 'only if null';
}

function outcomeOf(holds: boolean | undefined): TestOutcome {
  return holds === undefined ? 'unknown' : holds ? 'always' : 'never';
}

function acceptsNull({ types }: AnalysisContext, target: Type): boolean | undefined {
  if (types.isSubtype(types.null, target)) return true;
  return types.isSubtype(target, types.object) ? false : undefined;
}

interface Subject {
  readonly cx: AnalysisContext;
  readonly symbolic: SymbolicTypes;
  readonly value: Value;
  readonly bounds: readonly Type[];
  readonly population: Population;
  /** The classes that failed tests have taken out of the population. */
  readonly ruledOut: readonly ReadonlySet<ClassDef>[];
}

/** The answer for values other than null, or the raw type whose test gives it. */
function judgeObjects(subject: Subject, target: Type): boolean | InterfaceType | undefined {
  const { cx, symbolic, value, bounds, population, ruledOut } = subject;
  const { types } = cx;
  if (bounds.some((bound) => types.isSubtype(withoutNull(types, bound), target))) return true;
  const exact = symbolic.exactTypeOf(value);
  if (exact && symbolic.isNeverSubtype(exact, target)) return false;

  const wanted = withoutNull(types, target);
  const accepted = classesAcceptedBy(cx, wanted);
  if (areDisjoint(population.classes, accepted)) return false;
  if (wanted.kind !== 'Interface') return undefined;

  const isClassKnown = isCovered(population.classes, [accepted, ...ruledOut]);
  if (isDecidedByClass(types, wanted)) return isClassKnown || undefined;
  const view = symbolic.viewOf(value, wanted.class);
  if (types.isSubtype(view, wanted)) return isClassKnown || types.rawType(wanted.class);
  return symbolic.isNeverSubtype(view, wanted) ? false : undefined;
}

function classesAcceptedBy(cx: AnalysisContext, type: Type): ReadonlySet<ClassDef> {
  const { types, hierarchy } = cx;
  // Every number is a `double`, but only the whole ones are `int`s.
  return type === types.int ? hierarchy.subtypesOf(types.core.int) : populationOfType(cx, type).classes;
}

/** Whether two values are identical, if that is the same in every run. */
export function decideIdentical(cx: AnalysisContext, a: Value, b: Value): boolean | undefined {
  const { types, constants } = cx;
  const [first, second] = [unrefined(a), unrefined(b)];
  const folded = foldIntrinsic(cx.module, languageIntrinsics.identical, [first, second]);
  if (folded) return folded === constants.true;
  if (areDistinctObjects(first, second)) return false;
  if (first === constants.unset || second === constants.unset) {
    const other = first === constants.unset ? b : a;
    return refinementsOf(other).every(({ type }) => types.isTop(type)) ? undefined : false;
  }
  if (a.type === types.type && b.type === types.type) return decideSameType(cx, a, b);

  const [left, right] = [populationOf(cx, a), populationOf(cx, b)];
  // NaN is not identical to itself, and even an `int` may be NaN.
  if (first === second) return left.classes.has(types.core.double) ? undefined : true;
  if (left.hasNull && right.hasNull) return undefined;
  return areDisjoint(left.classes, right.classes) ? false : undefined;
}

/** Whether one run-time type is a subtype of another, if that is the same in every run. */
export function decideSubtype(cx: AnalysisContext, subtype: Value, supertype: Value): boolean | undefined {
  const symbolic = new SymbolicTypes(cx.module);
  const [sub, sup] = [symbolic.denotedBy(subtype), symbolic.denotedBy(supertype)];
  if (cx.types.isSubtype(sub, sup)) return true;
  return symbolic.isNeverSubtype(sub, sup) ? false : undefined;
}

/** Run-time types are interned, so `identical` is their equality. */
function decideSameType(cx: AnalysisContext, a: Value, b: Value): boolean | undefined {
  const symbolic = new SymbolicTypes(cx.module);
  const first = normalize(cx.types, symbolic.denotedBy(a));
  const second = normalize(cx.types, symbolic.denotedBy(b));
  if (first === second) return true;
  const differ =
    symbolic.isNeverSubtype(first, second) || symbolic.isNeverSubtype(second, first) || clash(first, second);
  return differ ? false : undefined;
}

/** Whether two types differ in a closed part, even if only as `dynamic` and `Object?` do. */
function clash(a: Type, b: Type): boolean {
  if (a.kind !== 'Interface' || b.kind !== 'Interface') return a !== b && !a.hasVariables && !b.hasVariables;
  if (a.class !== b.class) return true;
  return a.arguments.some((part, index) => {
    const other = at(b.arguments, index);
    return part !== other && !part.hasVariables && !other.hasVariables;
  });
}

/** A set of values, by class. Null is kept apart, so that the hierarchy's own sets serve uncopied. */
export interface Population {
  readonly classes: ReadonlySet<ClassDef>;
  readonly hasNull: boolean;
}

const NO_CLASSES: ReadonlySet<ClassDef> = new Set();

function populationOfType(cx: AnalysisContext, type: Type): Population {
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
export function populationOf(
  cx: AnalysisContext,
  value: Value,
  moreBounds: readonly Type[] = [],
): Population {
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

function areDisjoint(a: ReadonlySet<ClassDef>, b: ReadonlySet<ClassDef>): boolean {
  if (a.size > b.size) return areDisjoint(b, a);
  for (const cls of a) if (b.has(cls)) return false;
  return true;
}

/** Whether each of the classes is in one of the sets. */
function isCovered(classes: ReadonlySet<ClassDef>, sets: readonly ReadonlySet<ClassDef>[]): boolean {
  if (sets.includes(classes)) return true;
  if (classes.size > sets.reduce((total, set) => total + set.size, 0)) return false;
  for (const cls of classes) if (!sets.some((set) => set.has(cls))) return false;
  return true;
}

/** The class of a value that can have only one, and cannot be null. */
export function exactClassOf(cx: AnalysisContext, value: Value): ClassDef | undefined {
  const { classes, hasNull } = populationOf(cx, value);
  return classes.size === 1 && !hasNull ? [...classes][0] : undefined;
}
