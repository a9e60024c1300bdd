import { realpathSync } from 'node:fs';
import { register } from 'node:module';
import { relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { types } from 'node:util';
import type { BuildFailure, Message } from 'esbuild';
import type { Pass } from '../../passes/framework/pass.ts';
import { isReservedName } from '../../passes/pipelines/syntax.ts';
import { messageOf } from '../../support/fault.ts';
import { importModule } from '../bundle/native-import.ts';
import { UsageError } from '../failure.ts';
import { noteInput, readInput } from '../files.ts';

/** Node's loader hooks belong to the process, so this does too. */
let loads = 0;

/** The passes that some files export, each with its file. They get this very copy of the compiler as `reifold`. */
export async function loadPasses(
  paths: readonly string[],
  onRead?: (path: string) => void,
): Promise<Map<Pass, string>> {
  if (loads++ === 0) {
    (await importModule<typeof import('tsx/esm/api')>('tsx/esm/api')).register();
    register(new URL('pass-hooks.js', import.meta.url));
  }
  const loaded = new Map<Pass, string>();
  for (const path of paths) {
    readInput(path);
    for (const file of (await survey(path)).files) {
      noteInput(file);
      onRead?.(file);
    }
    const passes = [...new Set(Object.values(await importFresh(path)).flat())].filter(isPass);
    if (passes.length === 0)
      throw new UsageError(`'${path}' exports no pass; write 'export default definePass({ ... })'`);
    for (const pass of passes) {
      if (!/^[^\s(),=]+$/.test(pass.name) || isReservedName(pass.name)) {
        throw new UsageError(`'${path}': --passes could not name a pass called '${pass.name}'`);
      }
      if (isAsync(pass)) {
        throw new UsageError(`'${path}': the pass '${pass.name}' is async, and nothing waits for a pass`);
      }
      loaded.set(pass, path);
    }
  }
  return loaded;
}

async function importFresh(path: string): Promise<Record<string, unknown>> {
  try {
    return await importModule(`${pathToFileURL(realpathSync(path))}?load=${loads}`);
  } catch (error) {
    const { mistake } = await survey(path);
    const at = mistake?.location;
    const place = at ? `${at.file}:${at.line}:${at.column + 1}` : placeInFile(error, path);
    throw new UsageError(`cannot load ${place}: ${mistake?.text ?? messageOf(error)}`);
  }
}

/** What Node does not tell: the files that a pass imports, and where a mistake of syntax lies. */
async function survey(path: string): Promise<{ files: string[]; mistake?: Message | undefined }> {
  const { build } = await import('esbuild');
  return build({
    entryPoints: [resolve(path)],
    bundle: true,
    external: ['reifold'],
    packages: 'external',
    platform: 'node',
    format: 'esm',
    metafile: true,
    write: false,
    logLevel: 'silent',
  }).then(
    ({ metafile }) => ({ files: Object.keys(metafile.inputs) }),
    ({ errors }: BuildFailure) => ({
      files: errors.flatMap(({ location }) => location?.file ?? []),
      mistake: errors[0],
    }),
  );
}

function isPass(value: unknown): value is Pass {
  if (typeof value !== 'object' || value === null || !('name' in value) || typeof value.name !== 'string')
    return false;
  return 'run' in value || 'runOnModule' in value;
}

function isAsync(pass: Pass): boolean {
  return types.isAsyncFunction('run' in pass ? pass.run : pass.runOnModule);
}

/** `path:line:column` of the innermost frame of an error that lies in that file, or just the path. */
export function placeInFile(error: unknown, path: string): string {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  for (const [, file = '', place] of stack.matchAll(
    /^\s+at (?:.*? \()?(.+?)(?:\?load=\d+)?(:\d+:\d+)\)?$/gm,
  )) {
    const framePath = file.startsWith('file:') ? fileURLToPath(file) : file;
    if (relative(framePath, realpathSync(path)) === '') return `${path}${place}`;
  }
  return path;
}
