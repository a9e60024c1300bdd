import { resolve } from 'node:path';
import { types } from 'node:util';
import type { BuildFailure } from 'esbuild';
import type { Frontend } from '../../driver/frontends.ts';
import type { Pass } from '../../passes/framework/pass.ts';
import { isPass, mistakeInPass } from '../../passes/pipelines/user-passes.ts';
import { messageOf } from '../../support/fault.ts';
import { UsageError } from '../failure.ts';
import { readInput } from '../inputs.ts';
import { mapStacksWith, placeInFile } from './pass-stacks.ts';

/** What the files of `--load` export, each with its file. */
export interface Plugins {
  readonly passes: ReadonlyMap<Pass, string>;
  readonly frontends: ReadonlyMap<Frontend, string>;
}

/** The files get this very copy of the compiler as `reifold`. */
export async function loadPlugins({ load = [] }: { readonly load?: readonly string[] }): Promise<Plugins> {
  const plugins = { passes: new Map<Pass, string>(), frontends: new Map<Frontend, string>() };
  for (const path of new Map(load.map((each) => [resolve(each), each])).values()) {
    readInput(path);
    const exported = Object.values(await importFresh(path)).flat();
    const [passes, frontends] = [exported.filter(isPass), exported.filter(isFrontend)];
    if (passes.length + frontends.length === 0) {
      throw new UsageError(
        `'${path}' exports no pass and no frontend; write 'export default definePass({ ... })', or 'defineFrontend'`,
      );
    }
    const mistake = [...passes.map(mistakeInPass), ...frontends.map(mistakeInFrontend)].find(Boolean);
    if (mistake) throw new UsageError(`'${path}': ${mistake}`);
    for (const pass of passes) plugins.passes.set(pass, path);
    for (const frontend of frontends) plugins.frontends.set(frontend, path);
  }
  return plugins;
}

function mistakeInFrontend({ extensions, lower }: Frontend): string | undefined {
  const isExtension = (each: unknown): boolean => typeof each === 'string' && /^\.?[^\s./\\*]/.test(each);
  if (!Array.isArray(extensions) || extensions.length === 0 || !extensions.every(isExtension))
    return "a frontend's 'extensions' must be a list such as ['.twig']";
  if (typeof lower !== 'function') return "a frontend's 'lower' must be a function";
  return types.isAsyncFunction(lower) ? "'lower' is async, and nothing waits for a frontend" : undefined;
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
    const { importModule } = await import('../native-import.ts');
    return (await importModule<{ default: Record<string, unknown> }>(url)).default;
  } catch (error) {
    const message = messageOf(error).replace(/data:text\/javascript;base64,[\w+/=]*/g, () => path);
    throw new UsageError(`cannot load ${placeInFile(error, path)}: ${message}`);
  }
}

function isBuildFailure(error: unknown): error is BuildFailure {
  return error instanceof Error && 'errors' in error;
}

function isFrontend(value: unknown): value is Frontend {
  return typeof value === 'object' && value !== null && 'extensions' in value && 'lower' in value;
}
