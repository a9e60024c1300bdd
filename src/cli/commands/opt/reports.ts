import type { Module } from '../../../ir/module.ts';
import { combine } from '../../../lab/observers.ts';
import { formatPlace } from '../../../lab/places.ts';
import { type Change, watchChanges } from '../../../lab/reports/changes.ts';
import {
  countStatistics,
  type PassStatistics,
  type PassTime,
  timePasses,
} from '../../../lab/reports/measure.ts';
import { RemarkCollector, type SourceRemark } from '../../../lab/reports/remarks.ts';
import type { PipelineObserver } from '../../../passes/framework/manager.ts';
import { findPass, namesIn } from '../../../passes/pipelines/syntax.ts';
import { passesIn } from '../../../passes/pipelines/tools.ts';
import type { Compilation } from '../../compiling/compilation.ts';
import { UsageError } from '../../failure.ts';
import { outputColors, paintDiff } from '../../terminal/colors.ts';
import { printJson, printTable } from '../../terminal/table.ts';
import type { OptFlags } from './index.ts';
import { printIr } from './print-ir.ts';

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
  if (flags.only && !(flags.diff || flags.stats || flags.timePasses || flags.remarks)) {
    throw new UsageError('--only goes with --diff, --remarks, --stats or --time-passes');
  }
  const chosen = flags.only ? passesNamed('--only', flags.only, compilation) : undefined;
  const isChosen = ({ pass }: { readonly pass: string }): boolean => chosen?.includes(pass) ?? true;
  const printed: Printed[] = [];
  const changes: Change[] = [];
  const stats: PassStatistics[] = [];
  const times: PassTime[] = [];
  const collector = new RemarkCollector();
  const observers = [
    flags.timePasses && timePasses(times),
    flags.stats && countStatistics(module, only, stats),
    flags.remarks && collector,
    flags.diff &&
      watchChanges(module, only, (change) => {
        if (!isChosen(change)) return;
        changes.push(change);
        if (!json) printChange(change);
      }),
    flags.printAfter &&
      printAfter(compilation, module, flags, (each) => (json ? printed.push(each) : printListing(each))),
  ];
  compilation.optimize(module, combine(observers.flatMap((observer) => observer || [])));
  const remarks = collector.remarks(module, compilation.file.path, only).filter(isChosen);
  const [shownStats, shownTimes] = [stats.filter(isChosen), times.filter(isChosen)];

  if (json) {
    printJson({
      printed: flags.printAfter && printed,
      changes: flags.diff && changes,
      remarks: flags.remarks && remarks,
      stats: flags.stats && shownStats,
      times: flags.timePasses && shownTimes,
    });
    return;
  }
  if (flags.diff && changes.length === 0) console.error('Nothing changed.');
  remarks.forEach(printRemark);
  printTable(shownStats);
  if (stats.length > 0 && times.length > 0) console.log();
  printTable(shownTimes);
}

function printAfter(
  compilation: Compilation,
  module: Module,
  flags: OptFlags,
  report: (printed: Printed) => void,
): PipelineObserver {
  const wanted = passesNamed('--print-after', flags.printAfter ?? '', compilation);
  return {
    afterPass(pass) {
      if (wanted.includes(pass.name)) report({ pass: pass.name, ir: printIr(module, flags) });
    },
  };
}

function passesNamed(flag: string, list: string, { pipeline, passes }: Compilation): string[] {
  const running = passesIn(pipeline).map(({ name }) => name);
  return namesIn(list).flatMap((name) => {
    if (name === 'all') return running;
    if (running.includes(findPass(name, passes).name)) return name;
    throw new UsageError(`${flag}: the pass '${name}' is not in the pipeline`);
  });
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
  const place =
    remark.line > 0
      ? formatPlace(remark)
      : `${remark.file}${remark.function ? `, in ${remark.function}` : ''}`;
  console.log(
    `${place}: ${paint(`${remark.kind}:`)} ${remark.message} ${outputColors.dim(`[${remark.pass}]`)}`,
  );
}
