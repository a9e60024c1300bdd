/**
 * Decides `Is`, `As` and `NullCheck`, or weakens them to cheaper tests.
 *
 *   r: Result<T, E>
 *   Is r Ok<T, E>         // becomes Is r Ok<dynamic, dynamic>, a test of the class alone
 *   Is n int              // with n: int?, becomes a comparison with null
 *
 * A static type is an upper bound. It can prove a test true, but a test is false only when the classes
 * are disjoint or the exact arguments do not fit.
 */
import type { Instruction, InstructionOf, Value } from '../../../ir/instruction.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { type As, Intrinsic, type Is, type NullCheck } from '../../../ir/ops/index.ts';
import { isDecidedByClass } from '../../../ir/type-values.ts';
import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import type { PassContext } from '../../framework/context.ts';
import { weakenToNullCheck, weakenToType } from '../../shared/weaker-checks.ts';
import { withoutNull } from './narrowing.ts';
import { checkNullAlone } from './null-casts.ts';
import { areDisjoint, isCovered, type Population, populationOf, populationOfType } from './populations.ts';
import type { Simplifier } from './simplifier.ts';
import { agreedBySources } from './sources.ts';
import { SymbolicTypes } from './symbolic-types.ts';

/** The outcome of an earlier test of the same value. */
export interface PassedTest {
  readonly type: Value;
  readonly holds: boolean;
}

/** When a test holds. A type stands for a test of the class alone that gives the same answers. */
type Verdict = 'always' | 'never' | 'unless null' | 'only if null' | 'open for null' | 'unknown' | Type;

export function foldIs(test: InstructionOf<typeof Is>, s: Simplifier): boolean {
  const [value, type] = test.inputs;
  const verdict = judgeWithSources(s.cx, value, type);
  switch (verdict) {
    case 'unknown':
    case 'open for null':
      return false;
    case 'always':
      return s.fold(test, true, 'the value always has this type');
    case 'never':
      return s.fold(test, false, 'the value never has this type');
    case 'unless null':
    case 'only if null':
      return s.rewrite(test, 'the answer depends only on whether the value is null', (edit) => {
        const { identical, not } = languageIntrinsics;
        const isNull = edit.insert(test, Intrinsic, { intrinsic: identical }, [value, s.constants.null]);
        if (verdict === 'only if null') edit.replace(test, isNull);
        else edit.replaceWith(test, Intrinsic, { intrinsic: not }, [isNull]);
      });
    default:
      return testClassAlone(test, verdict, s);
  }
}

export function foldAs(check: InstructionOf<typeof As>, s: Simplifier): boolean {
  const [value, type] = check.inputs;
  const verdict = judgeWithSources(s.cx, value, type);
  switch (verdict) {
    case 'unknown':
    case 'only if null':
      return false;
    case 'always':
      return s.replace(check, value, 'the value always has this type');
    case 'never':
      return markAsFailing(check, s);
    case 'open for null':
      return checkNullAlone(check, s);
    case 'unless null':
      return s.rewrite(check, 'only null can fail it', (edit) => weakenToNullCheck(edit, check));
    default:
      return testClassAlone(check, verdict, s);
  }
}

export function foldNullCheck(check: InstructionOf<typeof NullCheck>, s: Simplifier): boolean {
  const [value] = check.inputs;
  if (value.type === s.types.null) return markAsFailing(check, s);
  return !populationOf(s.cx, value).hasNull && s.replace(check, value, 'the value is never null');
}

export function decideIs(
  cx: PassContext,
  value: Value,
  type: Value,
  passed: readonly PassedTest[] = [],
): boolean | undefined {
  const verdict = judge(cx, value, type, passed);
  return verdict === 'always' ? true : verdict === 'never' ? false : undefined;
}

export function whyTestStays(test: Instruction): string {
  return test.input(1).kind === 'constant'
    ? "what is known of the value's type does not decide this test"
    : 'the tested type is known only at run time, and the value is not known to have it';
}

function testClassAlone(test: Instruction, type: Type, s: Simplifier): boolean {
  return s.rewrite(test, "the value's type implies the type arguments, so the class decides", (edit) =>
    weakenToType(edit, test, s.constants.type(type)),
  );
}

/** The check stays, to throw. Its type then has the code after it deleted. */
export function markAsFailing(check: Instruction, s: Simplifier): boolean {
  if (check.type.kind === 'Never') return false;
  return s.rewrite(check, 'this check always fails', (edit) => edit.setType(check, s.types.never));
}

function judgeWithSources(cx: PassContext, value: Value, type: Value): Verdict {
  const verdict = judge(cx, value, type, []);
  // A type that is computed in a loop may be another by the time that a source arrives.
  if (verdict === 'always' || verdict === 'never' || type.kind === 'instruction') return verdict;
  const holds = agreedBySources(value, (source) => decideIs(cx, source, type));
  return holds === undefined ? verdict : verdictOf(holds);
}

function judge(cx: PassContext, value: Value, type: Value, passed: readonly PassedTest[]): Verdict {
  const { types } = cx;
  const symbolic = new SymbolicTypes(cx.module);
  const target = symbolic.denotedBy(type);
  if (types.isSubtype(value.type, target)) return 'always';
  const bounds = symbolic.boundsOf(value);
  const ruledOut: ReadonlySet<ClassDef>[] = [];
  for (const test of passed) {
    const tested = symbolic.denotedBy(test.type);
    if (test.holds) bounds.push(tested);
    else if (types.isSubtype(target, tested)) return 'never';
    else if (tested.kind === 'Interface' && isDecidedByClass(types, tested))
      ruledOut.push(classesAcceptedBy(cx, tested));
  }
  if (bounds.some((bound) => types.isSubtype(bound, target))) return 'always';

  const population = populationOf(cx, value, bounds);
  const onNull = acceptsNull(cx, target);
  if (population.hasNull && population.classes.size === 0) return verdictOf(onNull);
  const onObjects = judgeObjects({ cx, symbolic, value, bounds, population, ruledOut }, target);
  if (typeof onObjects === 'object')
    return target.kind === 'Nullable' ? types.nullable(onObjects) : onObjects;
  if (!population.hasNull || onNull === onObjects) return verdictOf(onObjects);
  if (onNull === undefined) return onObjects ? 'open for null' : 'unknown';
  if (onObjects === undefined) return 'unknown';
  return onObjects ? 'unless null' : 'only if null';
}

function verdictOf(holds: boolean | undefined): Verdict {
  return holds === undefined ? 'unknown' : holds ? 'always' : 'never';
}

function acceptsNull({ types }: PassContext, target: Type): boolean | undefined {
  if (types.isSubtype(types.null, target)) return true;
  return types.isSubtype(target, types.object) ? false : undefined;
}

interface Subject {
  readonly cx: PassContext;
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

function classesAcceptedBy(cx: PassContext, type: Type): ReadonlySet<ClassDef> {
  const { types, hierarchy } = cx;
  // Every number is a `double`, but only the whole ones are `int`s.
  return type === types.int ? hierarchy.subtypesOf(types.core.int) : populationOfType(cx, type).classes;
}
