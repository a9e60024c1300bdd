import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import type { Behaviour } from '../lab/behaviour.ts';
import { type Host, REFUSED, UNCAUGHT } from '../lab/fuzz/oracles.ts';
import { UsageError } from './failure.ts';
import { readIfPresent } from './files.ts';

const JAVASCRIPT_TIME_LIMIT_MS = 20_000;

export function createHost({ reference = false, enableAsserts = false }): Host {
  if (reference && spawnSync('dart', ['--version']).error)
    throw new UsageError("--reference needs 'dart' on PATH");
  return {
    runJavaScript: (code) => runScript(`'use strict'; ${code.replace(/^export .*$/gm, '')}`),
    runReference: reference ? (source) => runReference(source, enableAsserts) : undefined,
    loadOptions: { enableAsserts, readFile: readIfPresent },
  };
}

export function inTemporaryFolder<T>(task: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'reifold-'));
  try {
    return task(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function runScript(code: string): Behaviour {
  const output: string[] = [];
  let ending = 'ends normally';
  const console = {
    log: (text: string) => output.push(...`${text}`.split('\n')),
    error(): void {
      ending = UNCAUGHT;
    },
  };
  try {
    runInNewContext(code, { console, process: {}, performance }, { timeout: JAVASCRIPT_TIME_LIMIT_MS });
  } catch (error) {
    ending = /Script execution timed out/.test(`${error}`) ? 'never ends' : UNCAUGHT;
  }
  return { output, ending };
}

function runReference(source: string, enableAsserts: boolean): Behaviour | undefined {
  return inTemporaryFolder((folder) => {
    writeFileSync(join(folder, 'main.dart'), source);
    const args = [
      'compile',
      'js',
      ...(enableAsserts ? ['--enable-asserts'] : []),
      '-o',
      'main.js',
      'main.dart',
    ];
    const { status, stdout, stderr } = spawnSync('dart', args, { cwd: folder, encoding: 'utf8' });
    if (`${stdout}${stderr}`.includes('The compiler crashed')) return undefined;
    if (status !== 0) return { output: [], ending: REFUSED };
    return runScript(`globalThis.self = globalThis; ${readFileSync(join(folder, 'main.js'), 'utf8')}`);
  });
}
