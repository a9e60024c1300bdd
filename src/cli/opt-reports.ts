import type { Module } from '../ir/module.ts';
import { type Change, watchChanges } from '../lab/changes.ts';
import { countStatistics, type PassStatistics, type PassTime, timePasses } from '../lab/measure.ts';
import { combine } from '../lab/observers.ts';
import { formatPlace } from '../lab/places.ts';
import { RemarkCollector, type SourceRemark } from '../lab/remarks.ts';
import type { PipelineObserver } from '../passes/manager.ts';
import { findPass } from '../passes/pipeline-syntax.ts';
import { passesIn } from '../passes/pipeline-tools.ts';
import type { OptFlags } from './commands/opt.ts';
import type { Compilation } from './compilation.ts';
import { UsageError } from './failure.ts';
import { printIr } from './print-ir.ts';
import { printJson, printTable } from './table.ts';
import { outputColors, paintDiff } from './terminal.ts';

interface Printed {
  readonly pass: string;
  readonly ir: string;
}

/** Runs the passes, and prints the reports that the flags ask for. */
export function optimizeWithReports(compilation: Compilation, module: Module, flags: OptFlags): void {
  const { json, function: only } = flags;
  if (json && !(flags.printAfter || flags.diff || flags.stats || flags.timePasses || flags.remarks)) {
    throw new UsageError('--json goes with --stats, --time-passes, --remarks, --diff or --print-after');
  }
  const printed: Printed[] = [];
  const changes: Change[] = [];
  const stats: PassStatistics[] = [];
  const times: PassTime[] = [];
  const collector = new RemarkCollector();
  const observers = [
    flags.timePasses && timePasses(times),
    flags.stats && countStatistics(module, only, stats),
    flags.remarks && collector,
    flags.diff && watchChanges(module, only, (change) => (json ? changes.push(change) : printChange(change))),
    flags.printAfter &&
      printAfter(compilation, module, flags, (each) => (json ? printed.push(each) : printListing(each))),
  ];
  compilation.optimize(module, combine(observers.flatMap((observer) => observer || [])));
  const remarks = collector.remarks(module, only);

  if (json) {
    printJson({
      printed: flags.printAfter && printed,
      changes: flags.diff && changes,
      remarks: flags.remarks && remarks,
      stats: flags.stats && stats,
      times: flags.timePasses && times,
    });
    return;
  }
  remarks.forEach(printRemark);
  printTable(stats);
  if (stats.length > 0 && times.length > 0) console.log();
  printTable(times);
}

function printAfter(
  compilation: Compilation,
  module: Module,
  flags: OptFlags,
  report: (printed: Printed) => void,
): PipelineObserver {
  const running = passesIn(compilation.pipeline);
  const wanted = (flags.printAfter?.match(/[^\s,]+/g) ?? []).flatMap((name) => {
    if (name === 'all') return running;
    const pass = findPass(name, compilation.passes);
    if (!running.includes(pass))
      throw new UsageError(`--print-after: the pass '${name}' is not in the pipeline`);
    return pass;
  });
  return {
    afterPass(pass) {
      if (wanted.includes(pass)) report({ pass: pass.name, ir: printIr(module, flags) });
    },
  };
}

function printListing({ pass, ir }: Printed): void {
  console.log(`${outputColors.bold(`// after ${pass}`)}\n${ir}`);
}

function printChange({ pass, function: name, diff }: Change): void {
  console.log(outputColors.bold(`// ${pass} ${diff === undefined ? 'removed' : 'changed'} ${name}`));
  if (diff !== undefined) console.log(`${paintDiff(diff)}\n`);
}

function printRemark(remark: SourceRemark): void {
  const paint = remark.kind === 'done' ? outputColors.green : outputColors.yellow;
  console.log(
    `${formatPlace(remark)}: ${paint(`${remark.kind}:`)} ${remark.message} ${outputColors.dim(`[${remark.pass}]`)}`,
  );
}
