import { countLeading } from './search.ts';

/** A position as an editor shows it: both numbers start at 1, and columns count code points. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** The text of one input. A leading byte-order mark is not part of it. */
export class SourceFile {
  readonly path: string;
  readonly text: string;
  /** Set on a file of the platform's libraries: `dart:core/list.dart`. @internal */
  libraryUri: string | undefined = undefined;
  #lineStarts: number[] | undefined;
  /** Where each surrogate pair ends. */
  #pairEnds: number[] | undefined;

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text.startsWith('\ufeff') ? text.slice(1) : text;
  }

  span(start: number, end: number): Span {
    return { file: this, start, end };
  }

  position(offset: number): Position {
    const { line, column } = this.unitPosition(offset);
    this.#pairEnds ??= endsOf(this.text, /[\u{10000}-\u{10ffff}]/gu);
    const start = this.#starts()[line - 1] ?? 0;
    return { line, column: column - countUpTo(this.#pairEnds, offset) + countUpTo(this.#pairEnds, start) };
  }

  /** The same with columns that count UTF-16 units, as those of a source map do. @internal */
  unitPosition(offset: number): Position {
    const starts = this.#starts();
    const line = Math.max(1, countUpTo(starts, offset));
    return { line, column: Math.min(offset, this.text.length) - (starts[line - 1] ?? 0) + 1 };
  }

  /** The text of a line, without its line break. */
  line(line: number): string {
    const starts = this.#starts();
    return this.text.slice(starts[line - 1], starts[line]).replace(/[\r\n]+$/, '');
  }

  #starts(): number[] {
    this.#lineStarts ??= [0, ...endsOf(this.text, /\r\n?|\n/g)];
    return this.#lineStarts;
  }
}

function endsOf(text: string, pattern: RegExp): number[] {
  return Array.from(text.matchAll(pattern), (match) => match.index + match[0].length);
}

/** How many of the ascending numbers are at most `limit`. */
function countUpTo(ascending: readonly number[], limit: number): number {
  return countLeading(ascending, (each) => each <= limit);
}

/** A range of UTF-16 offsets in a file; `end` is exclusive. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
  /** Where a stack trace points, if not at the start: at the `c` of `a.b().c()`, or at an operator. @internal */
  readonly focus?: number | undefined;
  /** Set on inlined code: the call that brought it here. @internal */
  readonly inlinedAt?: InlinedCall;
}

export interface InlinedCall {
  readonly callee: string;
  /** The callee's `sourceName`, its `isHiddenInTraces` and its own span. */
  readonly sourceName: string;
  readonly isHiddenInTraces: boolean;
  readonly declaration: Span | undefined;
  /** The call itself, which may have been inlined in its turn. */
  readonly span: Span | undefined;
}

/** @internal */
export function focusOf({ focus, start }: Span): number {
  return focus ?? start;
}

/** Where the user's own code stands behind a span: library code is traced back through its inlined calls. */
export function userSpan(span: Span | undefined): Span | undefined {
  let current = span;
  while (current?.file.libraryUri !== undefined) current = current.inlinedAt?.span;
  return current;
}

/** `file:line:column`. */
export function formatLocation(span: Span): string {
  const { line, column } = span.file.position(span.start);
  return `${span.file.path}:${line}:${column}`;
}
