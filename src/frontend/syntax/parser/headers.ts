/** The parts of `if` and `for` that statements and collection elements share. */

import { at } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type { Expression, ForHeader, ForInHeader, ForLoopHeader, GuardedPattern } from '../ast.ts';
import type { Token } from '../lexer/token.ts';
import { parseAnnotations } from './annotations.ts';
import { skipAwait } from './await.ts';
import { parseExpression } from './expressions.ts';
import {
  atLocalDeclaration,
  atPatternDeclaration,
  parseDeclaredPattern,
  parsePatternInitializer,
} from './locals.ts';
import { parseModifiers } from './modifiers.ts';
import type { Parser } from './parser.ts';
import { parseGuardedPattern } from './patterns.ts';
import { parseOptionalType } from './types.ts';
import { checkVariableHead, parseVariables } from './variables.ts';

interface IfHeader {
  readonly span: Span;
  readonly condition: Expression;
  readonly caseClause: GuardedPattern | undefined;
}

/** `if (a) x else if (b) y else z`, in a loop, however long it is. */
export function parseIfLadder<T>(
  p: Parser,
  parseBranch: (p: Parser) => T,
  build: (header: IfHeader, thenBranch: T, elseBranch: T | undefined) => T,
): T {
  const rungs: ((elseBranch: T | undefined) => T)[] = [];
  let hasElse: boolean;
  do {
    const keyword = p.advance();
    p.expect('(');
    const condition = parseExpression(p);
    if (p.at('case')) p.require('patterns');
    const caseClause = p.eat('case') ? parseGuardedPattern(p) : undefined;
    p.expect(')');
    const thenBranch = parseBranch(p);
    rungs.push((elseBranch) =>
      build({ span: p.spanFrom(keyword), condition, caseClause }, thenBranch, elseBranch),
    );
    hasElse = p.eat('else');
  } while (hasElse && p.at('if'));

  const last = hasElse ? parseBranch(p) : undefined;
  let ladder = at(rungs, rungs.length - 1)(last);
  for (let index = rungs.length - 2; index >= 0; index--) ladder = at(rungs, index)(ladder);
  return ladder;
}

/** From the word `for`, or the `await` before it, to the closing parenthesis. */
export function parseForHeader(p: Parser): ForHeader {
  if (p.at('for')) return parsePlainForHeader(p);
  const first = p.peek();
  skipAwait(p);
  const header = parsePlainForHeader(p);
  if (header.kind === 'ForInHeader') return { ...header, span: p.spanFrom(first), isAwait: true };
  p.error('misplaced-await', p.spanOf(first), "'await' can only stand before a 'for' that has an 'in'");
  return header;
}

function parsePlainForHeader(p: Parser): ForHeader {
  const keyword = p.advance();
  p.expect('(');
  if (p.at(';')) return parseLoopParts(p, keyword, undefined);
  if (p.at('identifier') && p.at('in', 1)) return parseIterable(p, keyword, p.identifier());

  const annotations = parseAnnotations(p);
  const first = p.peek();
  if (atPatternDeclaration(p)) {
    const pattern = parseDeclaredPattern(p);
    if (!p.at('in'))
      return parseLoopParts(p, keyword, parsePatternInitializer(p, first, annotations, pattern));
    return parseIterable(p, keyword, { kind: 'ForInPattern', span: p.spanFrom(first), annotations, pattern });
  }
  if (annotations.length === 0 && !atLocalDeclaration(p)) {
    const expression = parseExpression(p);
    return parseLoopParts(p, keyword, { kind: 'ExpressionStatement', span: expression.span, expression });
  }

  const head = { first, annotations, modifiers: parseModifiers(p), type: parseOptionalType(p) };
  if (!p.at('in', 1)) {
    head.modifiers.allowOnly(['const', 'final', 'var'], 'a loop variable');
    return parseLoopParts(p, keyword, parseVariables(p, head));
  }
  head.modifiers.allowOnly(['final', 'var'], "the variable of a 'for-in' loop");
  checkVariableHead(p, head);
  const name = p.identifier();
  const isFinal = head.modifiers.has('final');
  return parseIterable(p, keyword, {
    kind: 'ForInVariable',
    span: p.spanFrom(first),
    annotations,
    isFinal,
    type: head.type,
    name,
  });
}

function parseIterable(p: Parser, keyword: Token, variable: ForInHeader['variable']): ForInHeader {
  p.expect('in');
  const iterable = parseExpression(p);
  p.expect(')');
  return { kind: 'ForInHeader', span: p.spanFrom(keyword), isAwait: false, variable, iterable };
}

function parseLoopParts(p: Parser, keyword: Token, initializer: ForLoopHeader['initializer']): ForLoopHeader {
  p.expect(';');
  const condition = p.at(';') ? undefined : parseExpression(p);
  p.expect(';');
  const updates = p.listUntil(')', parseExpression);
  return { kind: 'ForLoopHeader', span: p.spanFrom(keyword), initializer, condition, updates };
}
