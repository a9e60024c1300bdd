import type {
  DoubleLiteral,
  Expression,
  IntegerLiteral,
  StringInterpolation,
  StringLiteral,
  SymbolLiteral,
} from '../ast.ts';
import type { Token } from '../lexer/token.ts';
import { parseExpression } from './expressions.ts';
import { eatDeclarableOperator } from './operators.ts';
import type { Parser } from './parser.ts';

function takeNumber(p: Parser): Token {
  const { text, start, end } = p.peek();
  if (text.length < end - start) p.require('digitSeparators');
  return p.advance();
}

export function parseDouble(p: Parser): DoubleLiteral {
  const token = takeNumber(p);
  return { kind: 'DoubleLiteral', span: p.spanOf(token), value: Number(token.text) };
}

export function parseInteger(p: Parser): IntegerLiteral {
  const token = takeNumber(p);
  const value = Number(token.text);
  const exactValue = Number.isSafeInteger(value) ? undefined : BigInt(token.text);
  return { kind: 'IntegerLiteral', span: p.spanOf(token), value, exactValue, isHex: /^0x/i.test(token.text) };
}

/** Adjacent strings, with their interpolations. */
export function parseString(p: Parser): StringLiteral | StringInterpolation {
  const first = p.peek();
  const parts: (string | Expression)[] = [];
  let text = '';
  while (p.at('string') || p.at('stringRest')) {
    text += p.advance().text;
    if (!p.at('$') && !p.at('${')) continue;
    if (text) parts.push(text);
    text = '';
    parts.push(parseInterpolated(p));
  }
  const span = p.spanFrom(first);
  if (parts.length === 0) return { kind: 'StringLiteral', span, value: text };
  if (text) parts.push(text);
  return { kind: 'StringInterpolation', span, parts };
}

function parseInterpolated(p: Parser): Expression {
  if (p.advance().kind === '$')
    return p.at('this') ? { kind: 'This', span: p.spanOf(p.advance()) } : p.identifier();
  const expression = parseExpression(p);
  p.expect('}');
  return expression;
}

export function parseSymbol(p: Parser): SymbolLiteral {
  const hash = p.advance();
  const name = eatDeclarableOperator(p) ?? (p.eat('void') ? 'void' : parseDottedName(p));
  return { kind: 'SymbolLiteral', span: p.spanFrom(hash), name };
}

export function parseDottedName(p: Parser): string {
  let name = p.identifier().name;
  while (p.eat('.')) name += `.${p.identifier().name}`;
  return name;
}
