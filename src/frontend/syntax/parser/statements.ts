import type { Assert, Block, CatchClause, Identifier, Statement, SwitchCase, SwitchGroup } from '../ast.ts';
import { atAwaitFor } from './await.ts';
import { parseExpression, parseParenthesizedExpression } from './expressions.ts';
import { parseForHeader, parseIfLadder } from './headers.ts';
import { atLocalDeclaration, parseLocalDeclaration } from './locals.ts';
import { atPatternAssignment } from './lookahead.ts';
import type { Parser } from './parser.ts';
import { parseConstantCase, parseGuardedPattern } from './patterns.ts';
import { parseSequence } from './recovery.ts';
import { parseType } from './types.ts';

/** These count as two levels of nesting, because later stages go that much deeper for them. */
const COSTLY_STATEMENTS: ReadonlySet<string> = new Set(['for', 'while', 'do', 'switch', 'try']);

export function parseBlock(p: Parser): Block {
  const open = p.expect('{');
  const statements = parseSequence(p, parseStatement);
  p.expect('}');
  return { kind: 'Block', span: p.spanFrom(open), statements };
}

function parseStatement(p: Parser): Statement {
  p.enter();
  const first = p.peek();
  const labels = parseLabels(p);
  const isCostly = COSTLY_STATEMENTS.has(p.peek().kind) || atAwaitFor(p);
  if (isCostly) p.enter();
  const statement = parseUnlabeledStatement(p);
  if (isCostly) p.leave(statement);
  return p.leave(
    labels.length === 0 ? statement : { kind: 'Labeled', span: p.spanFrom(first), labels, statement },
  );
}

function parseLabels(p: Parser): Identifier[] {
  const labels: Identifier[] = [];
  while (p.at('identifier') && p.at(':', 1)) {
    labels.push(p.identifier());
    p.advance();
  }
  return labels;
}

function parseUnlabeledStatement(p: Parser): Statement {
  const first = p.peek();
  switch (atAwaitFor(p) ? 'for' : first.kind) {
    case '{':
      return atPatternAssignment(p) ? terminated(p, parseSimpleStatement(p)) : parseBlock(p);
    case ';':
      return { kind: 'EmptyStatement', span: p.spanOf(p.advance()) };
    case 'if':
      return parseIfLadder<Statement>(p, parseStatement, (header, thenStatement, elseStatement) => ({
        kind: 'If',
        ...header,
        thenStatement,
        elseStatement,
      }));
    case 'for': {
      const header = parseForHeader(p);
      const body = parseStatement(p);
      return { kind: 'For', span: p.spanFrom(first), header, body };
    }
    case 'while': {
      p.advance();
      const condition = parseParenthesizedExpression(p);
      const body = parseStatement(p);
      return { kind: 'While', span: p.spanFrom(first), condition, body };
    }
    case 'switch':
      return parseSwitch(p);
    case 'try':
      return parseTry(p);
    case 'class':
    case 'enum':
      return p.fail(
        'misplaced-declaration',
        p.spanOf(first),
        `'${first.kind}' declarations belong at the top level`,
      );
    default:
      return !atYield(p) && atLocalDeclaration(p)
        ? parseLocalDeclaration(p)
        : terminated(p, parseSimpleStatement(p));
  }
}

function terminated(p: Parser, statement: Statement): Statement {
  p.expectSemicolon();
  return statement;
}

/** A statement that ends with `;`, up to it. */
function parseSimpleStatement(p: Parser): Statement {
  const first = p.peek();
  switch (first.kind) {
    case 'do': {
      p.advance();
      const body = parseStatement(p);
      p.expect('while');
      const condition = parseParenthesizedExpression(p);
      return { kind: 'DoWhile', span: p.spanFrom(first), body, condition };
    }
    case 'break':
    case 'continue': {
      p.advance();
      const label = p.at('identifier') ? p.identifier() : undefined;
      return { kind: first.kind === 'break' ? 'Break' : 'Continue', span: p.spanFrom(first), label };
    }
    case 'return': {
      p.advance();
      const value = p.at(';') || p.at('}') ? undefined : parseExpression(p);
      if (value && p.inGenerator) p.error('generator-return', value.span, "a generator can't return a value");
      return { kind: 'Return', span: p.spanFrom(first), value };
    }
    case 'rethrow':
      return { kind: 'Rethrow', span: p.spanOf(p.advance()) };
    case 'assert':
      return parseAssert(p);
    default: {
      if (atYield(p)) return parseYield(p);
      const expression = parseExpression(p);
      return { kind: 'ExpressionStatement', span: expression.span, expression };
    }
  }
}

