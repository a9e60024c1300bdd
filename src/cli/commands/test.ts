import { Command } from 'commander';
import type { Pass } from '../../passes/framework/pass.ts';
import { PipelineError } from '../../passes/pipelines/syntax.ts';
import { passesIn } from '../../passes/pipelines/tools.ts';
import type { SourceFile } from '../../support/source.ts';
import { Compilation, loading, warnOfUnusedFiles, warnOfUnusedFrontends } from '../compiling/compilation.ts';
import { ExitStatus, reportFailure, UsageError, WriteError } from '../failure.ts';
import { readInputs } from '../folders.ts';
import { loadPlugins, type Plugins } from '../loader/plugins.ts';
import { updateInput } from '../outputs.ts';
import { outputColors, paintDiff } from '../terminal/colors.ts';

interface TestFlags {
  readonly load?: string[];
  readonly update?: boolean;
}

export function testCommand(): Command {
  return loading(new Command('test').description('check files against the IR or the output that they expect'))
    .argument(
      '<paths...>',
      "files with a '// passes:' line, and '// expect:' or '// output:' comments, or folders of them",
    )
    .option('--update', 'rewrite the expectations to what the passes give')
    .action(async (paths: string[], flags: TestFlags) => {
      const { looksLikeTest } = await import('../../lab/expectations.ts');
      const loaded = await loadPlugins(flags);
      const files = readInputs(paths, loaded, "file with a '// passes:' line", looksLikeTest).map(
        ({ file }) => file,
      );
      const used: Pass[] = [];
      let failed = 0;
      let status: number = ExitStatus.programError;
      for (const file of files) {
        const hasPassed = await runTest(file, loaded, used, flags).catch((error: unknown) => {
          if (error instanceof WriteError) status = ExitStatus.usage;
          reportFailure(
            error instanceof PipelineError ? new UsageError(`${file.path}: ${error.message}`) : error,
          );
          console.log(`${outputColors.red('FAIL')} ${file.path}`);
          return false;
        });
        if (!hasPassed) failed++;
      }
      if (failed === 0) warnOfUnusedFiles(loaded.passes, used);
      warnOfUnusedFrontends(
        loaded,
        files.map(({ path }) => path),
      );
      console.log(`${files.length - failed} passed, ${failed} failed`);
      if (failed > 0) process.exitCode = status;
    });
}

/** Adds the passes that the test runs to `used`. */
async function runTest(
  file: SourceFile,
  loaded: Plugins,
  used: Pass[],
  { update }: TestFlags,
): Promise<boolean> {
  const { checkExpectations, passesOf } = await import('../../lab/expectations.ts');
  const { diffText } = await import('../../lab/reports/changes.ts');
  const passes = passesOf(file);
  if (passes === undefined) throw new UsageError(`${file.path} has no '// passes:' line`);
  const compilation = new Compilation(file, { passes, verify: true }, loaded);
  used.push(...passesIn(compilation.pipeline));
  const { found, updated } = checkExpectations(file, compilation.optimize(compilation.load()));
  if (found.length === 0) {
    throw new UsageError(
      `${file.path} expects nothing; end it with '// expect:' or '// output:', and use --update`,
    );
  }
  const unmet = found.filter(({ expected, actual }) => expected !== actual);
  if (unmet.length === 0) return true;
  if (update) {
    updateInput(file.path, updated);
    console.log(`updated ${file.path}`);
    return true;
  }
  for (const { kind, expected, actual } of unmet) {
    console.log(
      `${outputColors.red('FAIL')} ${file.path}: the ${kind === 'expect' ? 'IR' : 'output'} differs (- expected, + actual)`,
    );
    console.log(`${paintDiff(diffText(expected, actual))}\n`);
  }
  return false;
}
