import { Command } from 'commander';
import { checkFile } from '../../driver/load.ts';
import { Diagnostics } from '../../support/diagnostics.ts';
import { type DefineFlags, defining, surroundings } from '../compiling/surroundings.ts';
import { CompileErrors } from '../failure.ts';
import { readIfPresent, readInput } from '../files.ts';
import { printDiagnostics } from '../terminal/diagnostics.ts';

export function checkCommand(): Command {
  return defining(new Command('check'))
    .description('report errors, and write nothing')
    .argument('<files...>', '.dart or .rir files')
    .action((paths: string[], flags: DefineFlags) => {
      let errorCount = 0;
      for (const file of paths.map(readInput)) {
        const diagnostics = new Diagnostics();
        checkFile(file, { ...surroundings(flags), readFile: readIfPresent }, diagnostics);
        printDiagnostics(diagnostics);
        errorCount += diagnostics.errorCount;
      }
      if (errorCount > 0) throw new CompileErrors();
    });
}
