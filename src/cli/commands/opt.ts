import { Command } from 'commander';
import { printFunction, printModule } from '../../ir/text/index.ts';
import { type CompilationFlags, compileFile, compiling } from '../compilation.ts';
import { writeOutput } from '../files.ts';

interface OptFlags extends CompilationFlags {
  readonly output?: string;
}

export function optCommand(): Command {
  return compiling(new Command('opt').description('print the IR after the passes'))
    .option('-o, --output <file>', 'write the IR to a file')
    .option('--function <name>', 'print this function alone, as in --function=Foo.make')
    .action(async (path: string, flags: OptFlags) => {
      const module = compileFile(path, flags);
      const fn = flags.function === undefined ? undefined : module.functions.get(flags.function);
      const text = `${(fn ? printFunction(module, fn) : printModule(module)).trimEnd()}\n`;
      if (flags.output === undefined) process.stdout.write(text);
      else await writeOutput(flags.output, text, path);
    });
}
