import { Command } from 'commander';
import {
  Compilation,
  type CompilationFlags,
  loading,
  warnOfUnusedFrontends,
} from '../compiling/compilation.ts';
import { defining } from '../compiling/surroundings.ts';
import { ExitStatus, reportFailure } from '../failure.ts';
import { warnOfIdle } from '../idle-flags.ts';
import { readInput } from '../inputs.ts';
import { loadPlugins, type Plugins } from '../loader/plugins.ts';
import { prepareStages } from '../terminal/stages.ts';

export function checkCommand(): Command {
  return defining(loading(new Command('check')))
    .description('report errors, and write nothing')
    .argument('<files...>', ".dart or .rir files, or ones in a loaded frontend's language")
    .action(async (paths: string[], flags: CompilationFlags) => {
      const loaded = await loadPlugins(flags);
      warnOfUnusedFrontends(loaded, paths);
      for (const path of new Set(loaded.passes.values())) {
        if (![...loaded.frontends.values()].includes(path))
          warnOfIdle(`'--load ${path}'`, "because it has no frontend, and 'check' runs no passes");
      }
      await prepareStages();
      process.exitCode = Math.max(...paths.map((path) => check(path, flags, loaded)));
    });
}

/** Gives the exit status. A file that cannot be read does not hide the errors of the others. */
function check(path: string, flags: CompilationFlags, loaded: Plugins): number {
  try {
    new Compilation(readInput(path), { ...flags, passes: '' }, loaded).check();
    return ExitStatus.ok;
  } catch (error) {
    return reportFailure(error);
  }
}
