/**
 * `--watch` polls the paths that the last compilation read or looked for. The system's notifications follow a file
 * or a folder, not a path, so they end when a checkout replaces it, and cannot begin before it exists.
 */

import { resolve } from 'node:path';
import type { TimerOptions } from 'node:timers';
import { setTimeout } from 'node:timers/promises';
import type { Command } from 'commander';
import { BuildCache } from '../../frontend/index.ts';
import { reportFailure } from '../failure.ts';
import { takeVersions, versionOf } from '../inputs.ts';
import { hasReader } from '../streams.ts';
import { colors } from '../terminal/colors.ts';

const SHORTEST_PAUSE_MS = 25;
/** With many paths, the pause grows to this many times the length of a poll. */
const PAUSE_PER_POLL = 50;

export interface WatchFlags {
  readonly watch?: boolean;
  readonly output?: string;
  /** What the rounds of `--watch` share. */
  readonly cache?: BuildCache;
}

/** Gives a command its action, and a `--watch` that repeats the action whenever a file that it read changes. */
export function watchable<Flags extends WatchFlags>(
  command: Command,
  action: (path: string, flags: Flags) => Promise<void>,
): Command {
  return command
    .option('--watch', 'do it again whenever a file that it reads changes')
    .action(async (path: string) => {
      const flags = command.opts<Flags>();
      if (!flags.watch) return action(path, flags);
      const home = process.cwd();
      const cache = new BuildCache();
      for (;;) {
        await action(path, { ...flags, cache }).catch(reportFailure);
        if (!hasReader()) return;
        console.error(colors.dim(`watching ${path} for changes`));
        const versions = takeVersions();
        // `import './pass'` also looks for `pass.js`, and writing that must not start another round.
        if (flags.output !== undefined) versions.delete(resolve(flags.output));
        await changeOf(versions, {}, () => returnTo(home));
      }
    });
}

/** Waits until a path has another version, and then until all have come to rest: a save is several steps. */
export async function changeOf(
  versions: ReadonlyMap<string, string>,
  timer: TimerOptions,
  beforePoll?: () => void,
): Promise<void> {
  const paths = [...versions.keys()];
  const compiled = [...versions.values()].join('\n');
  for (let previous = compiled; ; ) {
    const start = performance.now();
    beforePoll?.();
    const current = paths.map(versionOf).join('\n');
    if (current !== compiled && current === previous) return;
    previous = current;
    const idlePause = current === compiled ? (performance.now() - start) * PAUSE_PER_POLL : 0;
    await setTimeout(Math.max(SHORTEST_PAUSE_MS, idlePause), undefined, timer);
  }
}

/** The working directory may itself have been deleted and made again. */
function returnTo(home: string): void {
  try {
    process.chdir(home);
  } catch {
    // While it is away, its files are missing like any others.
  }
}
