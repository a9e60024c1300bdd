import { basename, extname, join } from 'node:path';
import { Command } from 'commander';
import type { SourceFile } from '../../support/source.ts';
import { type CompilationFlags, compiling, prepare } from '../compiling/compilation.ts';
import { UsageError } from '../failure.ts';
import { commandFor, describeFinding, quoted } from '../findings.ts';
import { readInput } from '../inputs.ts';
import { checkOutput, writeOutput } from '../outputs.ts';
import { withProgress } from '../terminal/progress.ts';

interface ReduceFlags extends CompilationFlags {
  readonly output?: string;
  readonly check?: string;
  readonly reference?: boolean;
}

export function reduceCommand(): Command {
  return compiling(new Command('reduce').description('shrink a file while a crash or a miscompilation holds'))
    .option('-o, --output <file>', 'where to write the result (default: NAME.reduced.dart or .rir)')
    .option(
      '--check <command>',
      'keep a smaller file if this exits with 0; its path replaces {}, or comes last',
    )
    .option('--reference', "compare with dart2js too; needs 'dart' on PATH")
    .action(async (path: string, flags: ReduceFlags) => {
      const file = readInput(path);
      const extension = extname(path);
      const output = flags.output ?? `${path.slice(0, path.length - extension.length)}.reduced${extension}`;
      // A reduction may take minutes, which a mistyped path must not waste.
      checkOutput(output);
      const text = await (flags.check === undefined
        ? byOracles(path, output, flags)
        : byCheck(file, flags.check));
      writeOutput(output, text);
      const [before, after] = [file.text, text].map((each) => each.trimEnd().split('\n').length);
      console.log(`Wrote ${output}: ${after} of ${before} lines are left.`);
    });
}

async function byOracles(path: string, output: string, flags: ReduceFlags): Promise<string> {
  const { examine, ORACLES } = await import('../../lab/fuzz/oracles.ts');
  const { reduceFinding } = await import('../../lab/reduce/index.ts');
  const { createHost } = await import('../fuzz-host.ts');
  const { usesSystem } = await import('../../lab/behaviour.ts');
  const { warnOfEmptySandbox } = await import('../sandbox.ts');
  const compilation = await prepare(path, flags);
  const host = createHost(flags, compilation.frontends);
  const found = examine(compilation.file, { pipeline: compilation.pipeline, oracles: ORACLES }, host);
  if (found?.kind === 'refusal') compilation.load();
  if (found?.kind !== 'crash' && usesSystem(compilation.load())) warnOfEmptySandbox(path);
  if (!found)
    throw new UsageError(`'${path}' shows no crash or miscompilation; say what to keep with --check`);
  const { text, finding } = withProgress((progress) =>
    reduceFinding(compilation.file, found, host, progress),
  );
  console.log(`${describeFinding(finding)}\nRepeat it with: ${commandFor(output, finding, flags)}`);
  return text;
}

async function byCheck(file: SourceFile, check: string): Promise<string> {
  const { spawnSync } = await import('node:child_process');
  const { reduceText } = await import('../../lab/reduce/index.ts');
  const { inTemporaryFolder } = await import('../fuzz-host.ts');
  return inTemporaryFolder((folder) => {
    const path = join(folder, basename(file.path));
    const command = (check.includes('{}') ? check : `${check} {}`).replaceAll('{}', () => quoted(path));
    const holds = (text: string, timeout?: number): boolean => {
      writeOutput(path, text);
      return spawnSync(command, { shell: true, stdio: 'ignore', timeout }).status === 0;
    };
    const start = performance.now();
    if (!holds(file.text))
      throw new UsageError(`the check must exit with 0 on '${file.path}' itself, and does not`);
    // A smaller program may never end.
    const timeout = Math.ceil(performance.now() - start) * 5 + 2000;
    return withProgress((progress) => reduceText(file, (text) => holds(text, timeout), progress));
  });
}
