import type { Advice, Diagnostics } from '../../../support/diagnostics.ts';
import { at } from '../../../support/fault.ts';
import type { SourceFile, Span } from '../../../support/source.ts';
import type { Identifier } from '../ast.ts';
import type { Feature, LanguageVersion } from '../language-version.ts';
import type { Region } from '../lexer/lexer.ts';
import { builtInIdentifiers, describeToken, isReserved, type Token, type TokenKind } from '../lexer/token.ts';

/** How deep expressions, statements, types and patterns may nest, so that later stages can recurse. */
export const maxNesting = 400;

/** Thrown after an error has been reported, to give up the current statement or declaration. */
class Abandoned {}

/** Thrown after the nesting limit has been reported, to give up the file. */
export class TooDeep {}

export interface ParserInput {
  readonly file: SourceFile;
  readonly diagnostics: Diagnostics;
  /** The file belongs to the core library, which may declare `Function`. */
  readonly isPlatform: boolean;
  readonly version: LanguageVersion;
  /** The body of a declared function is parsed, and its errors are reported, when it is first read. */
  readonly skimsBodies?: boolean;
}

/** A cursor over tokens, with error reporting. The grammar is in the functions of the neighbouring files. */
export class Parser {
  readonly input: ParserInput;
  readonly deferredRegions: readonly Region[];
  /** Whether the `?` at a token index starts a conditional, so that no guess is made twice. */
  readonly conditionalAt = new Map<number, boolean>();
  index = 0;
  inGenerator = false;
  inAsync = false;
  /** At this bracket depth `(a) {` and `(a) =>` start no closure, for a body or a case's result follows. */
  closureFreeDepth = -1;
  /** The index of a `?.` that is the `?` of a null-aware element and the dot of a shorthand: `[?.name]`. */
  shorthandAt = -1;
  readonly #tokens: readonly Token[];
  readonly #last: Token;
  #nesting = 0;
  /** The deepest level in the operand that is being read. */
  #deepest = 0;
  #isGuessing = false;

  constructor(input: ParserInput, tokens: readonly Token[], deferredRegions: readonly Region[]) {
    this.input = input;
    this.#tokens = tokens;
    this.#last = at(tokens, tokens.length - 1);
    this.deferredRegions = deferredRegions;
  }

