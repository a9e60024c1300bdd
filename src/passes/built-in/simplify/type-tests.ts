/**
 * Decides `Is`, `As`, `NullCheck` and `identical`, or weakens them to cheaper tests.
 *
 *   r: Result<T, E>
 *   Is r Ok<T, E>         // becomes Is r Ok<dynamic, dynamic>, a test of the class alone
 *   Is n int              // with n: int?, becomes a comparison with null
 */

import type {
  Instruction,
  InstructionOf,
  Is,
  NullCheck,
  PassContext,
  TestOutcome,
  Type,
  Value,
} from 'reifold/passes';
import {
  As,
  blockOf,
  decideIdentical,
  decideIs,
  decideSubtype,
  evaluateTypeTest,
  Guard,
  Intrinsic,
  intrinsics,
  populationOf,
  primitiveOf,
  weakenToNullCheck,
  weakenToType,
} from 'reifold/passes';
import { agreedBySources } from './phis.ts';
import type { Simplifier } from './simplifier.ts';

export function foldIs(test: InstructionOf<typeof Is>, s: Simplifier): boolean {
  const [value, type] = test.inputs;
  const outcome = judgeWithSources(s.cx, value, type);
  switch (outcome) {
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
        const { identical, 'bool.not': not } = intrinsics;
        const isNull = edit.insert(test, Intrinsic, { intrinsic: identical }, [value, s.constants.null]);
        if (outcome === 'only if null') edit.replace(test, isNull);
        else edit.replaceWith(test, Intrinsic, { intrinsic: not }, [isNull]);
      });
    default:
      return testClassAlone(test, outcome, s);
  }
}

export function foldAs(check: InstructionOf<typeof As>, s: Simplifier): boolean {
  const [value, type] = check.inputs;
  const outcome = judgeWithSources(s.cx, value, type);
  switch (outcome) {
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
      return testClassAlone(check, outcome, s);
  }
}

export function foldNullCheck(check: InstructionOf<typeof NullCheck>, s: Simplifier): boolean {
  const [value] = check.inputs;
  if (value.type === s.types.null) return markAsFailing(check, s);
  return !populationOf(s.cx, value).hasNull && s.replace(check, value, 'the value is never null');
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

function judgeWithSources(cx: PassContext, value: Value, type: Value): TestOutcome {
  const outcome = evaluateTypeTest(cx, value, type);
  // A type that is computed in a loop may be another by the time that a source arrives.
  if (outcome === 'always' || outcome === 'never' || type.kind === 'instruction') return outcome;
  const holds = agreedBySources(value, (source) => decideIs(cx, source, type));
  return holds === undefined ? outcome : holds ? 'always' : 'never';
}

export function foldIdentical(test: Instruction, s: Simplifier): boolean {
  const [a, b] = [test.input(0), test.input(1)];
  const holds = decideIdentical(s.cx, a, b);
  if (holds !== undefined)
    return s.fold(test, holds, `the two values are ${holds ? 'always' : 'never'} identical`);

  const [condition, constant] = a.kind === 'constant' ? [b, primitiveOf(a)] : [a, primitiveOf(b)];
  if (typeof constant !== 'boolean' || condition.type !== s.types.bool) return false;
  if (constant) return s.replace(test, condition, 'comparing a bool with true changes nothing');
  return s.rewrite(test, 'comparing a bool with false negates it', (edit) =>
    edit.replaceWith(test, Intrinsic, { intrinsic: intrinsics['bool.not'] }, [condition]),
  );
}

export function foldSubtypeTest(test: Instruction, s: Simplifier): boolean {
  const holds = decideSubtype(s.cx, test.input(0), test.input(1));
  return (
    holds !== undefined && s.fold(test, holds, `the first type is ${holds ? 'always' : 'never'} a subtype`)
  );
}

/**
 * Casts a `T?` to `T` without a type test for any value but null.
 *
 *   y = As x T        // becomes: if x is null, As null T; then y = Refine T x
 */
function checkNullAlone(check: InstructionOf<typeof As>, s: Simplifier): boolean {
  const { constants } = s;
  const block = blockOf(check);
  if (block.last?.op === Guard) return false;
  const [value, type] = check.inputs;
  s.needsWholeSweep = true;
  return s.reshape(check, 'only null needs the type to be tested', (edit) => {
    const isNull = edit.insert(check, Intrinsic, { intrinsic: intrinsics.identical }, [
      value,
      constants.null,
    ]);
    const rest = edit.splitBlock(check);
    const whenNull = edit.splitEdge(block, rest);
    edit.setBranch(block, isNull, whenNull, rest);
    edit.insert(whenNull.terminator, As, check.data, [constants.null, type]);
    edit.replace(check, value);
  });
}
