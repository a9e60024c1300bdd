import { Command } from 'commander';
import { type CompilationFlags, prepare, running } from '../../compiling/compilation.ts';

export interface ProfileFlags extends CompilationFlags {
  readonly leaveOneOut?: boolean;
  readonly interpret?: boolean;
  readonly json?: boolean;
}

export function profileCommand(): Command {
  return running(new Command('profile').description('count the instructions that a program executes'))
    .option('--leave-one-out', 'show what each pass of the pipeline is worth')
    .option('--against <pipeline>', 'compare with another pipeline')
    .option('--interpret', 'count in the interpreter, which is slower, not in the JavaScript')
    .option('--json', 'print the tables as JSON')
    .action(async (path: string, args: string[], flags: ProfileFlags) => {
      const { printProfile } = await import('./reports.ts');
      await printProfile(await prepare(path, { ...flags, omitUnreached: true }), args, flags);
    });
}
