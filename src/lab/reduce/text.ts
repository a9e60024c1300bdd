import { isIrFile } from '../../driver/load.ts';
import type { SourceFile } from '../../support/source.ts';
import { bodyEdits, expressionEdits, wordEdits } from './expression-edits.ts';
import { blockEdits, chunkEdits, type Edit, lineEdits, withoutName } from './line-edits.ts';

/** Shrinks a text for as long as `holds` does. */
export function reduceText(
  file: SourceFile,
  holds: (text: string) => boolean,
  progress: (text: string) => void,
): string {
  let { text } = file;
  const tried = new Set([text]);
  const attempt = (candidate: string): boolean => {
    if (tried.has(candidate)) return false;
    tried.add(candidate);
    if (!holds(candidate)) return false;
    text = candidate;
    progress(`reduced to ${text.length} characters`);
    return true;
  };

  /** An edit inside a line is not tried again until that line changes. */
  const failed = new Set<string>();
  const sweep = (...sources: ((text: string) => Edit[])[]): boolean => {
    const before = text;
    // From the end, because uses follow declarations, and so that an edit moves none of those that wait.
    const edits = sources
      .flatMap((editsOf) => editsOf(text))
      .sort((a, b) => b.end - a.end || a.start - b.start);
    let untouched = text.length;
    for (const { start, end, replacement } of edits) {
      if (end > untouched) continue;
      const [head, removed, tail] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
      const key = [head.slice(head.lastIndexOf('\n') + 1), removed, replacement, tail.split('\n', 1)].join(
        '\0',
      );
      if (failed.has(key)) continue;
      if (attempt(head + replacement + tail)) untouched = start;
      else if (!removed.includes('\n')) failed.add(key);
    }
    return text !== before;
  };
  const sweepNames = (): boolean => {
    const before = text;
    for (const name of [...new Set(text.match(/\b[a-zA-Z_]\w*/g))].reverse())
      attempt(withoutName(text, name));
    return text !== before;
  };

  sweep(chunkEdits, blockEdits);
  for (let isShrinking = true; isShrinking; ) {
    const changes = [
      sweepNames(),
      sweep(blockEdits),
      sweep(expressionEdits),
      sweep(blockEdits),
      // The verifier believes the types that IR declares, so changing one could make up a miscompilation.
      !isIrFile(file) && sweep(wordEdits),
    ];
    isShrinking = changes.includes(true) || sweep(lineEdits);
  }
  while (sweep(bodyEdits));
  return text;
}
