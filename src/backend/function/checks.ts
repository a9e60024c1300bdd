// Tests and checks. A check is a statement, and the code after it goes on using the checked variable.
import { isObservable } from '../../ir/effects.ts';
import { Helper } from '../../ir/helpers.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import { Intrinsic } from '../../ir/ops/index.ts';
import { formatType } from '../../ir/types/format.ts';
import { Effect, type Expression } from '../js/ast.ts';
import { binary, isLiteral, literal, not } from '../js/build.ts';
import { isDecidedByClass } from '../program/reachability.ts';
import type { Site } from './instructions.ts';

export function writeTest({ output, use }: Site, value: Value, type: Value): Expression {
  const { module, reached, tests } = output;
  const closed = reached.aliases.closedType(type);
  const arriving = reached.hierarchy.classesOf(value);
  if (closed && isDecidedByClass(module.types, closed))
    return tests.byClass(() => use(value), arriving, closed);
  return tests.byType(use(value), arriving, use(type));
}

export function writeCast(site: Site, value: Value, type: Value): undefined {
  const { module, reached, runtime } = site.output;
  const passes = writeTest(site, value, type);
  if (isLiteral(passes, true)) return;
  const closed = reached.aliases.closedType(type);
  if (closed && isDecidedByClass(module.types, closed)) {
    failIf(
      site,
      not(passes),
      runtime.call('failCastTo', [site.use(value), literal(formatType(closed))], Effect.acts),
    );
  } else failIf(site, not(passes), runtime.call('failCast', [site.use(value), site.use(type)], Effect.acts));
}

export function writeNullCheck(site: Site, check: Instruction): Expression | undefined {
  const { reached, runtime } = site.output;
  const value = site.use(check.input(0));
  const failure = runtime.call('failNullCheck', [], Effect.acts);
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

function failIf({ statements }: Site, test: Expression, failure: Expression): undefined {
  statements.push({ kind: 'if', test, yes: [{ kind: 'evaluate', value: failure }], no: [] });
}
