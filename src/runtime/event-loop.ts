// Microtasks and timers, over those of the host. An exception that leaves a task ends the program.
import { type Exception, reportUncaught } from './exceptions.ts';

export type Timer = ReturnType<typeof setTimeout>;

/** It is reset when the program has ended, so that no task runs after that. */
export let isRunning = true;

/** The timers that would keep the host waiting. */
export const timers = new Set<Timer>();

export function runTask(task: () => void): void {
  try {
    if (isRunning) task();
  } catch (exception) {
    endProgram(exception as Exception);
  }
}

export function endProgram(uncaught: Exception): void {
  isRunning = false;
  for (const timer of timers) clearTimeout(timer);
  reportUncaught(uncaught);
}

export function hostMicrotask(task: () => void): void {
  queueMicrotask(() => runTask(task));
}

export function hostFinalizer(): FinalizationRegistry<() => void> {
  return new FinalizationRegistry(runTask);
}

export function hostTimer(milliseconds: number, task: () => void): Timer {
  const timer = setTimeout(() => {
    timers.delete(timer);
    runTask(task);
  }, longestDelay(milliseconds));
  timers.add(timer);
  return timer;
}

export function hostPeriodicTimer(milliseconds: number, task: () => void): Timer {
  const timer = setInterval(runTask, longestDelay(milliseconds), task);
  timers.add(timer);
  return timer;
}

/** A host runs a timer at once if its delay does not fit 31 bits, which is 24 days. */
export function longestDelay(milliseconds: number): number {
  return Math.min(milliseconds, 0x7fffffff);
}

/** Hosts clear both kinds of timer with either function. */
export function cancelHostTimer(timer: Timer): void {
  timers.delete(timer);
  clearTimeout(timer);
}
