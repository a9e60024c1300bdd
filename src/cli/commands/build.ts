import { Command } from 'commander';
import { emitJavaScript } from '../../backend/index.ts';
import { type CompilationFlags, compileFile, compiling } from '../compilation.ts';
import { writeOutput } from '../files.ts';

interface BuildFlags extends CompilationFlags {
  readonly output: string;
  readonly minify?: boolean;
}

export function buildCommand(): Command {
  return compiling(new Command('build').description('compile a program to one ES module'))
    .requiredOption('-o, --output <file>', 'where to write the module')
    .option('--minify', 'minify the module')
    .action(async (path: string, flags: BuildFlags) => {
      const { code } = emitJavaScript(compileFile(path, { ...flags, omitUnreached: true }));
      await writeOutput(flags.output, flags.minify ? await minify(code) : code, path);
    });
}

async function minify(code: string): Promise<string> {
  const { transform } = await import('esbuild');
  return (await transform(code, { minify: true, format: 'esm', target: 'node20', charset: 'utf8' })).code;
}
