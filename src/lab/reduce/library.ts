import { SourceFile } from '../../support/source.ts';
import { BREACH } from '../fuzz/libraries/caller.ts';
import { examineLibrary, type LibraryFailure, type LibraryHost } from '../fuzz/libraries/index.ts';
import { reduceText } from './text.ts';

/** The caller stays as it is: a call of what has been removed fails in the same way with any passes. */
export function reduceLibrary(
  { file, caller, finding }: LibraryFailure,
  host: LibraryHost,
  progress: (text: string) => void,
  deadline: number,
): string {
  const holds = (text: string): boolean => {
    if (performance.now() > deadline) return false;
    const found = examineLibrary(new SourceFile(file.path, text), finding.pipeline, () => caller, host);
    return typeof found === 'object' && found.kind === finding.kind && found.pipeline === finding.pipeline;
  };
  // A smaller library may rightly be refused, or take a value that this one must not.
  const canShrink = finding.kind !== 'refusal' && !finding.message.includes(BREACH);
  return canShrink ? reduceText(file, holds, progress) : file.text;
}
