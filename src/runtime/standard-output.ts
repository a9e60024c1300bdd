/**
 * Writes a line before it returns. Node's `console.log` queues what a slow reader has not taken, ignores a failed
 * or short write, and stays stuck once the stack has overflowed inside it. It serves where the host has no files
 * or has put a function of its own there, and on Windows, whose terminal does not take UTF-8 bytes.
 */
export function printLine(line: string): void {
  const files = globalThis.process?.getBuiltinModule?.('fs');
  if (!files || process.platform === 'win32' || !`${console.log}`.includes('[native code]')) {
    console.log(line);
    return;
  }
  for (let rest = Buffer.from(`${line}\n`); rest.length > 0; ) {
    try {
      rest = rest.subarray(files.writeSync(1, rest));
    } catch (error) {
      const { code, message, syscall } = error as NodeJS.ErrnoException;
      if (!syscall) throw error;
      if (code === 'EPIPE' || code === 'ECONNRESET') process.exit();
      if (code !== 'EAGAIN') {
        console.error(`cannot write the output: ${message}`);
        process.exit(2);
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
