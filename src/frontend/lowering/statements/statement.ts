import { at, fault } from '../../../support/fault.ts';
import type * as tree from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { callHelper } from '../expressions/calls.ts';
import { branchOn, lowerArms } from '../expressions/conditions.ts';
import { lowerExpression } from '../expressions/expression.ts';
import { lowerAsyncYield } from './asynchrony.ts';
import { lowerTryCatch, lowerTryFinally, rethrow } from './exceptions.ts';
import { lowerYield } from './generators.ts';
import { lowerDoWhile, lowerForIn, lowerLoop } from './loops.ts';
import { lowerSwitch } from './switches.ts';

export function lowerStatement(b: Body, node: tree.Statement): void {
  if (!b.isReachable) return;
  const outer = b.span;
  b.span = node.span;
  lowerByKind(b, node);
  b.span = outer;
}

export function lowerStatements(b: Body, statements: readonly tree.Statement[]): void {
  for (const statement of statements) lowerStatement(b, statement);
}

function lowerByKind(b: Body, node: tree.Statement): void {
  switch (node.kind) {
    case 'Block':
      lowerStatements(b, node.statements);
      break;
    case 'Evaluate':
      lowerExpression(b, node.expression);
      break;
    case 'Declare':
      b.locals.declare(node.variable, node.value && lowerExpression(b, node.value));
      break;
    case 'If':
      lowerArms(b, node.arms, node.otherwise, (body) => lowerStatement(b, body));
      break;
    case 'Loop':
      lowerLoop(b, node);
      break;
    case 'DoWhile':
      lowerDoWhile(b, node);
      break;
    case 'ForIn':
      lowerForIn(b, node);
      break;
    case 'Switch':
      lowerSwitch(b, node);
      break;
    case 'Labeled':
      lowerLabeled(b, node.breakLabel, node.body);
      break;
    case 'Jump':
      b.exits.jump(node.target);
      break;
    case 'Return':
      b.exits.return(node.value ? lowerExpression(b, node.value) : b.constant(null));
      break;
    case 'Yield': {
      const { marker, value } = b.driver ?? fault(`${b.function.name} is not a generator`);
      (marker === 'sync*' ? lowerYield : lowerAsyncYield)(b, value, node);
      break;
    }
    case 'TryCatch':
      lowerTryCatch(b, node);
      break;
    case 'TryFinally':
      lowerTryFinally(b, node);
      break;
    case 'Rethrow':
      rethrow(b, at(b.caught, b.caught.length - 1));
      break;
    case 'Assert':
      if (b.program.has('asserts')) lowerAssert(b, node);
      break;
    default:
      node satisfies never;
  }
}

/** Jumps to `label` go to the end of `body`. */
export function lowerLabeled(b: Body, label: tree.Label, body: tree.Statement): void {
  const end = label.isUsed ? b.exits.blockFor(label) : undefined;
  lowerStatement(b, body);
  if (end) b.continueIn(end);
}

function lowerAssert(b: Body, { condition, message }: tree.Assert): void {
  const [holds, fails] = [b.newBlock(), b.newBlock()];
  branchOn(b, condition, holds, fails);
  b.enter(fails);
  callHelper(b, '_throwAssertionError', [message ? lowerExpression(b, message) : b.constant(null)]);
  b.enter(holds);
}
