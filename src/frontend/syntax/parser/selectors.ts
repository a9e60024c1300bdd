/** What follows a primary expression: member accesses, indexes, arguments, postfix operators and cascades. */
import { focusOf } from '../../../support/source.ts';
import type { Argument, ArgumentList, Expression, TypeAnnotation } from '../ast.ts';
import type { TokenKind } from '../lexer/token.ts';
import {
  assignable,
  notSuper,
  parseExpression,
  parseOptionalAssignment,
  startsConditional,
} from './expressions.ts';
import { skipTypeArguments } from './lookahead.ts';
import type { Parser } from './parser.ts';
import { parsePrimary } from './primaries.ts';
import { parseTypeArguments } from './types.ts';

/** Before one of these, `a<b>` is an instantiation. Before anything else it is two comparisons. */
const followsTypeArguments: ReadonlySet<TokenKind> = new Set([
  '(',
  ')',
  ']',
  '}',
  ';',
  ':',
  ',',
  '.',
  '==',
  '!=',
]);

export function parsePostfix(p: Parser): Expression {
  const operand = parseSelectors(p, parsePrimary(p));
  const operator = p.peek().kind;
  if (operator !== '++' && operator !== '--') return operand;
  p.advance();
  return {
    kind: 'Update',
    span: p.spanFrom(operand.span),
    operator,
    isPrefix: false,
    target: assignable(p, operand),
  };
}

function parseSelectors(p: Parser, primary: Expression): Expression {
  let expression = primary;
  for (let next = parseSelector(p, primary); next; next = parseSelector(p, next)) expression = next;
  return expression;
}

function parseSelector(p: Parser, target: Expression): Expression | undefined {
  switch (p.peek().kind) {
    case '.':
      p.advance();
      return parseProperty(p, target, false);
    case '?.':
      p.advance();
      return parseProperty(p, notSuper(p, target), true);
    case '(':
      return parseCall(p, target, undefined);
    case '[':
      return parseIndex(p, target, false);
    case '?':
      if (!p.at('[', 1) || startsConditional(p, p.index)) return undefined;
      p.advance();
      return parseIndex(p, notSuper(p, target), true);
    case '!':
      return {
        kind: 'NullAssert',
        span: p.spanAround(target.span, p.advance().start),
        operand: notSuper(p, target),
      };
    case '<':
      return parseGenericSelector(p, target);
    default:
      return undefined;
  }
}

function parseGenericSelector(p: Parser, target: Expression): Expression | undefined {
  const { partner } = p.peek();
  if (partner < 0) return undefined;
  // The input can end here only in a deferred region, whose `;` lies outside it.
  const next = p.kindAt(partner + 1);
  if (next !== 'end' && !followsTypeArguments.has(next)) return undefined;
  if (skipTypeArguments(p, p.index) !== partner + 1) return undefined;
  const typeArguments = parseTypeArguments(p);
  if (next === '(') return parseCall(p, target, typeArguments);
  return { kind: 'Instantiation', span: p.spanFrom(target.span), target: notSuper(p, target), typeArguments };
}

/** The name after a dot. */
export function parseProperty(p: Parser, target: Expression, isNullAware: boolean): Expression {
  const name = p.identifierOrNew();
  return {
    kind: 'PropertyAccess',
    span: p.spanAround(target.span, name.span.start),
    target,
    name,
    isNullAware,
  };
}

function parseIndex(p: Parser, target: Expression, isNullAware: boolean): Expression {
  const bracket = p.expect('[');
  const index = parseExpression(p);
  p.expect(']');
  return { kind: 'Index', span: p.spanAround(target.span, bracket.start), target, index, isNullAware };
}

export function parseCall(
  p: Parser,
  callee: Expression,
  typeArguments: readonly TypeAnnotation[] | undefined,
): Expression {
  const list = parseArguments(p);
  const isNamed = callee.kind === 'Identifier' || callee.kind === 'PropertyAccess';
  const span = p.spanAround(callee.span, focusOf(isNamed ? callee.span : list.span));
  return { kind: 'Call', span, callee, typeArguments, arguments: list };
}

export function parseArguments(p: Parser): ArgumentList {
  const open = p.expect('(');
  let followsNamed = false;
  const items = p.listUntil(')', () => {
    const first = p.peek();
    const argument = parseArgument(p);
    if (followsNamed && !argument.name) p.require('namedArgumentsAnywhere', first);
    followsNamed ||= argument.name !== undefined;
    return argument;
  });
  return { kind: 'ArgumentList', span: p.spanFrom(open), items };
}

function parseArgument(p: Parser): Argument {
  const name = p.at('identifier') && p.at(':', 1) ? p.identifier() : undefined;
  if (name) p.advance();
  const value = parseExpression(p);
  return { kind: 'Argument', span: name ? p.spanFrom(name.span) : value.span, name, value };
}

export function parseCascade(p: Parser, target: Expression): Expression {
  const isNullAware = p.at('?..');
  const sections: Expression[] = [];
  while (p.at('..') || p.at('?..')) {
    const dots = p.advance();
    const receiver: Expression = { kind: 'CascadeReceiver', span: p.spanOf(dots) };
    if (dots.kind === '?..' && sections.length > 0) {
      p.error(
        'null-aware-cascade',
        receiver.span,
        "only the first section of a cascade can start with '?..'",
      );
    }
    const head = p.at('[') ? parseIndex(p, receiver, false) : parseProperty(p, receiver, false);
    sections.push(parseOptionalAssignment(p, parseSelectors(p, head), false));
  }
  return { kind: 'Cascade', span: p.spanFrom(target.span), target, isNullAware, sections };
}
