import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, relative, sep } from 'node:path';
import { Command } from 'commander';
import { emitJavaScript, emitLocated } from '../../../backend/index.ts';
import { asUrl, sourceMapOf } from '../../../backend/source-map.ts';
import type { Module } from '../../../ir/module.ts';
import { type CompilationFlags, compiling, prepare } from '../../compiling/compilation.ts';
import { watchable } from '../../compiling/watch.ts';
import { UsageError } from '../../failure.ts';
import { writeOutput } from '../../files.ts';
import { minify, minifyWithMap } from './minify.ts';

interface BuildFlags extends CompilationFlags {
  readonly output: string;
  readonly minify?: boolean;
  readonly sourceMap?: boolean;
}

export function buildCommand(): Command {
  const command = compiling(new Command('build').description('compile a program to one ES module'))
    .requiredOption('-o, --output <file>', 'where to write the module')
    .option('--minify', 'minify the module')
    .option('--source-map', "write a source map beside it, with '.map' added to its name");
  return watchable(command, async (path, flags: BuildFlags) => {
    const compilation = await prepare(path, { ...flags, omitUnreached: true, compilesOnce: !flags.watch });
    const module = compilation.optimize(compilation.load());
    if (flags.sourceMap) return writeWithMap(module, flags);
    const { code } = emitJavaScript(module, { shortMemberNames: flags.minify });
    await writeOutput(flags.output, flags.minify ? await minify(code) : code);
  });
}

async function writeWithMap(module: Module, flags: BuildFlags): Promise<void> {
  const exists = existsSync(flags.output);
  if (exists && !statSync(flags.output).isFile())
    throw new UsageError(`cannot write a source map beside '${flags.output}': it is not a plain file`);
  // The map goes beside the file that a link leads to, where Node looks for it.
  const output =
    exists && lstatSync(flags.output).isSymbolicLink() ? realpathSync(flags.output) : flags.output;
  const located = emitLocated(module, { shortMemberNames: flags.minify });
  const folder = realPath(dirname(output));
  const plainMap = sourceMapOf(located, {
    pathFromMap: (path) => relative(folder, realPath(path)).replaceAll(sep, '/'),
    ownName: flags.minify ? 'reifold:unminified.mjs' : undefined,
  });
  const { code, map } = flags.minify
    ? await minifyWithMap(located.code, plainMap)
    : { code: located.code, map: plainMap };
  const file = basename(output);
  await writeOutput(output, `${code}//# sourceMappingURL=${asUrl(file)}.map\n`, () =>
    writeOutput(`${output}.map`, JSON.stringify({ ...map, file })),
  );
}

/** Node follows links before it reads a map, so a `..` must start from where they lead. */
function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}
