import { fault } from '../../../support/fault.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Context } from '../context.ts';
import { block } from '../nodes.ts';
import { AsyncReturns } from './async-returns.ts';
import { Yields } from './generators.ts';
import type { Returns } from './returns.ts';
import { checkBlock } from './statement.ts';

/** Checks the body of the current function. A generative constructor has no `returns`. */
export function checkBody(cx: Context, body: ast.FunctionBody, returns: Returns | undefined): tree.Statement {
  if (body.kind === 'EmptyBody') return block([], body.span);
  const { frame } = cx;
  const isGenerator = body.kind === 'BlockBody' && body.isGenerator;
  if (!isGenerator && !body.isAsync) {
    frame.returns = returns;
    return checkCode(cx, body, returns);
  }
  const whole = returns ?? fault('a constructor can suspend');
  const results = isGenerator ? new Yields(cx, whole, body.isAsync) : new AsyncReturns(cx, whole);
  if (results instanceof Yields) frame.yields = results;
  else frame.returns = results;
  const marker = !isGenerator ? 'async' : body.isAsync ? 'async*' : 'sync*';
  frame.coroutine = { marker, valueType: results.type };
  const statement = checkCode(cx, body, results);
  frame.coroutine = { marker, valueType: results.type };
  return statement;
}

function checkCode(
  cx: Context,
  body: ast.BlockBody | ast.ExpressionBody,
  results: Returns | AsyncReturns | Yields | undefined,
): tree.Statement {
  const { span } = body;
  if (body.kind === 'ExpressionBody') {
    if (!results) cx.error('constructor-returns-value', span, "a constructor can't return a value");
    const statement = cx.frame.returns?.add(body.expression, body.expression.span, true);
    results?.finish(false);
    return statement ?? block([], span);
  }
  const { deadEnds } = cx.flow.state;
  const statement = checkBlock(cx, body.block.statements, span);
  results?.finish(cx.flow.state.deadEnds === deadEnds);
  return statement;
}
