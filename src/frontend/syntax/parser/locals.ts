/** Local variables, patterns and functions, and how to tell them from expression statements. */

import type { Annotation, Pattern, PatternDeclaration, Statement } from '../ast.ts';
import type { Token } from '../lexer/token.ts';
import { parseAnnotations } from './annotations.ts';
import { atAwait } from './await.ts';
import { parseExpression, startsConditional } from './expressions.ts';
import { parseLocalFunction } from './functions.ts';
import { skipOuterPattern, skipType, startsBody, startsFunction } from './lookahead.ts';
import { atModifier, parseModifiers } from './modifiers.ts';
import type { Parser } from './parser.ts';
import { parsePattern } from './patterns.ts';
import { parseOptionalType } from './types.ts';
import { parseVariables } from './variables.ts';

export function atLocalDeclaration(p: Parser): boolean {
  if (atAwait(p)) return false;
  if (p.at('const')) return endsDeclaredName(p, p.index + 1) || startsTypedName(p, p.index + 1);
  if (p.at('var') || p.at('final') || p.at('void') || p.at('@')) return true;
  if (atModifier(p) && !p.atWord('as', 1)) return true;
  return (p.at('identifier') && startsFunction(p, p.index + 1)) || startsTypedName(p, p.index);
}

function endsDeclaredName(p: Parser, name: number): boolean {
  const next = p.kindAt(name + 1);
  return p.kindAt(name) === 'identifier' && (next === '=' || next === ';' || next === ',' || next === 'in');
}

function startsTypedName(p: Parser, start: number): boolean {
  const name = skipType(p, start);
  if (p.kindAt(name) !== 'identifier') return false;
  if (startsFunction(p, name + 1)) return true;
  // `(a) sync* {}` is a closure, and declares no `sync` of a record type.
  if (startsBody(p, name)) return false;
  if (p.kindAt(name - 1) === '?') return endsDeclaredName(p, name) && !startsConditional(p, name - 1);
  // Neither reading is valid past this point, so the likelier one is chosen for the message.
  return endsDeclaredName(p, name) || (!p.isWordAt(name, 'as') && !p.startsLine(name));
}

export function atPatternDeclaration(p: Parser): boolean {
  if (!p.at('var') && !p.at('final')) return false;
  const next = p.kindAt(skipOuterPattern(p, p.index + 1));
  return next === '=' || next === 'in' || next === ';';
}

export function parseDeclaredPattern(p: Parser): Pattern {
  p.require('patterns', p.peek(1));
  return parsePattern(p, p.advance().kind === 'final' ? 'final' : 'var');
}

export function parsePatternInitializer(
  p: Parser,
  first: Token,
  annotations: readonly Annotation[],
  pattern: Pattern,
): PatternDeclaration {
  p.expect('=');
  const value = parseExpression(p);
  return { kind: 'PatternDeclaration', span: p.spanFrom(first), annotations, pattern, value };
}

export function parseLocalDeclaration(p: Parser): Statement {
  const annotations = parseAnnotations(p);
  const first = p.peek();
  let declaration: Statement;
  if (atPatternDeclaration(p)) {
    declaration = parsePatternInitializer(p, first, annotations, parseDeclaredPattern(p));
  } else {
    const head = { first, annotations, modifiers: parseModifiers(p), type: parseOptionalType(p) };
    if (p.at('(', 1) || p.at('<', 1)) return parseLocalFunction(p, head);
    head.modifiers.allowOnly(['late', 'const', 'final', 'var'], 'a local variable');
    declaration = parseVariables(p, head);
  }
  p.expectSemicolon();
  return declaration;
}
