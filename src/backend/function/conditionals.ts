// The plainest way to write a choice: a flat `if`, `?:`, `&&`, `||` or `??`.
import { type Assign, Effect, type Expression, type Statement, type Variable } from '../js/ast.ts';
import { binary, booleanConditional, conditional, isLiteral, isName, not } from '../js/build.ts';
import { completes, depthOf, effectOf, MAX_EXPRESSION_DEPTH, readCount, sizeOf } from '../js/walk.ts';

/** In nodes. Larger arms read better under an `if`. */
const MAX_ARMS_SIZE = 20;

export function makeIf(
  test: Expression,
  yes: readonly Statement[],
  no: readonly Statement[],
): readonly Statement[] {
  if (test.kind === 'literal') return test.value ? yes : no;
  if (yes.length === 0 && no.length === 0)
    return effectOf(test) === Effect.acts ? [{ kind: 'evaluate', value: test }] : [];
  if (yes.length === 0) return makeIf(not(test), no, yes);
  const first = only(yes);
  if (no.length === 0) {
    const isNested = first?.kind === 'if' && first.no.length === 0 && fit(test, first.test);
    return [isNested ? { ...first, test: binary('&&', test, first.test) } : { kind: 'if', test, yes, no }];
  }
  if (!completes(yes)) return [...makeIf(test, yes, []), ...no];
  if (!completes(no)) return [...makeIf(not(test), no, []), ...yes];
  const second = only(no);
  if (first?.kind === 'assign' && second?.kind === 'assign' && first.variable === second.variable) {
    const isLegible =
      first.variable.holds === 'boolean' || sizeOf(first.value) + sizeOf(second.value) <= MAX_ARMS_SIZE;
    if (isLegible && fit(test, first.value, second.value))
      return [{ ...first, value: choose(first.variable, test, first.value, second.value) }];
  }
  const isNegated = test.kind === 'unary' && test.operator === '!';
  const readsBetterSwapped =
    second?.kind !== 'if' && (isNegated || (first?.kind === 'if' && first.no.length > 0));
  return [
    readsBetterSwapped ? { kind: 'if', test: not(test), yes: no, no: yes } : { kind: 'if', test, yes, no },
  ];
}

/** `x = a; if (x === null) x = b;` as `x = a ?? b`, and likewise with `&&` and `||`. */
export function mergeFallback(above: Assign, statement: Statement): Assign | undefined {
  if (statement.kind !== 'if' || statement.no.length > 0) return undefined;
  const { variable } = above;
  const { test } = statement;
  const inner = only(statement.yes);
  if (inner?.kind !== 'assign' || inner.variable !== variable || readCount(inner.value, variable) > 0)
    return undefined;
  let operator: '??' | '&&' | '||' | undefined;
  if (testedForNull(test) === variable) operator = '??';
  else if (variable.holds === 'boolean' && isName(test, variable)) operator = '&&';
  else if (variable.holds === 'boolean' && isName(not(test), variable)) operator = '||';
  if (!operator || !fit(above.value, inner.value)) return undefined;
  variable.reads--;
  return { ...above, value: binary(operator, above.value, inner.value) };
}

function choose(target: Variable, test: Expression, yes: Expression, no: Expression): Expression {
  for (const [isNull, fallback, kept] of [
    [test, yes, no],
    [not(test), no, yes],
  ] as const) {
    const tested = testedForNull(isNull);
    if (!tested || !isName(kept, tested)) continue;
    tested.reads--;
    return binary('??', kept, fallback);
  }
  return target.holds === 'boolean' ? booleanConditional(test, yes, no) : conditional(test, yes, no);
}

/** The `x` of `x === null`, unless it can be `undefined`, which `??` takes for null. */
function testedForNull(test: Expression): Variable | undefined {
  if (test.kind !== 'binary' || test.operator !== '===' || !isLiteral(test.right, null)) return undefined;
  return test.left.kind === 'name' && test.left.variable.holds !== 'anything'
    ? test.left.variable
    : undefined;
}

function only(statements: readonly Statement[]): Statement | undefined {
  return statements.length === 1 ? statements[0] : undefined;
}

/** Whether these can be the operands of one more operator. */
export function fit(...operands: readonly Expression[]): boolean {
  return operands.every((operand) => depthOf(operand) < MAX_EXPRESSION_DEPTH);
}
