/** `try`: `on T` becomes a type test, and `finally` a catch-all and an exit code. */
import type { Block } from '../../../ir/block.ts';
import type { Value } from '../../../ir/instruction.ts';
import { Is, Rethrow } from '../../../ir/ops/index.ts';
import type * as tree from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { callHelper } from '../expressions/calls.ts';
import type { Exit } from './exits.ts';
import { lowerStatement } from './statement.ts';

export function lowerTryCatch(b: Body, node: tree.TryCatch): void {
  const after = b.newBlock();
  const handler = lowerGuarded(b, node.body);
  b.jump(after);
  const exception = b.enterHandler(handler);
  let value: Value | undefined;
  // The first clause to ask dominates the later ones, unless it catches everything and so is the last.
  const thrown = (): Value => {
    value ??= callHelper(b, '_caughtValue', [exception]);
    return value;
  };
  b.caught.push(exception);
  for (const clause of node.catches) {
    if (!b.isReachable) break;
    b.span = clause.span;
    const run = (): void => {
      if (clause.exception) b.locals.declare(clause.exception, b.refine(thrown(), clause.tested));
      if (clause.stackTrace)
        b.locals.declare(clause.stackTrace, callHelper(b, '_caughtStackTrace', [exception]));
      lowerStatement(b, clause.body);
      b.jump(after);
    };
    if (b.types.isSubtype(b.types.object, clause.tested)) run();
    else b.when(b.emit(Is, {}, [thrown(), b.typeValue(clause.tested)]), run);
  }
  b.caught.pop();
  rethrow(b, exception);
  b.enter(after);
}

export function lowerTryFinally(b: Body, node: tree.TryFinally): void {
  const handler = b.newBlock();
  const finalizer = b.exits.withFinalizer(() => lowerGuarded(b, node.body, handler));
  b.exits.leaveThrough(finalizer, 'end');
  b.exits.leaveThrough(finalizer, 'throw', b.enterHandler(handler));
  b.enter(finalizer.block);
  const [code, pending] = [b.read(finalizer.code), b.read(finalizer.pending)];
  lowerStatement(b, node.finalizer);

  const after = b.newBlock();
  const resume = (exit: Exit): void => {
    if (exit === 'end') b.jump(after);
    else if (exit === 'throw') rethrow(b, b.refine(pending, b.types.object));
    else if (exit === 'return') b.exits.return(b.refine(pending, b.function.resultType));
    else b.exits.jump(exit);
  };
  for (const [exit, number] of finalizer.codes) {
    if (number === finalizer.codes.size - 1) resume(exit);
    else b.when(b.identical(code, b.constant(number)), () => resume(exit));
  }
  b.enter(after);
}

export function rethrow(b: Body, exception: Value): void {
  b.emit(Rethrow, {}, [exception]);
  b.unreachable();
}

function lowerGuarded(b: Body, statement: tree.Statement, handler: Block = b.newBlock()): Block {
  const outer = b.handler;
  b.handler = handler;
  lowerStatement(b, statement);
  b.handler = outer;
  return handler;
}
