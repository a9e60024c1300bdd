import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, relative, sep } from 'node:path';
import { Command } from 'commander';
import { asUrl } from '../../backend/source-map.ts';
import { DECLARATIONS_MARK } from '../../boundary/index.ts';
import { type Emitted, type MapPaths, minificationOf, writeJavaScript } from '../../driver/output.ts';
import type { Module } from '../../ir/module.ts';
import { type CompilationFlags, compiling, prepare } from '../compiling/compilation.ts';
import { watchable } from '../compiling/watch.ts';
import { UsageError } from '../failure.ts';
import { mayReplace, type Output, plainFileAt, writeOutputs } from '../outputs.ts';
import { warn } from '../terminal/diagnostics.ts';

interface BuildFlags extends CompilationFlags {
  readonly output: string;
  readonly minify?: boolean;
  readonly sourceMap?: boolean;
}

type Writer = (paths: MapPaths) => Promise<Emitted>;

export function buildCommand(): Command {
  const command = compiling(
    new Command('build').description('compile a program or a library to one ES module'),
  )
    .requiredOption('-o, --output <file>', 'where to write the module')
    .option('--minify', 'minify the module')
    .option('--source-map', "write a source map beside it, with '.map' added to its name");
  return watchable(command, async (path, flags: BuildFlags) => {
    const compilation = await prepare(path, {
      ...flags,
      omitUnreached: true,
      adaptsRoots: true,
      compilesOnce: !flags.watch,
    });
    const module = compilation.optimize(compilation.load());
    const write: Writer = (paths) =>
      compilation.stages.during('writing JavaScript', () => javaScriptOf(module, flags, paths));
    const files: Output[] = flags.sourceMap
      ? await filesWithMap(write, flags)
      : [[flags.output, (await write({})).code]];
    writeOutputs([...files, ...declarationFile(module, flags.output)]);
  });
}

/** Where TypeScript looks for it: `api.d.mts` beside `api.mjs`, and `api.d.ts` beside `api.js`. */
function declarationFile({ declarations }: Module, output: string): Output[] {
  if (!declarations || !/\.m?js$/.test(output) || plainFileAt(output) === undefined) return [];
  const path = output.replace(/\.(m?)js$/, '.d.$1ts');
  if (mayReplace(path, DECLARATIONS_MARK)) return [[path, declarations]];
  warn(
    'declarations-kept',
    `'${path}' was not written by Reifold, so it stays as it is`,
    'remove it to have it written',
  );
  return [];
}

async function javaScriptOf(module: Module, flags: BuildFlags, paths: MapPaths): Promise<Emitted> {
  if (!flags.minify) return writeJavaScript(module, flags, paths);
  const { request, finish } = minificationOf(module, flags, paths);
  const { build } = await import('esbuild');
  return finish((await build(request)).outputFiles);
}

async function filesWithMap(write: Writer, flags: BuildFlags): Promise<Output[]> {
  // The map goes beside the file that a link leads to, where Node looks for it.
  const output = plainFileAt(flags.output);
  if (output === undefined)
    throw new UsageError(`cannot write a source map beside '${flags.output}': it is not a plain file`);
  const folder = realPath(dirname(output));
  const { code, sourceMap } = await write({
    pathFromMap: (path) => relative(folder, realPath(path)).replaceAll(sep, '/'),
  });
  const file = basename(output);
  return [
    [output, `${code}//# sourceMappingURL=${asUrl(file)}.map\n`],
    [`${output}.map`, JSON.stringify({ ...sourceMap, file })],
  ];
}

/** Node follows links before it reads a map, so a `..` must start from where they lead. */
function realPath(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}
