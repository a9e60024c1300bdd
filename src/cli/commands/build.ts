import { Command } from 'commander';
import { emitJavaScript } from '../../backend/index.ts';
import { type CompilationFlags, compiling, prepare } from '../compilation.ts';
import { writeOutput } from '../files.ts';
import { watchable } from '../watch.ts';

interface BuildFlags extends CompilationFlags {
  readonly output: string;
  readonly minify?: boolean;
}

export function buildCommand(): Command {
  const command = compiling(new Command('build').description('compile a program to one ES module'))
    .requiredOption('-o, --output <file>', 'where to write the module')
    .option('--minify', 'minify the module');
  return watchable(command, async (path, flags: BuildFlags) => {
    const compilation = await prepare(path, { ...flags, omitUnreached: true, compilesOnce: !flags.watch });
    const { code } = emitJavaScript(compilation.optimize(compilation.load()), {
      shortMemberNames: flags.minify,
    });
    await writeOutput(flags.output, flags.minify ? await minify(code) : code);
  });
}

async function minify(code: string): Promise<string> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    stdin: { contents: code },
    bundle: true,
    minify: true,
    mangleProps: /^\$(type|flags|name|firstThrow)$/,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    charset: 'utf8',
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}
