import type { Diagnostic, Diagnostics } from '../../support/diagnostics.ts';
import { formatLocation, type Span } from '../../support/source.ts';
import { colors } from './colors.ts';

export const MOST_SHOWN = 50;
/** Of a longer line, the part around the mark is shown. */
const WIDEST_EXCERPT = 120;

export function printDiagnostics(diagnostics: Diagnostics): void {
  const all = diagnostics.sorted();
  for (const diagnostic of all.slice(0, MOST_SHOWN)) console.error(renderDiagnostic(diagnostic));
  if (all.length > MOST_SHOWN) console.error(`... and ${all.length - MOST_SHOWN} more`);
}

/** A warning about the command line, which has no place in a file. */
export function warn(id: string, message: string, help?: string): void {
  console.error(
    renderDiagnostic({ id, severity: 'warning', message, span: undefined, ...(help && { help }) }),
  );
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
  const { line } = file.position(start);
  // A line may be the whole of a large file, so only the text near the mark is looked at.
  const reach = 2 * WIDEST_EXCERPT + 2;
  const before = lettersOf(
    file.text
      .slice(Math.max(0, start - reach), start)
      .split(/[\r\n]/)
      .at(-1),
  );
  const rest = lettersOf(file.text.slice(start, start + reach).split(/[\r\n]/)[0]);
  const left = before.length + rest.length > WIDEST_EXCERPT ? before.slice(-WIDEST_EXCERPT / 2) : before;
  const right = rest.slice(0, WIDEST_EXCERPT - left.length);
  const lead = left.length < before.length ? '...' : '';
  const trail = right.length < rest.length ? '...' : '';
  const marked = right.slice(0, lettersOf(file.text.slice(start, Math.min(end, start + reach))).length);
  const margin = (label: string): string => colors.dim(`  ${label.padStart(gutter)} |`);
  return [
    `${margin(String(line))} ${lead}${left.join('')}${right.join('')}${trail}`,
    `${margin('')} ${' '.repeat(lead.length + widthOf(left))}${paint('^'.repeat(Math.max(1, widthOf(marked))))}`,
  ].join('\n');
}

/** Tabs and other control characters show as spaces. */
function lettersOf(text = ''): string[] {
  return [...text.replace(/\p{Cc}/gu, ' ')];
}

/** In a terminal's cells: an accent takes none of its own, and an emoji or an East Asian letter two. */
function widthOf(letters: readonly string[]): number {
  // These take a millisecond to make, which a compilation without errors is spared.
  const weightless = /[\p{Mn}\p{Cf}]/u;
  const wide = /[\p{Emoji_Presentation}\p{sc=Han}\u3000-\u30ff\uac00-\ud7a3\uff01-\uff60]/u;
  return letters.reduce((sum, letter) => sum + (weightless.test(letter) ? 0 : wide.test(letter) ? 2 : 1), 0);
}
