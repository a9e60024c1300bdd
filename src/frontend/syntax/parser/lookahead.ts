/**
 * Answers questions about the tokens ahead without consuming them. Each `skip` function takes a token index
 * and gives the index after the construct that starts there, or `noMatch`.
 */
import { builtInIdentifiers, type Token } from '../lexer/token.ts';
import type { Parser } from './parser.ts';

/** No token has this index, so asking for its kind gives `end`. */
export const noMatch = 2 ** 29;

/** Skips a bracket and all that it encloses. */
export function skipBracket(p: Parser, index: number): number {
  const { partner } = p.tokenAt(index);
  return partner < 0 ? noMatch : partner + 1;
}

export function canNameType({ kind, text }: Token): boolean {
  return (
    kind === 'identifier' && (!builtInIdentifiers.has(text) || text === 'dynamic' || text === 'Function')
  );
}

export function startsFunctionType(p: Parser, index: number): boolean {
  return p.isWordAt(index, 'Function') && (p.kindAt(index + 1) === '(' || p.kindAt(index + 1) === '<');
}

export function skipType(p: Parser, start: number): number {
  let index = startsFunctionType(p, start) ? start : skipReturnType(p, start);
  while (startsFunctionType(p, index)) {
    index = skipQuestion(p, skipParameters(p, index + 1));
  }
  return index;
}

/** Skips a type that is not a function type. */
export function skipReturnType(p: Parser, start: number): number {
  return skipQuestion(p, skipSimpleType(p, start));
}

function skipQuestion(p: Parser, index: number): number {
  return p.kindAt(index) === '?' ? index + 1 : index;
}

function skipSimpleType(p: Parser, start: number): number {
  const token = p.tokenAt(start);
  if (token.kind === 'void') return start + 1;
  if (token.kind === '(') return skipRecordType(p, start);
  if (!canNameType(token)) return noMatch;
  const index = skipQualifiedName(p, start);
  return p.kindAt(index) === '<' ? skipTypeArguments(p, index) : index;
}

function skipQualifiedName(p: Parser, start: number): number {
  return p.kindAt(start + 1) === '.' && p.kindAt(start + 2) === 'identifier' ? start + 3 : start + 1;
}

export function skipTypeArguments(p: Parser, start: number): number {
  const { kind, partner } = p.tokenAt(start);
  if (kind !== '<' || partner < 0) return noMatch;
  p.enter(start);
  let index = skipType(p, start + 1);
  while (p.kindAt(index) === ',') index = skipType(p, index + 1);
  return p.leave(index === partner ? index + 1 : noMatch);
}

/** Only the positional fields are examined: they are enough to tell a record type from an expression. */
function skipRecordType(p: Parser, start: number): number {
  p.enter(start);
  let index = start + 1;
  while (p.kindAt(index) !== ')' && p.kindAt(index) !== '{' && p.kindAt(index) !== '@') {
    index = skipType(p, index);
    if (p.kindAt(index) === 'identifier') index++;
    if (p.kindAt(index) === ',') index++;
    else if (p.kindAt(index) !== ')') return p.leave(noMatch);
  }
  return p.leave(skipBracket(p, start));
}

/** Skips `<T>(...)` or `(...)`. */
export function skipParameters(p: Parser, start: number): number {
  const index = p.kindAt(start) === '<' ? skipBracket(p, start) : start;
  return p.kindAt(index) === '(' ? skipBracket(p, index) : noMatch;
}

export function startsBody(p: Parser, index: number): boolean {
  const isMarked = p.isWordAt(index, 'async') || p.isWordAt(index, 'sync');
  const kind = p.kindAt(isMarked ? index + 1 : index);
  return kind === '{' || kind === '=>' || (isMarked && kind === '*');
}

/** Whether parameters and a body start here. */
export function startsFunction(p: Parser, index: number): boolean {
  return startsBody(p, skipParameters(p, index));
}

/** Skips what may be a pattern that can be declared or assigned: a record, list, map or object pattern. */
export function skipOuterPattern(p: Parser, start: number): number {
  const isNamed = p.kindAt(start) === 'identifier';
  let index = isNamed ? skipQualifiedName(p, start) : start;
  const hasTypeArguments = p.kindAt(index) === '<';
  if (hasTypeArguments) index = skipBracket(p, index);
  const kind = p.kindAt(index);
  const fits = kind === '(' ? isNamed || !hasTypeArguments : !isNamed && (kind === '[' || kind === '{');
  return fits ? skipBracket(p, index) : noMatch;
}

export function atPatternAssignment(p: Parser): boolean {
  return p.kindAt(skipOuterPattern(p, p.index)) === '=';
}
