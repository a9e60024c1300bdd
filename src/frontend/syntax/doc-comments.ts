/** Doc comments, which the lexer drops, are read from the source when they are wanted. */
import type { Span } from '../../support/source.ts';

interface Documented {
  readonly span: Span;
  readonly annotations: readonly { readonly span: Span }[];
}

/** The text of the `///` lines or the `/**` block that stands before a declaration, or before its annotations. */
export function documentationOf({ span, annotations }: Documented): string | undefined {
  const { text } = span.file;
  const starts = [annotations[0]?.span.start, span.start].filter((start) => start !== undefined);
  return starts.map((start) => commentBefore(text, start)).find((comment) => comment !== undefined);
}

function commentBefore(text: string, start: number): string | undefined {
  const lines: string[] = [];
  let end = start;
  for (;;) {
    while (end > 0 && /\s/.test(text.charAt(end - 1))) end--;
    const lineStart = Math.max(text.lastIndexOf('\n', end - 1), -1) + 1;
    const line = text.slice(lineStart, end).trimStart();
    if (!line.startsWith('//')) break;
    if (line.startsWith('///')) lines.unshift(line.replace(/^\/\/\/ ?/, ''));
    else if (lines.length > 0) break;
    end = lineStart;
    // A blank line ends the comment.
    if (lines.length > 0 && /\n\s*\n$/.test(text.slice(Math.max(end - 80, 0), end))) break;
  }
  if (lines.length > 0) return lines.join('\n');
  const open = text.startsWith('*/', end - 2) ? text.lastIndexOf('/*', end - 4) : -1;
  if (open < 0 || !text.startsWith('/**', open)) return undefined;
  return text
    .slice(open + 3, end - 2)
    .replaceAll(/^[ \t]*\* ?/gm, '')
    .trim();
}
