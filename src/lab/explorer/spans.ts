import { memoized } from '../../support/memoized.ts';
import type { SourceFile, Span } from '../../support/source.ts';
import { formatPlace, type Place, placeOf } from '../places.ts';
import type { SourceSpan, SourceText } from './model.ts';

/** Numbers the spans that the page shows, and gathers their files. */
export class SpanTable {
  readonly files: SourceText[] = [];
  readonly spans: SourceSpan[] = [];
  readonly #files = new Map<string, number>();
  readonly #spans = new Map<Span, number>();
  readonly #places = new Map<string, number>();

  constructor(input: SourceFile) {
    this.#file(input);
  }

  indexOf(span: Span | undefined): number | undefined {
    const unnumbered: Span[] = [];
    for (let next = span; next && !this.#spans.has(next); next = next.inlinedAt?.span) unnumbered.push(next);
    for (const each of unnumbered.reverse()) this.#add(each);
    return span && this.#spans.get(span);
  }

  /** One of the numbered spans that start there. */
  startingAt(place: Place): number | undefined {
    return this.#places.get(formatPlace(place));
  }

  #add(span: Span): void {
    const { start, end, inlinedAt } = span;
    const place = placeOf(span);
    const index = this.spans.length;
    this.spans.push({
      file: this.#file(span.file),
      start,
      end,
      line: place.line,
      column: place.column,
      callee: inlinedAt?.callee,
      call: inlinedAt?.span && this.#spans.get(inlinedAt.span),
    });
    this.#spans.set(span, index);
    memoized(this.#places, formatPlace(place), () => index);
  }

  #file(file: SourceFile): number {
    return memoized(this.#files, file.libraryUri ?? file.path, () => {
      const isLibrary = file.libraryUri !== undefined;
      return this.files.push({ path: file.path, text: file.text, isLibrary }) - 1;
    });
  }
}
