/** V8's optimizer is tuned for programs that run for minutes. A compilation is over in seconds. */
import { setFlagsFromString } from 'node:v8';

/** Up to this much source, a compilation ends before the optimizer has repaid the time that it takes. */
const SMALL_PROGRAM_LENGTH = 30_000;

/**
 * Sets the optimizer for compiling: without inlining, it does a third of the work for the same gain. For a
 * single compilation it is off, until the texts that are given to the result add up to a large program.
 */
export function tuneJit(compilesOnce: boolean): (text: string) => void {
  setFlag('--no-turbo-inlining');
  if (compilesOnce) setFlag('--no-opt');
  let length = 0;
  return (text) => {
    length += text.length;
    if (length > SMALL_PROGRAM_LENGTH) setFlag('--opt');
  };
}

/** For running a program. */
export function restoreJit(): void {
  setFlag('--opt');
  setFlag('--turbo-inlining');
}

/** V8's flags imply one another, differently in each version, so a Node with any option of the user's is left alone. */
function setFlag(flag: string): void {
  if (process.execArgv.length === 0 && !process.env.NODE_OPTIONS?.trim()) setFlagsFromString(flag);
}
