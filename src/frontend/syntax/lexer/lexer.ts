/**
 * Turns text into tokens, and pairs up the brackets. The parser looks past a bracket in one step, which keeps
 * its lookahead linear, and relies on the pairs to find its feet after an error.
 */
import type { Diagnostics } from '../../../support/diagnostics.ts';
import { at } from '../../../support/fault.ts';
import type { SourceFile, Span } from '../../../support/source.ts';
import { contentStart, type OpenString, scanStringPiece } from './strings.ts';
import { type Punctuation, punctuation, reservedWords, type Token, type TokenKind } from './token.ts';

/** A range of offsets, with the ranges inside it that are to be left unread, in order. */
export type Region = readonly [start: number, end: number, deferred?: readonly Region[]];

export interface Tokenized {
  readonly tokens: readonly Token[];
  /** The `//` comments before the first token, one of which may choose the language version. */
  readonly leadingComments: readonly Span[];
}

/** Gives nothing if a string, comment or bracket is left open: the parser could only add to the confusion. */
export function tokenize(file: SourceFile, region: Region, diagnostics: Diagnostics): Tokenized | undefined {
  return new Lexer(file, region, diagnostics).run();
}

interface OpenBracket {
  readonly token: Token;
  /** For `${`, the string that goes on after it. */
  readonly string: OpenString | undefined;
  /** How many `<`s were waiting for a `>` outside it. */
  readonly outerAngles: number;
}

const closers: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}', '${': '}' };
const restOfLine = /[^\r\n]*/y;
const commentMark = /\/\*|\*\//g;
const word = /[\w$]+/y;
const interpolatedWord = /[A-Za-z_]\w*/y;
const numeral = /0[xX][\da-fA-F_]*|(?:\d[\d_]*)?(?:\.\d[\d_]*)?(?:[eE][+-]?[\d_]*)?/y;
const wellFormedNumeral =
  /^(?:0[xX](?!_)[\da-fA-F_]+(?<!_)|(?:[\d_]*(?<!_))(?:\.[\d_]+(?<!_))?(?:[eE][+-]?\d[\d_]*(?<!_))?)$/;

