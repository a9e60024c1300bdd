import type { Diagnostic, Diagnostics } from '../support/diagnostics.ts';
import { formatLocation, type Span } from '../support/source.ts';
import { colors } from './terminal.ts';

const MOST_SHOWN = 50;
/** Of a longer line, the part around the mark is shown. */
const WIDEST_EXCERPT = 120;

export function printDiagnostics(diagnostics: Diagnostics): void {
  const all = diagnostics.sorted();
  for (const diagnostic of all.slice(0, MOST_SHOWN)) console.error(renderDiagnostic(diagnostic));
  if (all.length > MOST_SHOWN) console.error(`... and ${all.length - MOST_SHOWN} more`);
}

export function renderDiagnostic({ severity, message, span, notes = [], help }: Diagnostic): string {
  const paint = severity === 'error' ? colors.red : colors.yellow;
  const spans = [span, ...notes.map((note) => note.span)];
  const gutter = Math.max(...spans.map((each) => String(each?.file.position(each.start).line ?? '').length));
  const place = span ? formatLocation(span) : 'reifold';
  const lines = [colors.bold(`${place}: ${paint(`${severity}:`)} ${message}`)];
  if (span) lines.push(excerpt(span, gutter, paint));
  for (const note of notes) {
    const elsewhere = note.span && note.span.file !== span?.file ? ` (${formatLocation(note.span)})` : '';
    lines.push(`  ${colors.cyan('note:')} ${note.message}${elsewhere}`);
    if (note.span) lines.push(excerpt(note.span, gutter, colors.cyan));
  }
  if (help) lines.push(`  ${colors.green('help:')} ${help}`);
  return lines.join('\n');
}

function excerpt({ file, start, end }: Span, gutter: number, paint: (text: string) => string): string {
  const { line, column } = file.position(start);
  const letters = [...file.line(line).replace(/\p{Cc}/gu, ' ')];
  const first = letters.length > WIDEST_EXCERPT ? Math.max(0, column - 1 - WIDEST_EXCERPT / 2) : 0;
  const shown = letters.slice(first, first + WIDEST_EXCERPT);
  const lead = first > 0 ? '...' : '';
  const trail = first + shown.length < letters.length ? '...' : '';
  const offset = column - 1 - first;
  const marked = Math.min(
    [...file.text.slice(start, Math.min(end, start + 2 * WIDEST_EXCERPT))].length,
    shown.length - offset,
  );
  const margin = (label: string): string => colors.dim(`  ${label.padStart(gutter)} |`);
  return [
    `${margin(String(line))} ${lead}${shown.join('')}${trail}`,
    `${margin('')} ${' '.repeat(lead.length + offset)}${paint('^'.repeat(Math.max(1, marked)))}`,
  ].join('\n');
}
