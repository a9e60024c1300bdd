import { resolve } from 'node:path';
import { types } from 'node:util';
import type { BuildFailure } from 'esbuild';
import type { Pass } from '../../passes/framework/pass.ts';
import { isReservedName } from '../../passes/pipelines/syntax.ts';
import { messageOf } from '../../support/fault.ts';
import { UsageError } from '../failure.ts';
import { readInput } from '../inputs.ts';
import { importModule } from '../native-import.ts';
import { mapStacksWith, placeInFile } from './pass-stacks.ts';

/** The passes that some files export, each with its file. They get this very copy of the compiler as `reifold`. */
export async function loadPasses(paths: readonly string[]): Promise<Map<Pass, string>> {
  const loaded = new Map<Pass, string>();
  for (const path of new Map(paths.map((each) => [resolve(each), each])).values()) {
    readInput(path);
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
  const { bundlePass } = await import('./bundle-pass.ts');
  const bundle = await bundlePass(path).catch((error: unknown) => {
    const mistake = isBuildFailure(error) ? error.errors[0] : undefined;
    if (!mistake) throw error;
    const at = mistake.location;
    const column = at && Buffer.from(at.lineText).toString('utf8', 0, at.column).length + 1;
    const place = at ? `${at.file}:${at.line}:${column}` : path;
    throw new UsageError(`cannot load ${place}: ${mistake.text.replace('"provided:', '"')}`);
  });
  // The new name also makes a new module, even of the same text.
  const code = `${bundle.code}//# sourceURL=${mapStacksWith(bundle.map)}\n`;
  try {
    const url = `data:text/javascript;base64,${Buffer.from(code).toString('base64')}`;
    return (await importModule<{ default: Record<string, unknown> }>(url)).default;
  } catch (error) {
    const message = messageOf(error).replace(/data:text\/javascript;base64,[\w+/=]*/g, () => path);
    throw new UsageError(`cannot load ${placeInFile(error, path)}: ${message}`);
  }
}

function isBuildFailure(error: unknown): error is BuildFailure {
  return error instanceof Error && 'errors' in error;
}

function isPass(value: unknown): value is Pass {
  if (typeof value !== 'object' || value === null || !('name' in value) || typeof value.name !== 'string')
    return false;
  return 'run' in value || 'runOnModule' in value;
}

function isAsync(pass: Pass): boolean {
  return types.isAsyncFunction('run' in pass ? pass.run : pass.runOnModule);
}
