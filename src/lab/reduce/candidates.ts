// Smaller variants of a text. They follow lines and brackets alone, so they serve source and IR alike,
// and serve a file that crashes the parser.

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

/** Replaces a call or a bracketed expression by one of its operands or by a literal, and drops list items. */
export function expressionEdits(text: string): Edit[] {
  const edits: Edit[] = [];
  const open: { start: number; borders: number[] }[] = [];
  const tokens = /(?:\b\w+)?(?:<(?:[\w<>?, ]|Function\([\w<>?, ]*\))+>)?[([]|[{)\]}]|, | \? | : /g;
  for (const { 0: token, index } of text.matchAll(tokens)) {
    const end = index + token.length;
    if (/[([{]$/.test(token)) open.push({ start: index, borders: [end] });
    else if (token.endsWith(' ')) open.at(-1)?.borders.push(index, end);
    else {
      const group = open.pop();
      if (!group || token === '}') continue;
      const { start } = group;
      const borders = [...group.borders, index];
      for (let item = 0; item < borders.length; item += 2) {
        const [from = index, to = index] = borders.slice(item);
        if (from === to) continue;
        edits.push({ start, end, replacement: text.slice(from, to) });
        if (token === ']') edits.push({ start: from, end: borders[item + 2] ?? to, replacement: '' });
      }
      for (const replacement of ['0', 'true', 'null']) edits.push({ start, end, replacement });
    }
  }
  return edits.filter(({ start, end, replacement }) => replacement.length < end - start);
}
