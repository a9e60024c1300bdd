/** V8's optimizer is tuned for programs that run for minutes. A compilation is over in seconds. */
import { setFlagsFromString } from 'node:v8';

/** Up to this much source, a compilation ends before the optimizer has repaid the time that it takes. */
const SMALL_PROGRAM_LENGTH = 30_000;

/** From this much source on, the heap may grow by only so much between collections. V8 would let it quadruple. */
const HUGE_PROGRAM_LENGTH = 200_000;
const HEAP_GROWTH_PERCENT = 60;

/** In bytes of bytecode. The default is V8's own. */
const COMPILING_INLINING_LIMIT = 60;
const DEFAULT_INLINING_LIMIT = 460;

/**
 * Sets the optimizer for compiling: if it inlines only tiny functions, it does far less work for the same gain. For a
 * single compilation it is off, until the texts that are given to the result add up to a large program.
 */
export function tuneJit(compilesOnce: boolean): (text: string) => void {
  limitInlining(COMPILING_INLINING_LIMIT);
  if (compilesOnce) setFlag('--no-opt');
  let length = 0;
  return (text) => {
    length += text.length;
    if (length > SMALL_PROGRAM_LENGTH) setFlag('--opt');
    if (compilesOnce && length > HUGE_PROGRAM_LENGTH)
      setFlag(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  };
}

/** For running a program. */
export function restoreJit(): void {
  setFlag('--opt');
  setFlag('--heap-growing-percent=0');
  limitInlining(DEFAULT_INLINING_LIMIT);
}

function limitInlining(bytes: number): void {
  setFlag(`--max-inlined-bytecode-size=${bytes}`);
  setFlag(`--max-inlined-bytecode-size-cumulative=${2 * bytes}`);
}

/** V8's flags imply one another, differently in each version, so a Node with any option of the user's is left alone. */
function setFlag(flag: string): void {
  if (process.execArgv.length === 0 && !process.env.NODE_OPTIONS?.trim()) setFlagsFromString(flag);
}
