import type { Pipeline } from '../../passes/framework/manager.ts';
import { SourceFile } from '../../support/source.ts';
import { examine, type Finding, type Host } from '../fuzz/oracles.ts';
import { reduceText } from './text.ts';

export { reduceText };

/** For the JavaScript of a smaller program, of which many may never end. */
const SHORT_TIME_LIMIT_MS = 1000;

/** Shrinks the pipeline and the program while the same oracle has the same kind of complaint. */
export function reduceFinding(
  file: SourceFile,
  original: Finding,
  host: Host,
  progress: (text: string) => void,
  deadline = Infinity,
): { text: string; finding: Finding } {
  // Any smaller text could be refused for the same reason, and rightly.
  if (original.kind === 'refusal') return { text: file.text, finding: original };
  let finding = original;
  const holds = (text: string, pipeline: Pipeline): boolean => {
    const trial = { pipeline, oracles: [original.oracle], timeLimitMs: SHORT_TIME_LIMIT_MS };
    const found = examine(new SourceFile(file.path, text), trial, host);
    if (!found || kindOf(found) !== kindOf(original)) return false;
    finding = found;
    return true;
  };
  const shortenPipeline = (text: string, most: number): void => {
    for (let size = most; size > 0; size >>= 1) {
      for (let end = finding.pipeline.length; end >= size; end -= size) {
        progress(`reduced to ${finding.pipeline.length} passes`);
        holds(text, finding.pipeline.toSpliced(end - size, size));
      }
    }
  };
  // The passes stay until the program is small: with fewer of them, less of it can go.
  const text = reduceText(
    file,
    (candidate) => performance.now() < deadline && holds(candidate, original.pipeline),
    progress,
  );
  shortenPipeline(text, finding.pipeline.length);
  return { text, finding };
}

/** A crash is known by the first words of its message, which name the pass but no function. */
function kindOf({ kind, oracle, message }: Finding): string {
  if (kind === 'crash') return message.split(/\s+/, 4).join(' ');
  // A program that is only slow, or is refused by the reference, shows something else.
  return `${kind} ${oracle} ${/never ends|is refused|goes wrong/.exec(message)}`;
}
