/**
 * Shows the stage of a slow compilation on a terminal. A compilation never yields, and one stage may take most of it,
 * so the timer is on another thread.
 */
import type { Worker } from 'node:worker_threads';
import { fitted, showLine } from './progress.ts';

const PATIENCE_MS = 2000;

/** Besides these, the shared cell may hold the number of the stage that the timer is allowed to show. */
const Cell = { idle: 0, writing: -1, written: -2 } as const;

const TIMER = `
  const { parentPort, workerData: cell } = require('node:worker_threads');
  parentPort.on('message', ({ number, line, due }) => setTimeout(() => {
    if (Atomics.compareExchange(cell, 0, number, ${Cell.writing}) !== number) return;
    try {
      require('node:fs').writeSync(2, line);
    } finally {
      Atomics.store(cell, 0, ${Cell.written});
      Atomics.notify(cell, 0);
    }
  }, Math.max(0, due - Date.now())));`;

/** The thread serves every compilation of the process. */
let timer: { readonly thread: Worker; readonly cell: Int32Array } | undefined;
let stageCount = 0;

/** Where there is no terminal, it loads nothing. */
export async function prepareStages(): Promise<void> {
  if (timer || !process.stderr.isTTY || process.env.TERM === 'dumb') return;
  const { Worker } = await import('node:worker_threads');
  const cell = new Int32Array(new SharedArrayBuffer(4));
  const thread = new Worker(TIMER, {
    eval: true,
    workerData: cell,
    execArgv: [],
    stdout: true,
    stderr: true,
  });
  thread.on('error', () => {}).unref();
  timer = { thread, cell };
}

/** The stages of one compilation, which starts when this is made. */
export class Stages {
  readonly #due = Date.now() + PATIENCE_MS;
  #isShown = false;

  /** `task` may name further stages. The line is gone afterwards. */
  during<T>(stage: string, task: (enter: (stage: string) => void) => T): T {
    try {
      this.#enter(stage);
      return task((next) => this.#enter(next));
    } finally {
      this.#stopTimer();
      if (this.#isShown) showLine('');
      this.#isShown = false;
    }
  }

  #enter(stage: string): void {
    if (!timer) return;
    this.#stopTimer();
    if (this.#isShown || Date.now() >= this.#due) {
      this.#isShown = true;
      showLine(stage);
      return;
    }
    const number = ++stageCount;
    Atomics.store(timer.cell, 0, number);
    timer.thread.postMessage({
      number,
      line: `\r${fitted(stage)}`,
      due: this.#due,
    });
  }

  #stopTimer(): void {
    if (!timer) return;
    const { cell } = timer;
    if (Atomics.compareExchange(cell, 0, stageCount, Cell.idle) >= Cell.idle) return;
    Atomics.wait(cell, 0, Cell.writing);
    Atomics.store(cell, 0, Cell.idle);
    this.#isShown = true;
  }
}
