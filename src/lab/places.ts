import { library } from '../driver/library.generated.ts';
import type { Span } from '../support/source.ts';

const libraryPaths = new Set(Object.values(library).flatMap((files) => files.map(({ path }) => path)));

/** Where the user's own code stands behind a span: library code is traced back through its inlined calls. */
export function userSpan(span: Span | undefined): Span | undefined {
  let current = span;
  while (current && libraryPaths.has(current.file.path)) current = current.inlinedAt?.span;
  return current;
}

export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export function placeOf(span: Span): Place {
  return { file: span.file.path, ...span.file.position(span.start) };
}

export function formatPlace({ file, line, column }: Place): string {
  return `${file}:${line}:${column}`;
}

export function byPlace(a: Place, b: Place): number {
  return Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column;
}
