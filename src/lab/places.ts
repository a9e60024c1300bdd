import type { Span } from '../support/source.ts';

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
