import type { CollectionElement, Expression } from '../ast.ts';
import { atAwaitFor } from './await.ts';
import { parseExpression } from './expressions.ts';
import { parseForHeader, parseIfLadder } from './headers.ts';
import type { Parser } from './parser.ts';
import { parseOptionalTypeArguments } from './types.ts';

export function parseCollectionLiteral(p: Parser): Expression {
  const first = p.peek();
  const isConst = p.eat('const');
  const typeArguments = parseOptionalTypeArguments(p);
  if (!p.at('[') && !p.at('{')) p.expected("'[' or '{'");
  const isList = p.advance().kind === '[';
  const elements = p.listUntil(isList ? ']' : '}', () => parseElement(p, isList));
  return {
    kind: isList ? 'ListLiteral' : 'SetOrMapLiteral',
    span: p.spanFrom(first),
    isConst,
    typeArguments,
    elements,
  };
}

function parseElement(p: Parser, inList: boolean): CollectionElement {
  const first = p.peek();
  switch (atAwaitFor(p) ? 'for' : first.kind) {
    case '...':
    case '...?': {
      p.advance();
      const expression = parseExpression(p);
      return {
        kind: 'SpreadElement',
        span: p.spanFrom(first),
        expression,
        isNullAware: first.kind === '...?',
      };
    }
    case 'if':
      p.enter();
      return p.leave(
        parseIfLadder<CollectionElement>(
          p,
          () => parseElement(p, inList),
          (header, thenElement, elseElement) => ({ kind: 'IfElement', ...header, thenElement, elseElement }),
        ),
      );
    case 'for': {
      // Two levels, as for a loop that is a statement.
      p.enter();
      p.enter();
      const header = parseForHeader(p);
      const body = p.leave(parseElement(p, inList));
      return p.leave({ kind: 'ForElement', span: p.spanFrom(first), header, body });
    }
    default:
      return parseLeafElement(p, inList);
  }
}

function parseLeafElement(p: Parser, inList: boolean): CollectionElement {
  const first = p.peek();
  const isKeyNullAware = eatNullAwareMark(p);
  const key = parseExpression(p);
  if (inList || !p.eat(':')) {
    return isKeyNullAware ? { kind: 'NullAwareElement', span: p.spanFrom(first), expression: key } : key;
  }
  const isValueNullAware = eatNullAwareMark(p);
  const value = parseExpression(p);
  return { kind: 'MapEntry', span: p.spanFrom(first), key, value, isKeyNullAware, isValueNullAware };
}

function eatNullAwareMark(p: Parser): boolean {
  if (p.at('?') || p.at('?.')) p.require('nullAwareElements');
  if (!p.at('?.')) return p.eat('?');
  p.shorthandAt = p.index;
  return true;
}
