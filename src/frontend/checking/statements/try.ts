import type { Type } from '../../../ir/types/type.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import { LocalVariable } from '../../tree/index.ts';
import type { Context } from '../context.ts';
import { evaluate } from '../nodes.ts';
import { declareLocal } from './locals.ts';
import { checkNested } from './statement.ts';

export function checkTry(cx: Context, node: ast.Try): tree.Statement {
  const { flow } = cx;
  const { span, finallyBlock } = node;
  const start = flow.state;
  const destinations = cx.frame.targets.flatMap(({ onBreak, onContinue }) =>
    [onBreak ?? [], onContinue ?? []].flat(),
  );
  const statesBefore = destinations.map(({ state }) => state);
  let body = checkNested(cx, node.body);
  if (node.catches.length > 0) {
    let end = flow.state;
    flow.state = start;
    flow.forgetWritesIn(node.body);
    const thrown = flow.state;
    const catches = node.catches.map((clause) => {
      flow.state = thrown;
      const checked = cx.inScope(() => checkCatch(cx, clause));
      end = flow.join(end, flow.state);
      return checked;
    });
    flow.state = end;
    body = { kind: 'TryCatch', body, catches, span };
  }
  if (!finallyBlock) return body;

  const afterTry = flow.state;
  flow.state = start;
  flow.forgetWritesIn(node);
  flow.state = flow.join(afterTry, flow.state);
  const jumps = destinations.filter(({ state }, index) => state !== statesBefore[index]);
  const finalizer = flow.inFinally(finallyBlock, afterTry, jumps, () => checkNested(cx, finallyBlock));
  return { kind: 'TryFinally', body, finalizer, span };
}

export function checkRethrow(cx: Context, { span }: ast.Rethrow): tree.Statement {
  cx.flow.markUnreachable();
  if (cx.frame.catchDepth > 0) return { kind: 'Rethrow', span };
  return evaluate(cx.error('bad-rethrow', span, "'rethrow' must be inside a catch clause").node);
}

function checkCatch(cx: Context, clause: ast.CatchClause): tree.CatchClause {
  const tested = clause.type ? cx.resolveType(clause.type) : cx.types.object;
  const declare = (name: ast.Identifier, type: Type): LocalVariable => {
    if (cx.scope.own.has(name.name))
      cx.error('duplicate-name', name.span, `'${name.name}' is declared twice here`);
    const variable = new LocalVariable(name.name, type, name.span);
    variable.isFinal = true;
    declareLocal(cx, name, variable);
    cx.flow.declare(name, true);
    return variable;
  };
  const exception = clause.exception && declare(clause.exception, tested);
  const stackTrace =
    clause.stackTrace && declare(clause.stackTrace, cx.declarations.platformClass('StackTrace').thisType);
  cx.frame.catchDepth++;
  const body = checkNested(cx, clause.body);
  cx.frame.catchDepth--;
  return { tested, exception, stackTrace, body, span: clause.span };
}