  /** A parser of its own for the same tokens, which stands where this one does and skims nothing. */
  fork(): Parser {
    const { index, inAsync, inGenerator } = this;
    const parser = new Parser({ ...this.input, skimsBodies: false }, this.#tokens, this.deferredRegions);
    return Object.assign(parser, { index, inAsync, inGenerator });
  }

  /** Any index out of range gives the end of the input. */
  tokenAt(index: number): Token {
    return this.#tokens[index] ?? this.#last;
  }

  kindAt(index: number): TokenKind {
    return (this.#tokens[index] ?? this.#last).kind;
  }

  peek(ahead = 0): Token {
    return this.#tokens[this.index + ahead] ?? this.#last;
  }

  at(kind: TokenKind, ahead = 0): boolean {
    return (this.#tokens[this.index + ahead] ?? this.#last).kind === kind;
  }

  isWordAt(index: number, word: string): boolean {
    const token = this.tokenAt(index);
    return token.kind === 'identifier' && token.text === word;
  }

  atWord(word: string, ahead = 0): boolean {
    return this.isWordAt(this.index + ahead, word);
  }

  /** Whether the token `ahead` touches the one before it. */
  isAdjacent(ahead: number): boolean {
    return this.peek(ahead - 1).end === this.peek(ahead).start;
  }

  startsLine(index: number): boolean {
    return /[\r\n]/.test(this.input.file.text.slice(this.tokenAt(index - 1).end, this.tokenAt(index).start));
  }

  advance(): Token {
    return this.#tokens[this.index++] ?? this.#last;
  }

  eat(kind: TokenKind): boolean {
    if (!this.at(kind)) return false;
    this.index++;
    return true;
  }

  eatWord(word: string): boolean {
    if (!this.atWord(word)) return false;
    this.index++;
    return true;
  }

  expect(kind: TokenKind): Token {
    return this.at(kind) ? this.advance() : this.expected(`'${kind}'`);
  }

  /** Where a line or a block ends without one, parsing goes on as if it were there. */
  expectSemicolon(): void {
    if (this.eat(';')) return;
    if (!this.at('}') && !this.at('end') && !this.startsLine(this.index)) this.expected("';'");
    const previous = this.peek(-1);
    this.error(
      'missing-semicolon',
      this.input.file.span(previous.end - 1, previous.end),
      "expected ';' after this",
    );
  }

  identifier(what = 'a name'): Identifier {
    const token = this.peek();
    if (token.kind !== 'identifier') {
      if (!isReserved(token) || this.startsLine(this.index)) this.expected(what);
      this.fail(
        'reserved-word',
        this.spanOf(token),
        `'${token.text}' is a reserved word, so it can't be a name`,
      );
    }
    if ((this.inGenerator || this.inAsync) && (token.text === 'yield' || token.text === 'await')) {
      const place = this.inGenerator ? 'a generator' : "an 'async' function";
      this.error('reserved-word', this.spanOf(token), `'${token.text}' can't be a name inside ${place}`);
    }
    return this.word();
  }

  /** The name in the declaration of a type, a type parameter or an import prefix. */
  typeIdentifier(what: string): Identifier {
    const identifier = this.identifier(`the name of ${what}`);
    if (builtInIdentifiers.has(identifier.name) && !this.input.isPlatform) {
      const message = `'${identifier.name}' is a built-in identifier, so it can't name ${what}`;
      this.error('built-in-identifier', identifier.span, message);
    }
    return identifier;
  }

  /** A name after a dot, where `new` stands for the unnamed constructor. */
  identifierOrNew(): Identifier {
    if (!this.at('new')) return this.identifier();
    this.require('constructorTearOffs');
    return this.word();
  }

  /** Takes the current token, whatever it is, for a name. */
  word(): Identifier {
    const token = this.advance();
    return { kind: 'Identifier', span: this.spanOf(token), name: token.text };
  }

  /** Items with commas between them and perhaps after them, and then `closer`. */
  listUntil<T>(closer: TokenKind, parseItem: (p: Parser) => T): T[] {
    const items: T[] = [];
    while (!this.eat(closer)) {
      items.push(parseItem(this));
      if (!this.eat(',') && !this.at(closer)) this.expected(`',' or '${closer}'`);
    }
    return items;
  }

  /** One item or more, with commas between them. */
  commaSeparated<T>(parseItem: (p: Parser) => T): T[] {
    const items = [parseItem(this)];
    while (this.eat(',')) items.push(parseItem(this));
    return items;
  }

  spanOf(token: Token): Span {
    return { file: this.input.file, start: token.start, end: token.end };
  }

  /** From the start of a token or span to the end of the last token consumed. */
  spanFrom(first: { readonly start: number }): Span {
    return { file: this.input.file, start: first.start, end: this.tokenAt(this.index - 1).end };
  }

  /** The same, for an operation that a stack trace shows at `focus`. */
  spanAround(first: Span, focus: number): Span {
    return { file: this.input.file, start: first.start, end: this.tokenAt(this.index - 1).end, focus };
  }

  error(id: string, span: Span, message: string, advice?: Advice): void {
    if (!this.#isGuessing) this.input.diagnostics.error(id, span, message, advice);
  }

  /** Reports syntax that is newer than the file's language version. It is parsed all the same. */
  require(feature: Feature, first = this.peek()): void {
    if (!this.#isGuessing) this.input.version.require(feature, this.spanOf(first), this.input.diagnostics);
  }

  fail(id: string, span: Span, message: string, advice?: Advice): never {
    this.error(id, span, message, advice);
    throw new Abandoned();
  }

  expected(what: string): never {
    const token = this.peek();
    this.fail('unexpected-token', this.spanOf(token), `expected ${what}, but found ${describeToken(token)}`);
  }

  /** Goes one level deeper. `leave` undoes it, and so does abandoning the construct. */
  enter(index = this.index): void {
    this.#reach(++this.#nesting, index);
  }

  /** Starts an operand that may turn out to be the left one of an operator. `endOperand` takes the result. */
  startOperand(): number {
    const outer = this.#deepest;
    this.#deepest = this.#nesting;
    return outer;
  }

  /** What has been read of the operand lies a level deeper than it seemed. */
  sinkOperand(): void {
    this.#reach(this.#deepest + 1, this.index);
  }

  endOperand<T>(outer: number, result: T): T {
    this.#deepest = Math.max(this.#deepest, outer);
    return result;
  }

  #reach(level: number, index: number): void {
    this.#deepest = Math.max(this.#deepest, level);
    if (level <= maxNesting) return;
    const message = `the code is nested too deeply: the limit is ${maxNesting} levels`;
    this.input.diagnostics.error('nesting-limit', this.spanOf(this.tokenAt(index)), message, {
      help: 'move some of it into variables or functions',
    });
    throw new TooDeep();
  }

  leave<T>(result: T): T {
    this.#nesting--;
    return result;
  }

  /** Gives nothing if `parse` is abandoned; the cursor then stays where it stopped. */
  attempt<T>(parse: (p: Parser) => T): T | undefined {
    const { inGenerator, inAsync, closureFreeDepth } = this;
    const nesting = this.#nesting;
    const deepest = this.#deepest;
    try {
      return parse(this);
    } catch (thrown) {
      if (!(thrown instanceof Abandoned)) throw thrown;
      this.inGenerator = inGenerator;
      this.inAsync = inAsync;
      this.closureFreeDepth = closureFreeDepth;
      this.#nesting = nesting;
      this.#deepest = deepest;
      return undefined;
    }
  }

  /** Tries a reading from `index` on, without moving and without reporting. */
  guess(index: number, fits: (p: Parser) => boolean): boolean {
    const resume = this.index;
    const wasGuessing = this.#isGuessing;
    this.index = index;
    this.#isGuessing = true;
    const result = this.attempt(fits) ?? false;
    this.#isGuessing = wasGuessing;
    this.index = resume;
    return result;
  }

  withoutClosures<T>(parse: (p: Parser) => T): T {
    const outer = this.closureFreeDepth;
    this.closureFreeDepth = this.peek().depth;
    const result = parse(this);
    this.closureFreeDepth = outer;
    return result;
  }
}
