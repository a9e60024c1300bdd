import { resolve } from 'node:path';
import type { Command } from 'commander';
import { reportFailure } from '../failure.ts';
import { colors } from '../terminal/colors.ts';

/** An editor's save is several events. */
const SETTLING_MILLISECONDS = 30;

export interface WatchFlags {
  readonly watch?: boolean;
  readonly load?: readonly string[];
  /** Set while watching: told of each file that a compilation reads. */
  readonly onRead?: (path: string) => void;
}

/** Gives a command its action, and a `--watch` that repeats the action whenever a file that it read changes. */
export function watchable<Flags extends WatchFlags>(
  command: Command,
  action: (path: string, flags: Flags) => Promise<void>,
): Command {
  return command
    .option('--watch', 'do it again whenever the input or a loaded pass changes')
    .action((path: string) => {
      const flags = command.opts<Flags>();
      return flags.watch ? keepRunning(path, flags, action) : action(path, flags);
    });
}

async function keepRunning<Flags extends WatchFlags>(
  path: string,
  flags: Flags,
  action: (path: string, flags: Flags) => Promise<void>,
): Promise<void> {
  const { watch } = await import('chokidar');
  const watched = new Set([path, ...(flags.load ?? [])].map((each) => resolve(each)));
  const watcher = watch([...watched], { ignoreInitial: true });
  const onRead = (file: string): void => {
    if (!watched.has(resolve(file))) watcher.add(resolve(file));
    watched.add(resolve(file));
  };
  const once = async (): Promise<void> => {
    await action(path, { ...flags, onRead }).catch(reportFailure);
    console.error(colors.dim(`watching ${path} for changes`));
  };
  let running = new Promise<void>((ready) => watcher.once('ready', ready)).then(once);
  let timer: NodeJS.Timeout | undefined;
  watcher.on('all', () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      running = running.then(once);
    }, SETTLING_MILLISECONDS);
  });
}
