// Standard input is awaited through Node's stream. A read on another thread could not be cancelled.
import { cancelHostTimer, hostPeriodicTimer, runTask, type Timer, timers } from './event-loop.ts';
import { systemCall } from './system.ts';

let inputChunks: AsyncIterator<Uint8Array> | undefined;
let unreadInput: Uint8Array = new Uint8Array(0);
let inputError: unknown;

async function receiveInput(): Promise<void> {
  inputChunks ??= process.stdin[Symbol.asyncIterator]();
  try {
    if (unreadInput.length === 0) unreadInput = (await inputChunks.next()).value ?? unreadInput;
  } catch (error) {
    inputError = error;
  }
}

/** Only the timer keeps Node waiting, so a program that cancels it, or that fails, ends with its input still open. */
export function awaitInput(task: () => void): Timer {
  const waiting = hostPeriodicTimer(Number.POSITIVE_INFINITY, () => {});
  process.stdin.unref?.();
  receiveInput().then(() => {
    if (!timers.has(waiting)) return;
    cancelHostTimer(waiting);
    runTask(task);
  });
  return waiting;
}

export function takeInput(bytes: Uint8Array): number {
  return systemCall(() => {
    if (inputError) throw inputError;
    const taken = unreadInput.subarray(0, bytes.length);
    unreadInput = unreadInput.subarray(taken.length);
    bytes.set(taken);
    return taken.length;
  });
}
