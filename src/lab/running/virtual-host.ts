import { EventLoop, type Timer } from '../../ir/interpreter/event-loop.ts';

type Task = () => void;

export interface VirtualHost {
  /** Stand-ins for the host's own, to run JavaScript with. */
  readonly globals: Readonly<Record<string, unknown>>;
  /** Runs every task that the program has left. It takes no time to wait for a timer. */
  finish(): void;
}

/** Microtasks and timers for compiled code, on the interpreter's event loop. `clock` lacks the time spent waiting. */
export function virtualHost(clock = (): number => performance.now()): VirtualHost {
  const events = new EventLoop<Task>();
  const queueMicrotask = (task: Task): void => events.addMicrotask(task);
  const start =
    (isPeriodic: boolean) =>
    (task: (...inputs: unknown[]) => void, delay: number, ...inputs: unknown[]): Timer<Task> =>
      events.addTimer(delay, () => task(...inputs), isPeriodic);
  const cancel = (timer: Timer<Task>): void => {
    timer.isCancelled = true;
  };
  return {
    globals: {
      queueMicrotask,
      // What dart2js looks for. Without it, its microtasks wait for a timer.
      scheduleImmediate: queueMicrotask,
      setTimeout: start(false),
      setInterval: start(true),
      clearTimeout: cancel,
      clearInterval: cancel,
      performance: { now: () => clock() + events.now },
    },
    finish() {
      for (const task of events.tasks()) task();
    },
  };
}

/** As much of Node's `process` as compiled code reads. The working directory is the root, as in the interpreter. */
export function processWith(args: readonly string[]): object {
  return { argv: ['node', 'main.mjs', ...args], cwd: () => '/' };
}
