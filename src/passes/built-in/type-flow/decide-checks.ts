import type { Instruction } from '../../../ir/instruction.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { Intrinsic, Is, NullCheck } from '../../../ir/ops/index.ts';
import { rawTuple } from '../../../ir/types/records.ts';
import type { Type } from '../../../ir/types/type.ts';
import { constantTypeOf } from '../../../ir/values.ts';
import type { Activation } from '../../analyses/type-flow/activation.ts';
import type { Atom } from '../../analyses/type-flow/atoms.ts';
import type { Flow } from '../../analyses/type-flow/flow.ts';
import type { Verdict } from '../../analyses/type-flow/partial-types.ts';
import { verdictOn } from '../../analyses/type-flow/records.ts';
import type { PassContext } from '../../framework/context.ts';
import { weakenToNullCheck, weakenToType } from '../../shared/weaker-checks.ts';

/** A value that reaches a test, the type that it is tested for, and the answer. */
interface Trial {
  readonly atom: Atom;
  readonly type: Type;
  readonly verdict: Verdict;
}

/** Every way in which an `Is`, an `As` or a `NullCheck` is put to work. */
export function trialsOf(test: Instruction, activations: readonly Activation[], flow: Flow): Trial[] {
  return activations.flatMap((activation) => {
    const types = test.is(NullCheck)
      ? [flow.module.types.object]
      : flow.partial.typesIn(flow.atomsOf(activation, test.input(1)));
    const atoms = flow.atomsOf(activation, test.input(0));
    return types.flatMap((type) =>
      atoms.map((atom) => ({ atom, type, verdict: verdictOn(flow, atom, type) })),
    );
  });
}

/** Gives the rewrite that removes a check which cannot fail, or puts a cheaper test with the same answers in its place. */
export function decideCheck(
  test: Instruction,
  trials: readonly Trial[],
  flow: Flow,
  cx: PassContext,
): (() => void) | undefined {
  const { types, constants } = cx;
  const agreeWith = (cheaper: Type): boolean =>
    trials.every(
      ({ atom, verdict }) => verdict !== 'maybe' && verdict === flow.partial.isInstance(atom, cheaper),
    );
  const isTest = test.is(Is);

  if (!isTest && agreeWith(types.dynamic)) {
    return () => cx.replace(test, test.input(0), 'every value that comes here passes the check');
  }
  if (test.is(NullCheck)) return undefined;

  if (agreeWith(types.object)) {
    return () =>
      cx.rewrite(test, 'of the values that come here, only null fails', (edit) => {
        if (!isTest) return weakenToNullCheck(edit, test);
        const isNull = edit.insert(test, Intrinsic, { intrinsic: languageIntrinsics.identical }, [
          test.input(0),
          constants.null,
        ]);
        edit.replaceWith(test, Intrinsic, { intrinsic: languageIntrinsics.not }, [isNull]);
      });
  }

  const [{ type } = { type: types.dynamic }] = trials;
  const inner = type.kind === 'Nullable' ? type.inner : type;
  const raw =
    inner.kind === 'Interface'
      ? types.rawType(inner.class)
      : inner.kind === 'Tuple'
        ? rawTuple(types, inner)
        : types.function;
  const classOnly = type.kind === 'Nullable' ? types.nullable(raw) : raw;
  const isAsCheap = inner.kind !== 'Signature' && constantTypeOf(test.input(1)) === classOnly;
  if (!isAsCheap && agreeWith(classOnly)) {
    return () =>
      cx.rewrite(test, 'for the values that come here, the class alone decides', (edit) =>
        weakenToType(edit, test, constants.type(classOnly)),
      );
  }
  if (!isTest) cx.missed(test, 'the check stays: not every value that comes here is known to pass');
  return undefined;
}
