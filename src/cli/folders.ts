/** Finds the files that the paths of a command line stand for. */
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hasExtension } from '../driver/frontends.ts';
import type { SourceFile } from '../support/source.ts';
import { causeOf, UsageError } from './failure.ts';
import { readInput } from './inputs.ts';
import type { Plugins } from './loader/plugins.ts';

export interface Input {
  readonly file: SourceFile;
  /** False for one that was found in a folder, which may hold libraries and other files too. */
  readonly isNamed: boolean;
}

/**
 * Each file once. A folder stands for the files of every known language at any depth in it, in the order of their
 * names, without hidden ones and `node_modules`. It must have one that `isWanted`; `wanted` says what that is.
 */
export function readInputs(
  paths: readonly string[],
  { frontends }: Plugins,
  wanted: string,
  isWanted: (file: SourceFile) => boolean = () => true,
): Input[] {
  const extensions = ['.dart', '.rir', ...[...frontends.keys()].flatMap((each) => each.extensions)];
  const inputs = new Map<string, Input>();
  for (const path of paths) {
    const isNamed = !isFolder(path);
    const files = isNamed
      ? [readInput(path)]
      : filesIn(path, extensions, new Set()).map(readInput).filter(isWanted);
    if (files.length === 0)
      throw new UsageError(`the folder '${path}' has no ${wanted} (${extensions.join(', ')})`);
    for (const file of files) {
      const key = isNamed && !statSync(file.path).isFile() ? file.path : realpathSync(file.path);
      if (isNamed || !inputs.has(key)) inputs.set(key, { file, isNamed });
    }
  }
  return [...inputs.values()];
}

/** `seen` holds the folders that were entered, since a link may lead back to one. */
function filesIn(folder: string, extensions: readonly string[], seen: Set<string>): string[] {
  const real = realpathSync(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  return namesIn(folder)
    .filter((name) => !name.startsWith('.') && name !== 'node_modules')
    .map((name) => join(folder, name))
    .flatMap((path) => {
      if (isFolder(path)) return filesIn(path, extensions, seen);
      return extensions.some((extension) => hasExtension(path, extension)) ? [path] : [];
    });
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    throw new UsageError(`cannot read '${folder}': ${causeOf(error)}`);
  }
}

/** Of a path that leads nowhere, `readInput` tells why. */
function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
