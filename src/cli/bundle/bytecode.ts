/** Makes V8's bytecode for the compiler. The build does so for its own Node, and the first command for any other. */
import { spawn } from 'node:child_process';
import { accessSync, constants, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { restoreJit } from '../compiling/jit.ts';
import { bytecodePlaces, compiler, script, trailerOf } from './load.ts';

/** Runs `warmUp` in a process beside the command. Where nothing can be written, start-up only stays slower. */
export function startWarmUp(): void {
  const place = bytecodePlaces.find(isWritable);
  if (!place) return;
  const code = `(await import(${JSON.stringify(import.meta.url)})).warmUp(${JSON.stringify(place)})`;
  spawn(process.execPath, ['--input-type=module', '--eval', code], { stdio: 'ignore' }).on('error', () => {});
}

function isWritable(place: string): boolean {
  try {
    mkdirSync(dirname(place), { recursive: true });
    accessSync(dirname(place), constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** V8 has bytecode only for the functions that have run, so this first compiles the samples that the build left. */
export async function warmUp(place: string): Promise<void> {
  const folder = dirname(fileURLToPath(import.meta.url));
  for (const sample of readdirSync(folder).filter((name) => name.endsWith('.dart')))
    await compiler.main(['build', join(folder, sample), '-o', devNull]);
  restoreJit();
  const partial = `${place}.${process.pid}`;
  try {
    const bytecode = script.createCachedData();
    writeFileSync(partial, Buffer.concat([bytecode, trailerOf(bytecode)]), { flush: true });
    renameSync(partial, place);
  } finally {
    rmSync(partial, { force: true });
  }
}
