/** Gives compiled code what the interpreter has: its event loop, and the clocks and random numbers of a world. */
import { EventLoop, type Timer } from '../../ir/interpreter/event-loop.ts';
import { REAL_WORLD, type World } from '../../ir/interpreter/world.ts';

type Task = () => void;

/** The queue of promises cannot be asked whether it is empty. It is taken to be, after this many turns without a microtask of the program's. */
const IDLE_TURNS = 1000;

/** Stand-ins for the host's own, by name. */
export type Globals = Readonly<Record<string, unknown>>;

export interface VirtualHost<Finished = void> {
  readonly globals: Globals;
  /** Runs every task that the program has left. It takes no time to wait for a timer. */
  finish(): Finished;
}

export function virtualHost(world: World = REAL_WORLD): VirtualHost {
  const events = new EventLoop<Task>();
  return {
    globals: standIns(events, world, (task) => events.addMicrotask(task)),
    finish() {
      for (const task of events.tasks()) task();
    },
  };
}

/**
 * For a program that calls JavaScript. Its microtasks share the real queue with the jobs of promises, which drains before each timer.
 * The real event loop gets no turn, since its events would come at another point in each run.
 */
export function hostWithPromises(world: World = REAL_WORLD): VirtualHost<Promise<void>> {
  const events = new EventLoop<Task>();
  const thrown: unknown[] = [];
  let idleTurns = 0;
  const addMicrotask = (task: Task): void =>
    queueMicrotask(() => {
      idleTurns = 0;
      try {
        task();
      } catch (error) {
        thrown.push(error);
      }
    });
  const drain = async (): Promise<void> => {
    for (idleTurns = 0; idleTurns < IDLE_TURNS; idleTurns++) await undefined;
    if (thrown.length > 0) throw thrown[0];
  };
  return {
    globals: standIns(events, world, addMicrotask),
    async finish() {
      await drain();
      for (const task of events.tasks()) {
        task();
        await drain();
      }
    },
  };
}

function standIns(events: EventLoop<Task>, world: World, queueMicrotask: (task: Task) => void): Globals {
  const start =
    (isPeriodic: boolean) =>
    (task: (...inputs: unknown[]) => void, delay: number, ...inputs: unknown[]): Timer<Task> =>
      events.addTimer(delay, () => task(...inputs), isPeriodic);
  const cancel = (timer: Timer<Task>): void => {
    timer.isCancelled = true;
  };
  const date = (): number => world.date(events.now);
  return {
    setTimeout: start(false),
    setInterval: start(true),
    clearTimeout: cancel,
    clearInterval: cancel,
    queueMicrotask,
    // What dart2js looks for. Without it, its microtasks wait for a timer.
    scheduleImmediate: queueMicrotask,
    performance: { now: () => world.elapsed(events.now) },
    Date: new Proxy(Date, { get: (real, key) => (key === 'now' ? date : Reflect.get(real, key)) }),
    Math: Object.create(Math, { random: { value: world.fraction } }),
    crypto: { getRandomValues: (words: Uint32Array) => words.map(world.secureWord) },
  };
}

/** As much of Node's `process` as compiled code reads. The working directory is the root, as in the interpreter. */
export function processWith(args: readonly string[]): object {
  return { argv: ['node', 'main.mjs', ...args], cwd: () => '/' };
}
