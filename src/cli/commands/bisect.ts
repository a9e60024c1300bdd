import { Command } from 'commander';
import type { Culprit } from '../../lab/bisect.ts';
import { formatPlace, placeOf, userSpan } from '../../lab/places.ts';
import { type CompilationFlags, compiling, prepare } from '../compilation.ts';
import { ExitStatus } from '../failure.ts';
import { withProgress } from '../progress.ts';
import { outputColors, paintDiff } from '../terminal.ts';

/** A longer function is shown by its changed lines alone. */
const LONGEST_SHOWN_WHOLE = 40;

export function bisectCommand(): Command {
  return compiling(
    new Command('bisect').description("find the rewrite that changes a program's behaviour"),
  ).action(async (path: string, flags: CompilationFlags) => {
    const { bisect } = await import('../../lab/bisect.ts');
    const compilation = await prepare(path, { ...flags, omitUnreached: true });
    const { rewriteCount, difference, culprit } = withProgress((progress) =>
      bisect(() => compilation.loadProgram(), compilation.pipeline, progress),
    );
    if (difference === undefined) {
      console.log(`The behaviour is the same as at -O0, after ${rewriteCount} rewrites.`);
      return;
    }
    process.exitCode = ExitStatus.programError;
    if (culprit) await printCulprit(culprit, rewriteCount, difference);
    else
      console.log(
        `With every rewrite refused, ${difference}.\nA pass fails by itself, or changes the module without going through 'cx'.`,
      );
  });
}

async function printCulprit(
  { number, rewrite, before, after }: Culprit,
  count: number,
  difference: string,
): Promise<void> {
  const span = userSpan(rewrite.span) ?? rewrite.span;
  const place = span && placeOf(span);
  console.log(outputColors.bold(`Rewrite ${number} of ${count} changes the behaviour: ${difference}.\n`));
  console.log(`  pass:      ${rewrite.pass}`);
  console.log(`  function:  ${rewrite.function?.name ?? '(the whole module)'}`);
  if (place) console.log(`  source:    ${formatPlace(place)}: ${span.file.line(place.line).trim()}`);
  console.log(`  reason:    ${rewrite.reason}\n`);
  if (before.split('\n').length <= LONGEST_SHOWN_WHOLE)
    console.log(`// before\n${before}\n// after\n${after}`);
  const { diffText } = await import('../../lab/changes.ts');
  console.log(`// before (-) and after (+)\n${paintDiff(diffText(before, after))}`);
}
