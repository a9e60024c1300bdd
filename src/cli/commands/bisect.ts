import { Command } from 'commander';
import type { Culprit } from '../../lab/bisect.ts';
import { formatPlace, placeOf } from '../../lab/places.ts';
import { userSpan } from '../../support/source.ts';
import { type Compilation, type CompilationFlags, prepare, running } from '../compiling/compilation.ts';
import { ExitStatus, UsageError } from '../failure.ts';
import { outputColors, paintDiff } from '../terminal/colors.ts';
import { withProgress } from '../terminal/progress.ts';

/** A longer function is shown by its changed lines alone. */
const LONGEST_SHOWN_WHOLE = 40;

export function bisectCommand(): Command {
  return running(
    new Command('bisect').description("find the rewrite that changes a program's behaviour"),
  ).action(async (path: string, args: string[], flags: CompilationFlags) => {
    const { bisect } = await import('../../lab/bisect.ts');
    const compilation = await prepare(path, { ...flags, omitUnreached: true });
    const { sandboxInputsFor } = await import('../sandbox.ts');
    const module = compilation.loadProgram();
    const program = { module, arguments: args, sandboxInputs: sandboxInputsFor(path, module) };
    const { rewriteCount, culprit, refusal } = withProgress((progress) => {
      try {
        return bisect(program, compilation.pipeline, progress);
      } catch (error) {
        throw compilation.blame(error);
      }
    });
    if (refusal) throw new UsageError(refusal);
    if (!culprit) return console.log(`The behaviour is the same as at -O0, after ${rewriteCount} rewrites.`);
    process.exitCode = ExitStatus.programError;
    await printCulprit(compilation, culprit, rewriteCount);
  });
}

async function printCulprit(
  compilation: Compilation,
  { pass, rewrite, difference }: Culprit,
  count: number,
): Promise<void> {
  const subject = rewrite ? `Rewrite ${rewrite.number} of ${count}` : "A change made without 'cx'";
  const inPass = compilation.placeInPass(pass, rewrite?.origin);
  console.log(outputColors.bold(`${subject} changes the behaviour: ${difference}.\n`));
  console.log(`  pass:      ${pass.name}${inPass ? ` (${inPass})` : ''}`);
  if (!rewrite) return;

  const span = userSpan(rewrite.span) ?? rewrite.span;
  const place = span && placeOf(span);
  console.log(`  function:  ${rewrite.function?.name ?? '(the whole module)'}`);
  if (place) console.log(`  source:    ${formatPlace(place)}: ${span.file.line(place.line).trim()}`);
  console.log(`  reason:    ${rewrite.reason}\n`);
  const { before, after } = rewrite;
  if (before.split('\n').length <= LONGEST_SHOWN_WHOLE)
    console.log(`// before\n${before}\n// after\n${after}`);
  const { diffText } = await import('../../lab/reports/changes.ts');
  console.log(`// before (-) and after (+)\n${paintDiff(diffText(before, after))}`);
}
