// Smaller variants of a text. They follow lines and brackets alone, so they serve source and IR alike,
// and serve a file that crashes the parser.

import { at } from '../../support/fault.ts';

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly replacement: string;
}

interface Line {
  readonly start: number;
  readonly end: number;
  /** How many more brackets it opens than it closes. */
  readonly opens: number;
}

function linesOf(text: string): Line[] {
  return [...text.matchAll(/.*\r?\n|.+/g)].map(({ 0: line, index }) => ({
    start: index,
    end: index + line.length,
    opens: (line.match(/[({[]/g)?.length ?? 0) - (line.match(/[)}\]]/g)?.length ?? 0),
  }));
}

/** Removes each line with the block that it opens, or keeps only one of its inner blocks. */
export function blockEdits(text: string): Edit[] {
  const edits: Edit[] = [];
  const open: Line[][] = [];
  for (const line of linesOf(text)) {
    const isDivider = line.opens === 0 && /^\s*\}/.test(text.slice(line.start, line.end));
    if (line.opens > 0) open.push([line]);
    else if (isDivider) open.at(-1)?.push(line);
    else if (line.opens === 0) edits.push({ start: line.start, end: line.end, replacement: '' });
    else {
      const borders = [...(open.pop() ?? []), line];
      const whole = { start: borders[0]?.start ?? line.start, end: line.end };
      edits.push({ ...whole, replacement: '' });
      for (const [index, border] of borders.slice(1).entries())
        edits.push({ ...whole, replacement: text.slice(borders[index]?.end, border.start) });
    }
  }
  return edits;
}

/** Removes half of a block's statements or of the declarations, then a quarter, and so on. */
export function chunkEdits(text: string): Edit[] {
  const edits: Edit[] = [];
  const halve = (borders: readonly number[]): void => {
    if (borders.length < 5) return;
    const middle = borders.length >> 1;
    for (const part of [borders.slice(0, middle + 1), borders.slice(middle)]) {
      edits.push({ start: at(part, 0), end: at(part, part.length - 1), replacement: '' });
      halve(part);
    }
  };
  // For each open block, the offsets between its statements.
  const open = [[0]];
  for (const { end, opens } of linesOf(text)) {
    if (opens > 0) open.push([]);
    else if (opens < 0 && open.length > 1) halve(open.pop() ?? []);
    open.at(-1)?.push(end);
  }
  return edits;
}

/** The text without any statement, declaration or initializer that has the name in its first line. */
export function withoutName(text: string, name: string): string {
  const initializer = `${name} = (?:[^,;()\\n]|\\([^()]*\\))*`;
  const rest = text
    .replace(new RegExp(`(?<=\\) : .*)${initializer}, `, 'g'), '')
    .replace(new RegExp(`(?:(?<=\\)) : |(?<=\\) : .*), )${initializer}(?=;)`, 'g'), '');
  const mention = new RegExp(`\\b${name}\\b`);
  let depth = 0;
  const kept = linesOf(rest).flatMap(({ start, end, opens }) => {
    const line = rest.slice(start, end);
    if (depth <= 0 && !mention.test(line)) return line;
    depth += opens;
    return [];
  });
  return kept.join('');
}

/** Removes runs of lines, for what can only go together. */
export function lineEdits(text: string): Edit[] {
  const lines = linesOf(text);
  return lines.flatMap(({ start }, index) =>
    [1, 2].flatMap((more) => {
      const run = lines.slice(index, index + more + 1);
      const isBalanced = run.reduce((sum, { opens }) => sum + opens, 0) === 0;
      return isBalanced ? [{ start, end: run.at(-1)?.end ?? start, replacement: '' }] : [];
    }),
  );
}
