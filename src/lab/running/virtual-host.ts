import { EventLoop, type Timer } from '../../ir/interpreter/event-loop.ts';
import { REAL_WORLD, type World } from '../../ir/interpreter/world.ts';

type Task = () => void;

export interface VirtualHost {
  /** Stand-ins for the host's own, to run JavaScript with. */
  readonly globals: Readonly<Record<string, unknown>>;
  /** Runs every task that the program has left. It takes no time to wait for a timer. */
  finish(): void;
}

/** Gives compiled code what the interpreter has: its event loop, and the clocks and random numbers of a world. */
export function virtualHost(world: World = REAL_WORLD): VirtualHost {
  const events = new EventLoop<Task>();
  const queueMicrotask = (task: Task): void => events.addMicrotask(task);
  const start =
    (isPeriodic: boolean) =>
    (task: (...inputs: unknown[]) => void, delay: number, ...inputs: unknown[]): Timer<Task> =>
      events.addTimer(delay, () => task(...inputs), isPeriodic);
  const cancel = (timer: Timer<Task>): void => {
    timer.isCancelled = true;
  };
  const date = (): number => world.date() + events.now;
  return {
    globals: {
      queueMicrotask,
      // What dart2js looks for. Without it, its microtasks wait for a timer.
      scheduleImmediate: queueMicrotask,
      setTimeout: start(false),
      setInterval: start(true),
      clearTimeout: cancel,
      clearInterval: cancel,
      performance: { now: () => world.elapsed() + events.now },
      Date: new Proxy(Date, { get: (real, key) => (key === 'now' ? date : Reflect.get(real, key)) }),
      Math: Object.create(Math, { random: { value: world.fraction } }),
      crypto: { getRandomValues: (words: Uint32Array) => words.map(world.secureWord) },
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
