import type {
  Expression,
  IntegerLiteral,
  StringInterpolation,
  StringLiteral,
  SymbolLiteral,
} from '../ast.ts';
import { parseExpression } from './expressions.ts';
import { eatDeclarableOperator } from './operators.ts';
import type { Parser } from './parser.ts';

export function parseInteger(p: Parser): IntegerLiteral {
  const token = p.advance();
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
