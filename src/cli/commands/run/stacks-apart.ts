import { DEEPEST_TRACE } from '../../../ir/stack-trace.ts';
import { PROGRAM_URL } from '../../../lab/running/stacks.ts';

/** `writeStacksWith` for another process, as a module to import first. It sends the sites down a pipe, and waits for the text. */
export const ASK_FOR_STACKS: string = `
  import { readSync, writeSync } from 'node:fs';
  Error.stackTraceLimit = ${DEEPEST_TRACE};
  Error.prepareStackTrace = (error, frames) => {
    const sites = frames.map((frame) =>
      frame.getScriptNameOrSourceURL() === '${PROGRAM_URL}' ? [frame.getLineNumber(), frame.getColumnNumber()] : null);
    writeSync(3, JSON.stringify(sites) + '\\n');
    const bytes = [];
    for (const byte = Buffer.alloc(1); readSync(3, byte) > 0 && byte[0] > 0; ) bytes.push(byte[0]);
    return 'Error\\n' + Buffer.from(bytes);
  };`;
