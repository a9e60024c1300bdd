// Tests and checks. A check is a statement, and the code after it goes on using the checked variable.
import { isObservable, State } from '../../ir/effects.ts';
import { Helper } from '../../ir/helpers.ts';
import type { Instruction } from '../../ir/instruction.ts';
import { listIntrinsics } from '../../ir/intrinsics/lists.ts';
import { BoundsCheck, Intrinsic } from '../../ir/ops/index.ts';
import { isDecidedByClass } from '../../ir/type-values.ts';
import { formatType } from '../../ir/types/format.ts';
import { Effect, type Expression } from '../js/ast.ts';
import { binary, isLiteral, literal, member, not } from '../js/build.ts';
import type { Output } from '../module/output.ts';
import { makeIf } from './conditionals.ts';
import type { Site } from './instructions.ts';

export function writeTest({ output, use }: Site, test: Instruction): Expression {
  const { module, reached, runtime, tests } = output;
  const [value, type, descriptor] = [test.input(0), test.input(1), test.inputs[2]];
  const closed = reached.aliases.closedType(type);
  const arriving = reached.hierarchy.classesOf(value);
  if (closed && isDecidedByClass(module.types, closed))
    return tests.byClass(() => use(value), arriving, closed);
  // Only a test against a class is sure not to look into a record's fields.
  if (closed?.kind !== 'Interface' && reached.hasRecords(arriving))
    return runtime.call('isInstanceOrRecord', [use(value), use(type)]);
  return tests.byType(() => use(value), arriving, use(type), descriptor && use(descriptor));
}

export function writeCast(site: Site, cast: Instruction): undefined {
  const [value, type] = [cast.input(0), cast.input(1)];
  const { castFailures, classes, module, reached, runtime } = site.output;
  const passes = writeTest(site, cast);
  if (isLiteral(passes, true)) return;
  const closed = reached.aliases.closedType(type);
  if (closed && isDecidedByClass(module.types, closed)) {
    classes.addNames(reached.hierarchy.classesOf(value), reached.hierarchy.classesOfType(closed));
    failIf(site, not(passes), castFailures.call(site.use(value), cast.data.target ?? formatType(closed)));
  } else failIf(site, not(passes), runtime.call('failCast', [site.use(value), site.use(type)], Effect.acts));
}

export function writeNullCheck(site: Site, check: Instruction): Expression | undefined {
  const { reached, runtime } = site.output;
  const value = site.use(check.input(0));
  const { target } = check.data;
  const failure =
    target === undefined
      ? runtime.call('failNullCheck', [], Effect.acts)
      : runtime.call('failNullCast', [literal(target)], Effect.acts);
  if (reached.aliases.resolve(check) === check) return binary('??', value, failure);
  return failIf(site, binary('===', value, literal(null)), failure);
}

/** The test is written so that NaN fails it. */
export function writeBoundsCheck(
  site: Site,
  check: Instruction,
  write: (site: Site, instruction: Instruction) => Expression | undefined,
): undefined {
  const index = site.use(check.input(0));
  const limit = check.input(1);
  // A length that was read just for this check is read again on failure, and so needs no variable.
  const isOwn = limit === check.previous && limit.usedBy.length === 1 && !isObservable(limit.effects);
  const length = (isOwn && limit.is(Intrinsic) && write(site, limit)) || site.use(limit);
  const isNatural = index.kind === 'literal' && typeof index.value === 'number' && index.value >= 0;
  const holds = binary(
    '&&',
    isNatural ? literal(true) : binary('>=', index, literal(0)),
    binary('<', index, length),
  );
  failIf(site, not(holds), site.output.runtime.call(Helper.throwIndexError, [index, length], Effect.acts));
}

/**
 * The list read that follows a bounds check, if the check is of that list's present length. No list
 * holds `undefined`, so the read can do the check, and the engine's own is then the only one.
 */
export function readThatChecks({ reached }: Output, check: Instruction): Instruction | undefined {
  const read = check.next;
  if (check.op !== BoundsCheck || read?.data.intrinsic !== listIntrinsics.get || read.input(1) !== check)
    return undefined;
  const { aliases } = reached;
  let above = check.previous;
  for (let steps = 0; above && steps < 16 && (above.effects.changes & State.listLengths) === 0; steps++) {
    if (above === check.input(1) && above.data.intrinsic === listIntrinsics.length) {
      return aliases.resolve(above.input(0)) === aliases.resolve(read.input(0)) ? read : undefined;
    }
    above = above.previous;
  }
  return undefined;
}

export function writeCheckingRead(site: Site, read: Instruction): Expression {
  const { module, runtime } = site.output;
  const [list, index] = [site.use(read.input(0)), site.use(read.input(1))];
  const element: Expression = { kind: 'member', object: list, property: index, effect: Effect.reads };
  const failure = runtime.call(
    Helper.throwIndexError,
    [index, member(list, 'length', Effect.reads)],
    Effect.acts,
  );
  if (module.types.isSubtype(read.type, module.types.object)) return binary('??', element, failure);
  const result = site.use(read);
  site.values.localOf(read).staysApart = true;
  site.after.push(
    ...makeIf(binary('===', result, literal(undefined)), [{ kind: 'evaluate', value: failure }], []),
  );
  return element;
}

function failIf({ statements }: Site, test: Expression, failure: Expression): undefined {
  statements.push(...makeIf(test, [{ kind: 'evaluate', value: failure }], []));
}
