import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import type { Context } from '../context.ts';
import { checkArm, checkCondition } from '../expressions/conditions.ts';
import { infer } from '../expressions/expression.ts';
import type { FlowState } from '../flow/facts.ts';
import { block, evaluate } from '../nodes.ts';
import { checkPatternDeclaration, checkSwitch } from '../patterns/index.ts';
import { checkYield } from './generators.ts';
import { checkJump, checkLabeled } from './jumps.ts';
import { announce, checkLocalFunction, checkVariables } from './locals.ts';
import { checkDoWhile, checkFor, checkWhile } from './loops.ts';
import { checkReturn } from './returns.ts';
import { checkRethrow, checkTry } from './try.ts';

/** Checks statements that share a new scope. */
export function checkBlock(cx: Context, statements: readonly ast.Statement[], span: Span): tree.Block {
  return cx.inScope(() => {
    announce(cx, statements);
    const checked = statements.map((statement) => checkStatement(cx, statement));
    return block(checked, span);
  });
}

/** Checks the body of an `if` or a loop, which has a scope of its own even without braces. */
export function checkNested(cx: Context, node: ast.Statement): tree.Statement {
  return checkBlock(cx, node.kind === 'Block' ? node.statements : [node], node.span);
}

/** `labels` are those that stand directly before it. */
export function checkStatement(
  cx: Context,
  node: ast.Statement,
  labels: readonly string[] = [],
): tree.Statement {
  switch (node.kind) {
    case 'Block':
      return checkBlock(cx, node.statements, node.span);
    case 'EmptyStatement':
      return block([], node.span);
    case 'ExpressionStatement':
      return evaluate(infer(cx, node.expression).node);
    case 'VariableDeclaration': {
      const declarations = checkVariables(cx, node);
      return (declarations.length === 1 && declarations[0]) || block(declarations, node.span);
    }
    case 'FunctionDeclaration':
      return checkLocalFunction(cx, node);
    case 'If':
      return checkIf(cx, node);
    case 'For': {
      const { body, around } = checkFor(cx, node, labels, () => checkNested(cx, node.body));
      return around(body);
    }
    case 'While':
      return checkWhile(cx, node, labels);
    case 'DoWhile':
      return checkDoWhile(cx, node, labels);
    case 'Switch':
      return checkSwitch(cx, node, labels);
    case 'Try':
      return checkTry(cx, node);
    case 'Labeled':
      return checkLabeled(cx, node);
    case 'Break':
    case 'Continue':
      return checkJump(cx, node);
    case 'Return':
      return checkReturn(cx, node);
    case 'Rethrow':
      return checkRethrow(cx, node);
    case 'Assert':
      return checkAssert(cx, node);
    case 'PatternDeclaration':
      return block(checkPatternDeclaration(cx, node), node.span);
    case 'Yield':
      return checkYield(cx, node);
  }
}

export function checkAssert(cx: Context, node: ast.Assert): tree.Assert {
  const { flow } = cx;
  const skipped = flow.state;
  const condition = checkCondition(cx, node.condition);
  flow.state = condition.whenFalse;
  const message = node.message && infer(cx, node.message).node;
  flow.state = flow.join(skipped, condition.whenTrue);
  return { kind: 'Assert', condition: condition.node, message, span: node.span };
}

function checkIf(cx: Context, root: ast.If): tree.If {
  const { flow } = cx;
  const arms: tree.Arm<tree.Statement>[] = [];
  let end: FlowState | undefined;
  let rest: ast.Statement | undefined = root;
  for (; rest?.kind === 'If'; rest = rest.elseStatement) {
    const { thenStatement } = rest;
    const arm = checkArm(cx, rest, () => checkNested(cx, thenStatement));
    arms.push({ condition: arm.condition, body: arm.body });
    end = flow.join(end, arm.end);
  }
  const otherwise = rest && checkNested(cx, rest);
  flow.state = flow.join(end, flow.state);
  return { kind: 'If', arms, otherwise, span: root.span };
}
