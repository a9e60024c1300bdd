import type { SourceFile, Span } from '../../../support/source.ts';
import { BareName } from '../spelling.ts';
import type { LocalName, Name, ValueName } from '../syntax.ts';
import { TextError } from '../text-error.ts';

/** How deep types and constants may be written. Aliases and named constants go deeper. */
const DEEPEST_NESTING = 200;

const SPACE = /(?:[ \t]+|\/\/[^\r\n]*)*/y;
const REST_OF_LINE = /[^\r\n]*/y;
const WORD_PART = /[\w$@#]/;
const DIGITS = /\d+/y;
const SUFFIX = /\.\d+/y;
const NEXT_TOKEN = /[%@#]?[\w$]{1,40}|./suy;

/** Reads the tokens of a `.rir` file on demand, since what a name may contain depends on what it names. */
export class Scanner {
  readonly #file: SourceFile;
  readonly #text: string;
  #offset = 0;
  /** Where the last token ended. */
  #end = 0;
  /** Inside brackets, a line break is only a space. */
  #brackets = 0;

  constructor(file: SourceFile) {
    this.#file = file;
    this.#text = file.text;
  }

  /** Where the next token starts. */
  start(): number {
    this.#skip(SPACE);
    while (this.#brackets > 0 && this.#atLineBreak()) {
      this.#offset++;
      this.#skip(SPACE);
    }
    return this.#offset;
  }

  spanFrom(start: number): Span {
    return this.#file.span(start, Math.max(start, this.#end));
  }

  atEndOfFile(): boolean {
    return this.start() >= this.#text.length;
  }

  atEndOfLine(): boolean {
    return this.atEndOfFile() || this.#atLineBreak();
  }

  skipBlankLines(): void {
    for (this.start(); this.#atLineBreak(); this.start()) this.#offset++;
  }

  endLine(): void {
    if (!this.atEndOfLine()) this.expected('the end of the line');
  }

  /** Gives up on a line that holds a mistake. */
  abandonLine(): void {
    this.#brackets = 0;
    this.#skip(REST_OF_LINE);
  }

  sees(token: string | RegExp): boolean {
    const start = this.start();
    if (typeof token !== 'string') {
      token.lastIndex = start;
      return token.test(this.#text);
    }
    if (!this.#text.startsWith(token, start)) return false;
    return !WORD_PART.test(token.at(-1) ?? '') || !WORD_PART.test(this.#text.charAt(start + token.length));
  }

  /** Takes a keyword or a punctuator, if it comes next. */
  take(token: string): boolean {
    if (!this.sees(token)) return false;
    this.#end = this.#offset += token.length;
    return true;
  }

  takeOneOf<const Token extends string>(...tokens: readonly Token[]): Token | undefined {
    return tokens.find((token) => this.take(token));
  }

  match(pattern: RegExp): string | undefined {
    this.start();
    return this.#matchHere(pattern);
  }

  expect(token: string): void {
    if (!this.take(token)) this.expected(`'${token}'`);
  }

  expected(what: string): never {
    const start = this.start();
    const atEnd = this.atEndOfLine();
    const ending = this.atEndOfFile() ? 'the end of the file' : 'the end of the line';
    const found = atEnd ? ending : describeToken(this.#matchHere(NEXT_TOKEN) ?? '');
    throw new TextError('syntax', this.spanFrom(start), `expected ${what}, but found ${found}`);
  }

  count(): number {
    const start = this.start();
    const digits = this.match(DIGITS) ?? this.expected('a number');
    if (digits.length > 6) throw new TextError('syntax', this.spanFrom(start), `${digits} is too large here`);
    return Number(digits);
  }

  string(): string {
    return this.#quoted('"') ?? this.expected('a string');
  }

  name(pattern: RegExp, what: string): Name {
    const start = this.start();
    const text = this.#quoted("'") ?? this.match(pattern) ?? this.expected(what);
    return { text, span: this.spanFrom(start) };
  }

  localName(what: string): LocalName {
    const { text, span } = this.name(BareName.simple, what);
    const key = localKey(text, this.#matchHere(SUFFIX));
    return { text, key, span: this.spanFrom(span.start) };
  }

  valueName(): ValueName {
    const start = this.start();
    this.expect('%');
    const number = this.#matchHere(DIGITS);
    const { text, key } = number === undefined ? this.localName('a name') : { text: number, key: number };
    return { kind: 'value', text, key, isAnonymous: number !== undefined, span: this.spanFrom(start) };
  }

  /** Items between brackets, with commas between them and maybe one after. */
  list<T>(open: string, close: string, item: () => T): T[] {
    return this.bracketed(open, close, () => {
      const items: T[] = [];
      while (!this.sees(close)) {
        items.push(item());
        if (!this.take(',')) break;
      }
      return items;
    });
  }

  bracketed<T>(open: string, close: string, inside: () => T): T {
    const start = this.start();
    this.expect(open);
    this.checkDepth(++this.#brackets, start);
    const result = inside();
    this.expect(close);
    this.#brackets--;
    return result;
  }

  /** One item or more, with commas between them. A line may break after a comma. */
  separated<T>(item: () => T): T[] {
    const items = [item()];
    while (this.take(',')) {
      this.skipBlankLines();
      items.push(item());
    }
    return items;
  }

  checkDepth(depth: number, start: number): void {
    if (depth <= DEEPEST_NESTING) return;
    const help = 'name an inner part with `type #name = ...` or `const @name = ...`';
    throw new TextError(
      'too-deep',
      this.spanFrom(start),
      `this nests more than ${DEEPEST_NESTING} deep`,
      help,
    );
  }

  #atLineBreak(): boolean {
    const next = this.#text[this.#offset];
    return next === '\n' || next === '\r';
  }

  #skip(pattern: RegExp): void {
    pattern.lastIndex = this.#offset;
    if (pattern.test(this.#text)) this.#offset = pattern.lastIndex;
  }

  #matchHere(pattern: RegExp): string | undefined {
    const start = this.#offset;
    this.#skip(pattern);
    if (this.#offset === start) return undefined;
    this.#end = this.#offset;
    return this.#text.slice(start, this.#offset);
  }

  /** Strings and quoted names have JSON's escapes. */
  #quoted(quote: string): string | undefined {
    const start = this.start();
    if (this.#text[start] !== quote) return undefined;
    let json = '"';
    for (this.#offset++; this.#text[this.#offset] !== quote; this.#offset++) {
      const backslash = this.#text[this.#offset] === '\\' ? this.#text[this.#offset++] : '';
      const next = this.#text[this.#offset];
      if (next === undefined || this.#atLineBreak()) {
        throw new TextError('syntax', this.#file.span(start, start + 1), 'this quote is never closed');
      }
      json += next === '"' ? '\\"' : `${backslash}${next}`;
    }
    this.#end = ++this.#offset;
    try {
      return String(JSON.parse(`${json}"`));
    } catch {
      const help = 'the escapes are JSON\'s: \\n, \\t, \\", \\\\, \\u0041';
      throw new TextError(
        'syntax',
        this.spanFrom(start),
        'this text has a bad escape or a control character',
        help,
      );
    }
  }
}

/** Never the key of an anonymous value, which is all digits. */
export function localKey(text: string, suffix = '.'): string {
  return `${text}${suffix}`;
}

/** A character that shows as nothing, or as a plain space, goes by its number. */
function describeToken(token: string): string {
  if (!/^[\p{C}\p{Z}]/u.test(token)) return `'${token}'`;
  return `the character U+${token.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}
