import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Frontend } from '../driver/frontends.ts';
import type { Behaviour } from '../lab/behaviour.ts';
import { joinPrograms, splitBehaviour } from '../lab/fuzz/batch.ts';
import { type Host, REFUSED } from '../lab/fuzz/oracles.ts';
import { surroundings } from './compiling/surroundings.ts';
import { UsageError } from './failure.ts';
import { compilerFlags, type FindingFlags } from './findings.ts';
import { readIfPresent } from './inputs.ts';
import { writeOutput, writing } from './outputs.ts';
import { runEmitted, runScript } from './run-script.ts';

const VM_TIME_LIMIT_MS = 60_000;

export function createHost(
  flags: FindingFlags & { readonly reference?: boolean },
  frontends: readonly Frontend[],
): Host {
  if (flags.reference && spawnSync('dart', ['--version']).error)
    throw new UsageError("--reference needs 'dart' on PATH");
  return {
    runJavaScript: runEmitted,
    runReference: flags.reference ? (sources) => runTogether(sources, compilerFlags(flags)) : undefined,
    runOnVm: flags.reference ? (source) => runOnVm(source, compilerFlags(flags)) : undefined,
    loadOptions: {
      ...surroundings(flags),
      enableAsserts: flags.enableAsserts,
      readFile: readIfPresent,
      frontends,
    },
  };
}

export function inTemporaryFolder<T>(task: (folder: string) => T): T {
  const folder = writing(tmpdir(), () => mkdtempSync(join(tmpdir(), 'reifold-')));
  try {
    return task(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** dart2js takes seconds to start, so programs share a call. If one of them spoils it, they are halved. */
function runTogether(sources: readonly string[], flags: readonly string[]): (Behaviour | undefined)[] {
  const [first = '', second] = sources;
  if (second === undefined) return [runReference({ 'main.dart': first }, flags)];
  const together = runReference(joinPrograms(sources), flags);
  if (together && together.ending !== REFUSED) return splitBehaviour(together);
  const half = sources.length >> 1;
  return [sources.slice(0, half), sources.slice(half)].flatMap((part) => runTogether(part, flags));
}

function runOnVm(source: string, flags: readonly string[]): string[] {
  return inTemporaryFolder((folder) => {
    writeOutput(join(folder, 'main.dart'), source);
    const options = {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: Infinity,
      timeout: VM_TIME_LIMIT_MS,
    } as const;
    return spawnSync('dart', ['run', ...flags, 'main.dart'], options).stdout.split(/\r?\n/);
  });
}

function runReference(
  files: Readonly<Record<string, string>>,
  flags: readonly string[],
): Behaviour | undefined {
  return inTemporaryFolder((folder) => {
    for (const [name, text] of Object.entries(files)) writeOutput(join(folder, name), text);
    const args = ['compile', 'js', '--no-source-maps', ...flags, '-o', 'main.js', 'main.dart'];
    const { status, stdout, stderr } = spawnSync('dart', args, {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    if (`${stdout}${stderr}`.includes('The compiler crashed')) return undefined;
    if (status !== 0) return { output: [], ending: REFUSED };
    return runScript(`globalThis.self = globalThis; ${readFileSync(join(folder, 'main.js'), 'utf8')}`);
  });
}
