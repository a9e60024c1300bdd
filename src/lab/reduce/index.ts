import type { Pipeline } from '../../passes/manager.ts';
import { SourceFile } from '../../support/source.ts';
import { examine, type Finding, type Host } from '../fuzz/oracles.ts';
import { blockEdits, type Edit, expressionEdits, lineEdits } from './candidates.ts';

/** Shrinks a text for as long as `holds` does. */
export function reduceText(
  original: string,
  holds: (text: string) => boolean,
  progress: (text: string) => void,
): string {
  let text = original;
  const sweep = (editsOf: (text: string) => Edit[]): boolean => {
    const before = text;
    // From the end, because uses follow declarations, and so that an edit moves none of those that wait.
    const edits = editsOf(text).sort((a, b) => b.end - a.end || a.start - b.start);
    let untouched = text.length;
    for (const { start, end, replacement } of edits) {
      if (end > untouched) continue;
      const candidate = text.slice(0, start) + replacement + text.slice(end);
      if (!holds(candidate)) continue;
      [text, untouched] = [candidate, start];
      progress(`reduced to ${text.length} characters`);
    }
    return text !== before;
  };
  while (sweep(blockEdits) || sweep(expressionEdits) || sweep(lineEdits));
  return text;
}

/** Shrinks the pipeline and the program while the same oracle has the same kind of complaint. */
export function reduceFinding(
  file: SourceFile,
  original: Finding,
  host: Host,
  progress: (text: string) => void,
): { text: string; finding: Finding } {
  // Any smaller text could be refused for the same reason, and rightly.
  if (original.oracle === 'frontend') return { text: file.text, finding: original };
  let finding = original;
  const holds = (text: string, pipeline: Pipeline): boolean => {
    const found = examine(new SourceFile(file.path, text), [pipeline], host, original.oracle);
    if (!found || kindOf(found) !== kindOf(original)) return false;
    finding = found;
    return true;
  };
  const shortenPipeline = (text: string): void => {
    for (let index = finding.pipeline.length - 1; index >= 0; index--) {
      progress(`reduced to ${finding.pipeline.length} passes`);
      holds(text, finding.pipeline.toSpliced(index, 1));
    }
  };
  shortenPipeline(file.text);
  const text = reduceText(file.text, (candidate) => holds(candidate, finding.pipeline), progress);
  shortenPipeline(text);
  return { text, finding };
}

/** A crash is known by the first words of its message, which name the pass but no function. */
function kindOf({ oracle, message }: Finding): string {
  return oracle === 'crash' ? message.split(/\s+/, 4).join(' ') : oracle;
}
