/** Diagnostics in the forms that bundlers show. Both count lines from one and columns from zero. */
import { stripVTControlCharacters } from 'node:util';
import type { Location, PartialMessage } from 'esbuild';
import type { UnpluginMessage } from 'unplugin';
import type { Diagnostic } from '../../support/diagnostics.ts';
import type { Span } from '../../support/source.ts';
import { MOST_SHOWN, renderDiagnostic } from '../terminal/diagnostics.ts';

/** For Rollup and Vite, which stop at the first error. So the `others` go into its frame. */
export function rollupMessage(
  first: Diagnostic,
  others: readonly Diagnostic[] = [],
): UnpluginMessage & { readonly frame: string } {
  const [, ...details] = plainText(first).split('\n');
  const rest = others.slice(0, MOST_SHOWN).map((other) => `\n${plainText(other)}`);
  if (others.length > MOST_SHOWN) rest.push(`\n... and ${others.length - MOST_SHOWN} more`);
  // With no stack of its own, an error would be shown with that of the bundler.
  const message = {
    message: first.message,
    code: first.id,
    frame: [...details, ...rest].join('\n'),
    stack: '',
  };
  if (!first.span) return message;
  const { file, start } = first.span;
  const { line, column } = file.unitPosition(start);
  return { ...message, id: file.path, loc: { file: file.path, line, column: column - 1 } };
}

function plainText(diagnostic: Diagnostic): string {
  return stripVTControlCharacters(renderDiagnostic(diagnostic));
}

export function esbuildMessage({ id, message, span, notes = [], help }: Diagnostic): PartialMessage {
  return {
    id,
    text: message,
    location: esbuildLocation(span),
    notes: [
      ...notes.map((note) => ({ text: note.message, location: esbuildLocation(note.span) })),
      ...(help ? [{ text: help }] : []),
    ],
  };
}

/** esbuild counts in bytes of UTF-8. */
function esbuildLocation(span: Span | undefined): Partial<Location> | null {
  if (!span) return null;
  const { line, column } = span.file.unitPosition(span.start);
  const lineText = span.file.line(line);
  return {
    file: span.file.path,
    line,
    column: Buffer.byteLength(lineText.slice(0, column - 1)),
    length: Buffer.byteLength(lineText.slice(column - 1, column - 1 + span.end - span.start)),
    lineText,
  };
}