/** By first character, longest first. */
const punctuationByStart: Punctuation[][] = [];
for (const symbol of punctuation.toSorted((a, b) => b.length - a.length)) {
  const code = symbol.charCodeAt(0);
  punctuationByStart[code] = [...(punctuationByStart[code] ?? []), symbol];
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

function isWordStart(code: number): boolean {
  return (code >= 0x61 && code <= 0x7a) || (code >= 0x41 && code <= 0x5a) || code === 0x5f || code === 0x24;
}

function isQuote(code: number): boolean {
  return code === 0x27 || code === 0x22;
}

class Lexer {
  readonly #file: SourceFile;
  readonly #text: string;
  readonly #region: Region;
  readonly #diagnostics: Diagnostics;
  readonly #tokens: Token[] = [];
  readonly #leadingComments: Span[] = [];
  readonly #brackets: OpenBracket[] = [];
  readonly #angles: Token[] = [];
  #offset: number;
  #isBroken = false;

  constructor(file: SourceFile, region: Region, diagnostics: Diagnostics) {
    this.#file = file;
    this.#text = file.text;
    this.#region = region;
    this.#diagnostics = diagnostics;
    this.#offset = region[0];
  }

  run(): Tokenized | undefined {
    const [start, end, deferred = []] = this.#region;
    if (start === 0 && this.#text.startsWith('#!')) this.#offset = this.#matchEnd(restOfLine);
    for (const [from, to] of deferred) {
      this.#scanTo(from);
      this.#push('deferred', '', to);
    }
    this.#scanTo(end);
    const unclosed = this.#brackets.at(-1);
    if (unclosed) this.#reportUnclosed(unclosed.token);
    this.#push('end', '', this.#offset);
    return this.#isBroken ? undefined : { tokens: this.#tokens, leadingComments: this.#leadingComments };
  }

  #scanTo(end: number): void {
    const text = this.#text;
    while (this.#offset < end) {
      const code = text.charCodeAt(this.#offset);
      if (code === 0x20 || code === 0x0a || code === 0x0d || code === 0x09) {
        this.#offset++;
        continue;
      }
      const next = text.charCodeAt(this.#offset + 1);
      if (code === 0x72 && isQuote(next)) this.#string(true);
      else if (isWordStart(code)) this.#word(this.#matchEnd(word));
      else if (isDigit(code) || (code === 0x2e && isDigit(next))) this.#number();
      else if (isQuote(code)) this.#string(false);
      else if (code === 0x2f && next === 0x2f) this.#lineComment();
      else if (code === 0x2f && next === 0x2a) this.#blockComment();
      else this.#punctuation(code);
    }
  }

  /** Where a sticky pattern's match at the current offset ends. */
  #matchEnd(pattern: RegExp): number {
    pattern.lastIndex = this.#offset;
    return pattern.test(this.#text) ? pattern.lastIndex : this.#offset;
  }

  #push(kind: TokenKind, text: string, end: number): Token {
    const token = { kind, text, start: this.#offset, end, depth: this.#brackets.length, partner: -1 };
    this.#tokens.push(token);
    this.#offset = end;
    return token;
  }

  #word(end: number): void {
    const text = this.#text.slice(this.#offset, end);
    this.#push(reservedWords.get(text) ?? 'identifier', text, end);
  }

  #number(): void {
    const end = this.#matchEnd(numeral);
    const written = this.#text.slice(this.#offset, end);
    const digits = written.replaceAll('_', '');
    if (wellFormedNumeral.test(written)) {
      this.#push(/^\d+$|^0x/i.test(digits) ? 'integer' : 'double', digits, end);
      return;
    }
    const reason = written.includes('_') ? "a '_' can only stand between digits" : 'digits must follow';
    this.#diagnostics.error(
      'bad-number',
      this.#file.span(this.#offset, end),
      `'${written}' is not a number: ${reason}`,
    );
    this.#push('integer', '0', end);
  }

  #lineComment(): void {
    const end = this.#matchEnd(restOfLine);
    if (this.#tokens.length === 0) this.#leadingComments.push(this.#file.span(this.#offset, end));
    this.#offset = end;
  }

  #blockComment(): void {
    const start = this.#offset;
    commentMark.lastIndex = start + 2;
    for (let depth = 1; depth > 0; ) {
      const mark = commentMark.exec(this.#text);
      if (!mark) {
        this.#reportBreak('unterminated-comment', start, start + 2, "this comment is never closed by '*/'");
        this.#offset = this.#text.length;
        return;
      }
      depth += mark[0] === '/*' ? 1 : -1;
    }
    this.#offset = commentMark.lastIndex;
  }

  #punctuation(code: number): void {
    for (const symbol of punctuationByStart[code] ?? []) {
      if (!this.#text.startsWith(symbol, this.#offset)) continue;
      const token = this.#push(symbol, symbol, this.#offset + symbol.length);
      if (symbol === '(' || symbol === '[' || symbol === '{') this.#open(token, undefined);
      else if (symbol === ')' || symbol === ']' || symbol === '}') this.#close(token);
      else if (symbol === '<') this.#angles.push(token);
      else if (symbol === '>') this.#closeAngle();
      return;
    }
    this.#strayCharacters();
  }

  #strayCharacters(): void {
    const start = this.#offset;
    const codePoint = this.#text.codePointAt(start) ?? 0;
    const character = String.fromCodePoint(codePoint);
    const name = `U+${codePoint.toString(16).toUpperCase().padStart(4, '0')}`;
    const shown = /[\p{C}\p{Z}]/u.test(character) ? name : `'${character}' (${name})`;
    this.#offset = this.#matchEnd(/.[\w$\x80-\uffff]*/sy);
    const message = `the character ${shown} can only appear in a string or a comment`;
    this.#reportBreak('stray-character', start, start + character.length, message);
  }

  #open(token: Token, string: OpenString | undefined): void {
    this.#brackets.push({ token, string, outerAngles: this.#angles.length });
  }

  #close(closer: Token): void {
    const open = this.#brackets.pop();
    if (!open) {
      if (!this.#isBroken)
        this.#reportBreak(
          'unmatched-bracket',
          closer.start,
          closer.end,
          `this '${closer.text}' closes nothing`,
        );
      return;
    }
    if (closers[open.token.kind] !== closer.kind) this.#reportMismatch(open.token, closer);
    open.token.partner = this.#tokens.length - 1;
    this.#angles.length = open.outerAngles;
    if (open.string) this.#stringPieces('stringRest', open.string, this.#offset);
  }

  #closeAngle(): void {
    if (this.#angles.length === (this.#brackets.at(-1)?.outerAngles ?? 0)) return;
    const opener = this.#angles.pop();
    if (opener) opener.partner = this.#tokens.length - 1;
  }

  #string(isRaw: boolean): void {
    const quoteOffset = this.#offset + Number(isRaw);
    const mark = this.#text.charAt(quoteOffset);
    const quote = this.#text.startsWith(mark.repeat(3), quoteOffset) ? mark.repeat(3) : mark;
    const string = { quote, isRaw, start: this.#offset };
    this.#stringPieces('string', string, contentStart(this.#text, string));
  }

  /** Scans to the end of the string or into a `${`, whose closing brace comes back here. */
  #stringPieces(firstKind: TokenKind, string: OpenString, firstOffset: number): void {
    for (let kind = firstKind, from = firstOffset; ; kind = 'stringRest', from = this.#offset) {
      const { value, end, stop } = scanStringPiece(this.#file, from, string, this.#diagnostics);
      this.#push(kind, value, end);
      if (stop === 'unterminated') {
        const message = `this string is never closed by ${string.quote}`;
        this.#reportBreak('unterminated-string', string.start, string.start + string.quote.length, message);
      }
      if (stop !== 'interpolation') return;
      if (this.#text[end + 1] === '{') {
        this.#open(this.#push('${', '${', end + 2), string);
        return;
      }
      this.#interpolatedName();
    }
  }

  #interpolatedName(): void {
    const dollar = this.#push('$', '$', this.#offset + 1);
    const end = this.#matchEnd(interpolatedWord);
    if (end > this.#offset) {
      this.#word(end);
      return;
    }
    const span = this.#file.span(dollar.start, dollar.end);
    this.#diagnostics.error('bad-interpolation', span, "a '$' in a string needs a name or a '{' after it", {
      help: "write '\\$' for a dollar sign",
    });
    this.#push('this', 'this', end);
  }

  /** Blames the closer if it is one too many on its line, and the opener otherwise. */
  #reportMismatch(opener: Token, closer: Token): void {
    if (this.#isBroken) return;
    if (opener.kind !== '{' || this.#lineOf(opener) === this.#lineOf(closer)) this.#reportUnclosed(opener);
    else
      this.#reportBreak(
        'unmatched-bracket',
        closer.start,
        closer.end,
        `this '${closer.text}' closes nothing`,
      );
  }

  #reportUnclosed(opener: Token): void {
    if (this.#isBroken) return;
    const culprit = opener.kind === '{' ? this.#likelyUnclosedBrace(opener) : opener;
    const message = `this '${culprit.text}' is never closed by '${closers[culprit.kind]}'`;
    this.#reportBreak('unmatched-bracket', culprit.start, culprit.end, message);
  }

  /** A missing `}` leaves the outermost brace open. The one at fault got a partner that is indented less. */
  #likelyUnclosedBrace(outermost: Token): Token {
    const indentation = (token: Token): number => this.#file.line(this.#lineOf(token)).search(/\S/);
    const startsLine = (token: Token): boolean =>
      this.#file.position(token.start).column - 1 === indentation(token);
    const endsLine = (token: Token): boolean => /[\r\n]/.test(this.#text.charAt(token.end));
    const culprit = this.#tokens.findLast((token) => {
      if (token.kind !== '{' || token.start < outermost.start || token.partner < 0 || !endsLine(token))
        return false;
      const closer = at(this.#tokens, token.partner);
      return startsLine(closer) && indentation(closer) < indentation(token);
    });
    return culprit ?? outermost;
  }

  #lineOf(token: Token): number {
    return this.#file.position(token.start).line;
  }

  #reportBreak(id: string, start: number, end: number, message: string): void {
    this.#isBroken = true;
    this.#diagnostics.error(id, this.#file.span(start, end), message);
  }
}
