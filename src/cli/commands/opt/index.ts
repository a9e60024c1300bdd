import { Command } from 'commander';
import { type CompilationFlags, compiling, prepare } from '../../compiling/compilation.ts';
import { watchable } from '../../compiling/watch.ts';
import { writeOutput } from '../../outputs.ts';
import { warn } from '../../terminal/diagnostics.ts';
import { printIr } from './print-ir.ts';

export interface OptFlags extends CompilationFlags {
  readonly output?: string;
  readonly printAfter?: string;
  readonly diff?: boolean;
  readonly only?: string;
  readonly stats?: boolean;
  readonly timePasses?: boolean;
  readonly remarks?: boolean;
  readonly dot?: boolean;
  readonly json?: boolean;
}

export function optCommand(): Command {
  const command = compiling(new Command('opt').description('print the IR after the passes, or what they did'))
    .option('-o, --output <file>', 'write the IR to a file')
    .option('--function <name>', 'show this function alone, as in --function=Foo.make')
    .option('--dot', 'give control-flow graphs for Graphviz in place of the IR')
    .option('--print-after <passes>', "print the IR after each run of these passes, or of 'all'")
    .option('--diff', 'print what each pass changed')
    .option('--stats', 'count rewrites and instructions, pass by pass')
    .option('--time-passes', 'time each pass')
    .option('--remarks', 'tell at source lines what was done and what was missed')
    .option('--only <passes>', 'keep the reports to these passes')
    .option('--json', 'print the reports as JSON');
  return watchable(command, async (path, flags: OptFlags) => {
    const compilation = await prepare(path, { ...flags, compilesOnce: !flags.watch });
    const module = compilation.load();
    const hasReports =
      flags.printAfter ||
      flags.diff ||
      flags.stats ||
      flags.timePasses ||
      flags.remarks ||
      flags.json ||
      flags.only;
    if (hasReports) (await import('./reports.ts')).optimizeWithReports(compilation, module, flags);
    else compilation.optimize(module);
    if (flags.function !== undefined && flags.output?.endsWith('.rir')) {
      const message = `${flags.output} gets one function, not a module, so it cannot be read back`;
      warn('partial-ir', message);
    }
    if (flags.output !== undefined) writeOutput(flags.output, printIr(module, flags));
    else if (!hasReports) process.stdout.write(printIr(module, flags));
  });
}
