import { Command } from 'commander';
import { checkFile } from '../../driver/load.ts';
import { Diagnostics } from '../../support/diagnostics.ts';
import { type DefineFlags, defining, surroundings } from '../compiling/surroundings.ts';
import { ExitStatus, reportFailure } from '../failure.ts';
import { readIfPresent, readInput } from '../inputs.ts';
import { printDiagnostics } from '../terminal/diagnostics.ts';

export function checkCommand(): Command {
  return defining(new Command('check'))
    .description('report errors, and write nothing')
    .argument('<files...>', '.dart or .rir files')
    .action((paths: string[], flags: DefineFlags) => {
      process.exitCode = Math.max(...paths.map((path) => check(path, flags)));
    });
}

/** Gives the exit status. A file that cannot be read does not hide the errors of the others. */
function check(path: string, flags: DefineFlags): number {
  try {
    const diagnostics = new Diagnostics();
    checkFile(readInput(path), { ...surroundings(flags), readFile: readIfPresent }, diagnostics);
    printDiagnostics(diagnostics);
    return diagnostics.errorCount > 0 ? ExitStatus.programError : ExitStatus.ok;
  } catch (error) {
    return reportFailure(error);
  }
}