/** Outside a generator `yield` is a name, unless what follows shows that the keyword was meant. */
function atYield(p: Parser): boolean {
  if (!p.atWord('yield')) return false;
  return p.inGenerator || p.at('integer', 1) || p.at('string', 1) || (p.at('identifier', 1) && p.at(';', 2));
}

function parseYield(p: Parser): Statement {
  const keyword = p.advance();
  if (!p.inGenerator) {
    p.error('misplaced-yield', p.spanOf(keyword), "'yield' can only be used in a generator", {
      help: `write '${p.inAsync ? 'async*' : 'sync*'}' before the function's body`,
    });
  }
  const isEach = p.eat('*');
  const value = parseExpression(p);
  return { kind: 'Yield', span: p.spanFrom(keyword), isEach, value };
}

export function parseAssert(p: Parser): Assert {
  const keyword = p.advance();
  p.expect('(');
  const condition = parseExpression(p);
  const message = p.eat(',') && !p.at(')') ? parseExpression(p) : undefined;
  if (message) p.eat(',');
  p.expect(')');
  return { kind: 'Assert', span: p.spanFrom(keyword), condition, message };
}

function parseSwitch(p: Parser): Statement {
  const keyword = p.advance();
  const subject = parseParenthesizedExpression(p);
  p.expect('{');
  const groups: SwitchGroup[] = [];
  while (!p.eat('}')) {
    if (!atCase(p)) p.expected("'case' or 'default'");
    groups.push(parseSwitchGroup(p, groups.at(-1)?.hasDefault ?? false));
  }
  return { kind: 'Switch', span: p.spanFrom(keyword), subject, groups };
}

function atCase(p: Parser): boolean {
  let ahead = 0;
  while (p.at('identifier', ahead) && p.at(':', ahead + 1)) ahead += 2;
  return p.at('case', ahead) || p.at('default', ahead);
}

function parseSwitchGroup(p: Parser, followsDefault: boolean): SwitchGroup {
  const first = p.peek();
  const labels: Identifier[] = [];
  const cases: SwitchCase[] = [];
  let hasDefault = false;
  while (atCase(p)) {
    for (const label of parseLabels(p)) labels.push(label);
    const keyword = p.advance();
    if (hasDefault || followsDefault) {
      p.error('case-after-default', p.spanOf(keyword), "'default' must be the last case of a switch");
    }
    if (keyword.kind === 'default') {
      hasDefault = true;
    } else {
      const { pattern, guard } = p.input.version.has('patterns')
        ? parseGuardedPattern(p)
        : parseConstantCase(p);
      cases.push({ kind: 'SwitchCase', span: p.spanFrom(keyword), pattern, guard });
    }
    p.expect(':');
  }
  const statements = parseSequence(p, parseStatement, atCase);
  return { kind: 'SwitchGroup', span: p.spanFrom(first), labels, cases, hasDefault, statements };
}

function parseTry(p: Parser): Statement {
  const keyword = p.advance();
  const body = parseBlock(p);
  const catches: CatchClause[] = [];
  while (p.at('catch') || p.atWord('on')) catches.push(parseCatchClause(p));
  const finallyBlock = p.eat('finally') ? parseBlock(p) : undefined;
  if (catches.length === 0 && !finallyBlock) {
    p.error('incomplete-try', p.spanOf(keyword), "a 'try' needs an 'on', a 'catch' or a 'finally'");
  }
  return { kind: 'Try', span: p.spanFrom(keyword), body, catches, finallyBlock };
}

function parseCatchClause(p: Parser): CatchClause {
  const first = p.peek();
  const type = p.eatWord('on') ? parseType(p) : undefined;
  if (type?.kind === 'NamedType' && type.name.name === 'void')
    p.error('void-test', type.span, "'void' can't follow 'on'");
  let exception: Identifier | undefined;
  let stackTrace: Identifier | undefined;
  if (p.eat('catch')) {
    p.expect('(');
    exception = p.identifier();
    if (p.eat(',')) stackTrace = p.identifier();
    p.expect(')');
  }
  const body = parseBlock(p);
  return { kind: 'CatchClause', span: p.spanFrom(first), type, exception, stackTrace, body };
}
