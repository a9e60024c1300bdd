import type { Token } from '../lexer/token.ts';
import { skipType, startsBody } from './lookahead.ts';
import type { Parser } from './parser.ts';

export type Modifier =
  | 'external'
  | 'abstract'
  | 'required'
  | 'static'
  | 'covariant'
  | 'late'
  | 'const'
  | 'final'
  | 'var'
  | 'factory';

/** Modifiers are written in rising rank, and those of one rank exclude each other. */
const ranks: ReadonlyMap<string, number> = new Map<Modifier, number>([
  ['external', 0],
  ['abstract', 0],
  ['required', 0],
  ['static', 1],
  ['covariant', 1],
  ['late', 2],
  ['const', 3],
  ['final', 3],
  ['var', 3],
  ['factory', 4],
]);

const otherConflicts: ReadonlySet<string> = new Set([
  'late const',
  'abstract static',
  'abstract late',
  'external late',
]);

/** The modifiers written before one declaration. */
export class Modifiers {
  readonly #parser: Parser;
  readonly #tokens: readonly Token[];

  constructor(parser: Parser, tokens: readonly Token[]) {
    this.#parser = parser;
    this.#tokens = tokens;
  }

  has(modifier: Modifier): boolean {
    for (const token of this.#tokens) if (token.text === modifier) return true;
    return false;
  }

  /** Whether one of them can stand in for a variable's type. */
  get declaresVariable(): boolean {
    return this.has('var') || this.has('final') || this.has('const');
  }

  allowOnly(allowed: readonly Modifier[], what: string): void {
    const p = this.#parser;
    for (const token of this.#tokens) {
      if (!allowed.some((modifier) => modifier === token.text)) {
        p.error('misplaced-modifier', p.spanOf(token), `${what} can't be marked '${token.text}'`);
      }
    }
  }
}

export function parseModifiers(p: Parser): Modifiers {
  const tokens: Token[] = [];
  while (atModifier(p)) {
    const token = p.advance();
    const problem = tokens
      .map(({ text }) => clash(text, token.text))
      .find((message) => message !== undefined);
    if (problem) p.error('conflicting-modifiers', p.spanOf(token), problem);
    if (!tokens.some(({ text }) => text === token.text)) tokens.push(token);
  }
  return new Modifiers(p, tokens);
}

function clash(earlier: string, later: string): string | undefined {
  if (earlier === later) return `'${later}' is written twice`;
  const order = (ranks.get(later) ?? 0) - (ranks.get(earlier) ?? 0);
  if (order === 0 || otherConflicts.has(`${earlier} ${later}`) || otherConflicts.has(`${later} ${earlier}`)) {
    return `a declaration can't be both '${earlier}' and '${later}'`;
  }
  return order < 0 ? `'${later}' must come before '${earlier}'` : undefined;
}

/** Most modifiers are names as well, so what follows decides. */
export function atModifier(p: Parser): boolean {
  const { kind, text } = p.peek();
  if (kind !== 'identifier') return kind === 'final' || kind === 'const' || kind === 'var';
  if (!ranks.has(text)) return false;
  switch (p.peek(1).kind) {
    case 'identifier':
    case 'void':
    case 'final':
    case 'const':
    case 'var':
    case 'this':
    case 'super':
      return true;
    case '(': {
      const afterType = skipType(p, p.index + 1);
      const next = p.kindAt(afterType);
      return (next === 'identifier' && !startsBody(p, afterType)) || next === 'this' || next === 'super';
    }
    default:
      return false;
  }
}
