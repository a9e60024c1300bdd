/**
 * Does the tasks of `compare` and `tune` in a process for each core. Unlike a thread, a process can run out of memory
 * under a miscompiled program and leave the others standing, and its CPU time is its own.
 */
import { type ChildProcess, fork } from 'node:child_process';
import { availableParallelism } from 'node:os';
import type { Result } from '../../driver/result.ts';
import { failed, localWorker, OUT_OF_TIME, type Tasks, type Workers } from '../../lab/corpus/tasks.ts';
import { messageOf } from '../../support/fault.ts';
import type { CompilationFlags } from '../compiling/compilation.ts';
import { restoreJit, tuneJit } from '../compiling/jit.ts';
import { noteInput, readIfPresent } from '../inputs.ts';
import { loadPlugins } from '../loader/plugins.ts';

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** `setTimeout` takes no more. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

type PoolSettings = Pick<CompilationFlags, 'load' | 'define' | 'enableAsserts'>;

interface Request<Name extends keyof Tasks = keyof Tasks> {
  readonly settings: PoolSettings;
  readonly name: Name;
  readonly input: Tasks[Name][0];
}

interface Reply<Output> {
  readonly result: Result<Output>;
  /** The files that the task read, which no output may replace. */
  readonly paths: readonly string[];
}

export async function withPool<T>(
  { load, define, enableAsserts }: PoolSettings,
  work: (workers: Workers) => Promise<T>,
): Promise<T> {
  const pool = new Pool({ load, define, enableAsserts });
  // A worker that is busy would not notice that its parent has gone.
  const close = (): void => pool.close();
  const closeAndEnd = (signal: NodeJS.Signals): void => {
    close();
    process.kill(process.pid, signal);
  };
  process.once('exit', close);
  for (const signal of ENDING_SIGNALS) process.once(signal, closeAndEnd);
  try {
    return await work(pool);
  } finally {
    close();
    process.off('exit', close);
    for (const signal of ENDING_SIGNALS) process.off(signal, closeAndEnd);
  }
}

class Pool implements Workers {
  readonly #settings: PoolSettings;
  readonly #size = availableParallelism();
  readonly #all = new Set<ChildProcess>();
  readonly #idle: ChildProcess[] = [];
  readonly #waiting: (() => void)[] = [];
  #busyCount = 0;
  #isClosed = false;

  constructor(settings: PoolSettings) {
    this.#settings = settings;
  }

  async run<Name extends keyof Tasks>(
    name: Name,
    input: Tasks[Name][0],
    deadline = Number.POSITIVE_INFINITY,
  ): Promise<Result<Tasks[Name][1]>> {
    if (this.#busyCount < this.#size) this.#busyCount++;
    else await new Promise<void>((start) => this.#waiting.push(start));
    try {
      if (this.#isClosed || performance.now() >= deadline) return OUT_OF_TIME;
      return await this.#ask(
        this.#idle.pop() ?? this.#start(),
        { settings: this.#settings, name, input },
        deadline,
      );
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#busyCount--;
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const worker of this.#all) worker.kill('SIGKILL');
  }

  #start(): ChildProcess {
    // What a loaded pass prints goes to standard error, where it cannot spoil the report.
    const worker = fork(new URL('worker.js', import.meta.url), {
      serialization: 'advanced',
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    this.#all.add(worker);
    return worker.on('error', () => {}).once('exit', () => this.#all.delete(worker));
  }

  #ask<Name extends keyof Tasks>(
    worker: ChildProcess,
    request: Request<Name>,
    deadline: number,
  ): Promise<Result<Tasks[Name][1]>> {
    return new Promise((resolve) => {
      const settle = (result: Result<Tasks[Name][1]>): void => {
        clearTimeout(timer);
        worker.off('message', answered).off('exit', ended).off('error', broke);
        resolve(result);
      };
      const answered = ({ result, paths }: Reply<Tasks[Name][1]>): void => {
        for (const path of paths) noteInput(path);
        this.#idle.push(worker);
        settle(result);
      };
      const abandon = (result: Result<never>): void => {
        worker.kill('SIGKILL');
        settle(result);
      };
      const broke = (error: unknown): void =>
        abandon(failed('worker-failed', `its process failed: ${messageOf(error)}`));
      const ended = (status: number | null, signal: string | null): void =>
        broke(`it ended with ${signal ?? `status ${status}`}`);
      const timer = setTimeout(
        () => abandon(OUT_OF_TIME),
        Math.min(deadline - performance.now(), LONGEST_DELAY_MS),
      );
      worker.on('message', answered).on('exit', ended).on('error', broke).send(request);
    });
  }
}

/** The other side: what a worker's process does until it is ended. */
export function serveTasks(): void {
  const paths = new Set<string>();
  let started: Promise<Workers> | undefined;
  process.on('message', async ({ settings, name, input }: Request) => {
    // The optimizer's threads would add more to the time of a compilation than the passes do.
    if (name === 'compileTimes') tuneJit(true);
    else restoreJit();
    started ??= startWorker(settings, paths);
    const result = await started
      .then((worker) => worker.run(name, input))
      .catch((error: unknown) => failed('worker-failed', messageOf(error)));
    // What a pass throws may be anything, which a message cannot hold.
    const diagnostics = result.diagnostics.map(({ cause: _, ...rest }) => rest);
    process.send?.({ result: { ...result, diagnostics }, paths: [...paths] } satisfies Reply<object>);
    paths.clear();
  });
}

async function startWorker(settings: PoolSettings, paths: Set<string>): Promise<Workers> {
  const { passes, frontends } = await loadPlugins(settings);
  const options = {
    ...settings,
    passes: [...passes.keys()],
    frontends: [...frontends.keys()],
    environment: Object.fromEntries(settings.define ?? []),
    workingDirectory: process.cwd(),
    readFile(path: string): string | undefined {
      paths.add(path);
      return readIfPresent(path);
    },
  };
  // Other work on the machine lengthens the time on the wall far more than this.
  return localWorker(options, () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  });
}
