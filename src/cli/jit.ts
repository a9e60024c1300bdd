import { setFlagsFromString } from 'node:v8';

/** Up to this much source, a compilation ends before V8's optimizer has repaid the time that it takes. */
const SMALL_PROGRAM_LENGTH = 100_000;

/** Turns V8's optimizer off for one compilation. Give the result each file's text: a large program turns it on again. */
export function pauseJit(): (text: string) => void {
  let length = 0;
  setFlagsFromString('--no-opt');
  return (text) => {
    length += text.length;
    if (length > SMALL_PROGRAM_LENGTH) resumeJit();
  };
}

export function resumeJit(): void {
  setFlagsFromString('--opt');
}
