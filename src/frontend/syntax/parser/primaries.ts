import type { Expression, SwitchExpressionCase } from '../ast.ts';
import { parseBody } from './bodies.ts';
import { parseCollectionLiteral } from './collections.ts';
import { parseExpression, parseParenthesizedExpression } from './expressions.ts';
import { parseDouble, parseInteger, parseString, parseSymbol } from './literals.ts';
import { skipBracket, startsFunction } from './lookahead.ts';
import { parseParameters } from './parameters.ts';
import type { Parser } from './parser.ts';
import { parseGuardedPattern } from './patterns.ts';
import { parseArguments, parseCall } from './selectors.ts';
import { parseConstructorName, parseTypeParameters } from './types.ts';

export function parsePrimary(p: Parser): Expression {
  const token = p.peek();
  switch (token.kind) {
    case 'identifier':
      return p.identifier();
    case 'integer':
      return parseInteger(p);
    case 'double':
      return parseDouble(p);
    case 'string':
      return parseString(p);
    case 'true':
    case 'false':
      return { kind: 'BooleanLiteral', span: p.spanOf(p.advance()), value: token.kind === 'true' };
    case 'null':
      return { kind: 'NullLiteral', span: p.spanOf(p.advance()) };
    case 'this':
      return { kind: 'This', span: p.spanOf(p.advance()) };
    case 'super':
      return { kind: 'Super', span: p.spanOf(p.advance()) };
    case '#':
      return parseSymbol(p);
    case '(':
      return token.depth !== p.closureFreeDepth && startsFunction(p, p.index)
        ? parseClosure(p)
        : parseRecordOrGroup(p);
    case '<':
      return p.kindAt(skipBracket(p, p.index)) === '(' ? parseClosure(p) : parseCollectionLiteral(p);
    case '[':
    case '{':
      return parseCollectionLiteral(p);
    case '.':
      return parseDotShorthand(p);
    case '?.':
      return p.index === p.shorthandAt ? parseDotShorthand(p) : p.expected('an expression');
    case 'new':
      return parseInstanceCreation(p);
    case 'const':
      return parseConstExpression(p);
    case 'switch':
      // Two levels, as for the statement.
      p.enter();
      return p.leave(parseSwitchExpression(p));
    case 'throw':
      return p.fail('unexpected-token', p.spanOf(token), "a 'throw' needs parentheses around it here");
    default:
      return p.expected('an expression');
  }
}

function parseConstExpression(p: Parser): Expression {
  switch (p.peek(1).kind) {
    case '[':
    case '{':
    case '<':
      return parseCollectionLiteral(p);
    case '(':
      return parseRecordOrGroup(p);
    case '.':
      return parseCall(p, parseDotShorthand(p), undefined);
    default:
      return parseInstanceCreation(p);
  }
}

function parseDotShorthand(p: Parser): Expression {
  const first = p.peek();
  p.require('dotShorthands');
  const isConst = p.eat('const');
  p.advance();
  const name = p.identifierOrNew();
  return { kind: 'DotShorthand', span: p.spanFrom(first), isConst, name };
}

function parseInstanceCreation(p: Parser): Expression {
  const keyword = p.advance();
  const constructorName = parseConstructorName(p);
  const list = parseArguments(p);
  const isConst = keyword.kind === 'const';
  return { kind: 'InstanceCreation', span: p.spanFrom(keyword), isConst, constructorName, arguments: list };
}

/** Whether the parentheses just consumed hold one unnamed item with no comma after it, and so no record. */
export function isGrouping(p: Parser, items: readonly { readonly name: unknown }[]): boolean {
  return items.length === 1 && !items[0]?.name && !p.at(',', -2);
}

export function parseRecordOrGroup(p: Parser, allowsConstGroup = false): Expression {
  const first = p.peek();
  const isConst = p.eat('const');
  const fields = parseArguments(p).items;
  const span = p.spanFrom(first);
  if (!fields[0] || !isGrouping(p, fields)) {
    p.require('records', first);
    return { kind: 'RecordLiteral', span, isConst, fields };
  }
  if (isConst && !allowsConstGroup) {
    p.error('record-needs-comma', span, "a record with one positional field needs a ',' after it");
  }
  return { kind: 'Parenthesized', span, expression: fields[0].value };
}

function parseClosure(p: Parser): Expression {
  const first = p.peek();
  const typeParameters = parseTypeParameters(p);
  const parameters = parseParameters(p, 'function');
  const body = parseBody(p);
  return { kind: 'FunctionExpression', span: p.spanFrom(first), typeParameters, parameters, body };
}

function parseSwitchExpression(p: Parser): Expression {
  p.require('switchExpressions');
  const keyword = p.advance();
  const subject = parseParenthesizedExpression(p);
  p.expect('{');
  const cases = p.listUntil('}', parseSwitchExpressionCase);
  return { kind: 'SwitchExpression', span: p.spanFrom(keyword), subject, cases };
}

function parseSwitchExpressionCase(p: Parser): SwitchExpressionCase {
  const first = p.peek();
  if (first.kind === 'case' || first.kind === 'default') {
    p.fail('unexpected-token', p.spanOf(first), `a switch expression has no '${first.kind}'`, {
      help: "write 'pattern => value', with '_' for the pattern that matches anything",
    });
  }
  const { pattern, guard } = p.withoutClosures(parseGuardedPattern);
  p.expect('=>');
  const body = parseExpression(p);
  return { kind: 'SwitchExpressionCase', span: p.spanFrom(first), pattern, guard, body };
}
