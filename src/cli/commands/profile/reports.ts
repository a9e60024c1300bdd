import { copyModule } from '../../../ir/copy-module.ts';
import { differenceBetween, type Observed, observe, stepLimitAfter } from '../../../lab/behaviour.ts';
import { type Cost, profileOf } from '../../../lab/reports/profile.ts';
import { countWholeRun } from '../../../lab/running/counting.ts';
import type { Pipeline } from '../../../passes/framework/manager.ts';
import { parsePipeline } from '../../../passes/pipelines/syntax.ts';
import { passesIn, withoutPasses } from '../../../passes/pipelines/tools.ts';
import type { Compilation } from '../../compiling/compilation.ts';
import { warnOfIdle } from '../../idle-flags.ts';
import { sandboxInputsFor } from '../../sandbox.ts';
import { warn } from '../../terminal/diagnostics.ts';
import { withAsyncProgress } from '../../terminal/progress.ts';
import { printJson, printTable } from '../../terminal/table.ts';
import type { ProfileFlags } from './index.ts';

const MOST_FUNCTIONS_SHOWN = 20;
/** Another pipeline may be far slower and still right. */
const MOST_SLOWDOWN = 50;

interface Comparison extends Cost {
  readonly pipeline: string;
  /** In instructions, against the first row: -0.25 is a quarter fewer. */
  readonly change: number;
}

export async function printProfile(
  compilation: Compilation,
  args: readonly string[],
  flags: ProfileFlags,
): Promise<void> {
  const listed = (flags.passes ?? `O${flags.O}`) || 'O0';
  const own = flags.skip ? `${listed} without ${flags.skip}` : listed;
  const rivals = new Map<string, Pipeline>();
  if (flags.against !== undefined)
    rivals.set(flags.against || 'O0', parsePipeline(flags.against, compilation.passes));
  const pipelines = [...rivals, [own, compilation.pipeline] as const];
  for (const pass of flags.leaveOneOut ? passesIn(compilation.pipeline) : []) {
    pipelines.push([`without ${pass.name}`, withoutPasses(compilation.pipeline, [pass])]);
  }

  if (flags.leaveOneOut && passesIn(compilation.pipeline).length === 0)
    warnOfIdle('--leave-one-out', 'because the pipeline has no passes');

  const original = compilation.loadProgram();
  const sandboxInputs = sandboxInputsFor(compilation.file.path, original);
  const runs = await withAsyncProgress(async (progress) => {
    const done = [];
    let first: Observed | undefined;
    for (const [index, [name, pipeline]] of pipelines.entries()) {
      progress(`running ${index + 1} of ${pipelines.length}: ${name}`);
      const module = compilation.optimize(copyModule(original), undefined, pipeline);
      const run = await (flags.interpret ? observe : countWholeRun)(module, {
        arguments: args,
        sandboxInputs,
        maxSteps: first && stepLimitAfter(first) * MOST_SLOWDOWN,
      });
      first ??= run;
      done.push({
        name,
        difference: differenceBetween(first, run),
        ending: run.ending,
        profile: profileOf(run.counts),
      });
    }
    return done;
  });
  for (const { name, difference, ending } of runs) {
    if (difference)
      warn(
        'profile',
        `under '${name}' the behaviour differs: ${difference}; 'reifold bisect' finds the cause`,
      );
    else if (ending !== 'ends normally') warn('profile', `under '${name}' the program ${ending}`);
  }

  const [first] = runs;
  if (!first) return;
  if (runs.length > 1) {
    const base = first.profile.total.instructions;
    const rows = runs.map(
      ({ name, profile: { total } }): Comparison => ({
        pipeline: name,
        ...total,
        change: total.instructions / base - 1,
      }),
    );
    if (flags.json) printJson(rows);
    else printTable(rows.map((row) => ({ ...row, change: asPercentage(row.change) })));
  } else if (flags.json) printJson(first.profile);
  else {
    const { total, byKind, byFunction } = first.profile;
    printTable([{ function: '(all)', ...total }, ...byFunction.slice(0, MOST_FUNCTIONS_SHOWN)]);
    const hidden = byFunction.length - MOST_FUNCTIONS_SHOWN;
    console.log(hidden > 0 ? `... and ${hidden} more functions, which --json lists\n` : '');
    printTable(byKind);
  }
}

function asPercentage(fraction: number): string {
  return fraction.toLocaleString('en-US', {
    style: 'percent',
    signDisplay: 'exceptZero',
    minimumFractionDigits: 1,
  });
}
