// biome-ignore format: a table
const reservedWordList = [
  'assert', 'break', 'case', 'catch', 'class', 'const', 'continue', 'default', 'do', 'else', 'enum',
  'extends', 'false', 'final', 'finally', 'for', 'if', 'in', 'is', 'new', 'null', 'rethrow', 'return',
  'super', 'switch', 'this', 'throw', 'true', 'try', 'var', 'void', 'while', 'with',
] as const;

/** `>` always stands alone, so that `>>` can close two argument lists. The parser joins the pieces. */
// biome-ignore format: a table
export const punctuation = [
  '(', ')', '[', ']', '{', '}', ';', ',', ':', '@', '#', '.', '..', '...', '...?', '?', '?.', '?..', '??', '??=',
  '=', '==', '=>', '!', '!=', '<', '<=', '<<', '<<=', '>', '+', '++', '+=', '-', '--', '-=', '*', '*=', '/', '/=',
  '%', '%=', '~', '~/', '~/=', '&', '&&', '&=', '|', '||', '|=', '^', '^=',
] as const;

export type ReservedWord = (typeof reservedWordList)[number];
export type Punctuation = (typeof punctuation)[number];

export type TokenKind =
  | ReservedWord
  | Punctuation
  | 'identifier'
  | 'integer'
  | 'double'
  /** A string up to its end or its first interpolation. */
  | 'string'
  /** What follows an interpolation, up to the string's end or its next interpolation. */
  | 'stringRest'
  | '$'
  | '${'
  /** A region of a library file that is read on demand. */
  | 'deferred'
  | 'end';

export interface Token {
  readonly kind: TokenKind;
  /** A string's decoded value, a number without its separators, or else the token as written. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** How many brackets enclose it. */
  readonly depth: number;
  /** The index of the token that closes this bracket, or of the `>` that could close this `<`; or -1. */
  partner: number;
}

export const reservedWords: ReadonlyMap<string, TokenKind> = new Map(
  reservedWordList.map((word) => [word, word]),
);

/** They may name a variable or a member, but no type and no import prefix. */
// biome-ignore format: a table
export const builtInIdentifiers: ReadonlySet<string> = new Set([
  'abstract', 'as', 'covariant', 'deferred', 'dynamic', 'export', 'extension', 'external', 'factory',
  'Function', 'get', 'implements', 'import', 'interface', 'late', 'library', 'mixin', 'operator', 'part',
  'required', 'set', 'static', 'typedef',
]);

export function isReserved(token: Token): boolean {
  return reservedWords.has(token.kind);
}

/** How a message names a token. */
export function describeToken(token: Token): string {
  if (token.kind === 'end') return 'the end of the file';
  if (token.kind === 'string') return 'a string';
  return `'${token.text}'`;
}
