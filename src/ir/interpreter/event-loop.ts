import { countLeading } from '../../support/search.ts';

export class Timer<Task> {
  readonly task: Task;
  /** Set if it repeats. */
  readonly period: number | undefined;
  due = 0;
  isCancelled = false;

  constructor(task: Task, period: number | undefined) {
    this.task = task;
    this.period = period;
  }
}

/** The tasks that wait for `main` to return. Its clock is virtual: it stands still while code runs, and jumps to each timer. */
export class EventLoop<Task> {
  /** In milliseconds: how long the program would have waited. */
  now = 0;
  readonly #microtasks = new Set<{ readonly task: Task }>();
  /** The last is due first. */
  readonly #timers: Timer<Task>[] = [];

  addMicrotask(task: Task): void {
    this.#microtasks.add({ task });
  }

  addTimer(milliseconds: number, task: Task, isPeriodic: boolean): Timer<Task> {
    // As on Node, no timer is shorter than a millisecond.
    const delay = Math.max(milliseconds, 1);
    const timer = new Timer(task, isPeriodic ? delay : undefined);
    this.#schedule(timer, delay);
    return timer;
  }

  /** Each task in its turn, those that the earlier ones add included. */
  *tasks(): Generator<Task, undefined> {
    for (;;) {
      for (const microtask of this.#microtasks) {
        this.#microtasks.delete(microtask);
        yield microtask.task;
      }
      const timer = this.#timers.pop();
      if (!timer) return;
      if (timer.isCancelled) continue;
      this.now = timer.due;
      yield timer.task;
      if (timer.period !== undefined) this.#schedule(timer, timer.period);
    }
  }

  #schedule(timer: Timer<Task>, delay: number): void {
    timer.due = this.now + delay;
    const later = countLeading(this.#timers, ({ due }) => due > timer.due);
    this.#timers.splice(later, 0, timer);
  }
}
