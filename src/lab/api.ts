/** What the commands of the laboratory compute, as data. */
import {
  asFailure,
  lowerProgram,
  lowerSource,
  type PassOptions,
  pipelineOf,
  type SourceOptions,
  transform,
} from '../driver/api.ts';
import { verifies } from '../driver/build-module.ts';
import { attempt, attemptAsync, Failure, type Result } from '../driver/result.ts';
import type { Module } from '../ir/module.ts';
import type { Diagnostics } from '../support/diagnostics.ts';
import { SourceFile, userSpan } from '../support/source.ts';
import { bisect as findCulprit } from './bisect.ts';
import { type Comparison, comparePipelines } from './corpus/compare.ts';
import { type CorpusOptions, localWorker, type Program } from './corpus/tasks.ts';
import { type SearchOptions, type Tuning, tunePipeline } from './corpus/tune.ts';
import { emptyExplorerPage } from './empty-page.ts';
import { checkExpectations, type Expectation, passesOf } from './expectations.ts';
import { explore as record } from './explorer/explore.ts';
import { renderPage } from './explorer/html.ts';
import { combine } from './observers.ts';
import { type Place, placeOf } from './places.ts';
import { type Change, watchChanges } from './reports/changes.ts';
import { countStatistics, type PassStatistics, type PassTime, timePasses } from './reports/measure.ts';
import { type Profile, profileOf } from './reports/profile.ts';
import { RemarkCollector, type SourceRemark } from './reports/remarks.ts';
import { explainCosts, isAbout, type KeptCost } from './reports/why.ts';
import { type CountOptions, countWholeRun } from './running/counting.ts';

export interface PipelineOptions extends SourceOptions, Pick<PassOptions, 'passes' | 'skip'> {
  /** As `--passes` takes it. `O2` if absent. */
  readonly pipeline?: string;
}

export interface ReportOptions extends PipelineOptions {
  /** Keeps this function though `main` may not reach it, and keeps the reports to it. */
  readonly function?: string;
  /** Gives the `changes` too, which takes longer. */
  readonly diff?: boolean;
}

export interface PassReports {
  readonly module: Module;
  readonly remarks: readonly SourceRemark[];
  readonly stats: readonly PassStatistics[];
  readonly times: readonly PassTime[];
  /** Empty unless `diff` is set. */
  readonly changes: readonly Change[];
}

export interface WrongChange {
  readonly pass: string;
  /** What it does to the program, in words. */
  readonly difference: string;
  /** Absent if the pass changed the module outside any rewrite. */
  readonly rewrite?: {
    /** Among all the rewrites of the pipeline, from 1. */
    readonly number: number;
    readonly function: string | undefined;
    readonly place: Place | undefined;
    readonly reason: string;
    /** The IR of the function, or of the module. */
    readonly before: string;
    readonly after: string;
  };
}

export interface CompareOptions extends CorpusOptions {
  /** Also times the JavaScript. */
  readonly time?: boolean;
  readonly progress?: (text: string) => void;
}

export interface TuneOptions extends CorpusOptions, SearchOptions {}

/** The type arguments and checks that an optimized module still pays for; with a name, those of that class, function or variable. */
export function why(module: Module, name?: string): Result<{ costs: readonly KeptCost[] }> {
  return attempt((diagnostics) => {
    if (!verifies(module, diagnostics)) return undefined;
    return { costs: explainCosts(module).filter((cost) => name === undefined || isAbout(cost, name)) };
  });
}

/** Runs `main` as JavaScript that counts its instructions. */
export async function profile(
  module: Module,
  options: CountOptions = {},
): Promise<Result<Profile & { output: string; ending: string }>> {
  const checked = attempt((diagnostics) => {
    if (!module.main) diagnostics.error('no-main', undefined, "there is no 'main' function to run");
    return module.main && verifies(module, diagnostics) ? {} : undefined;
  });
  if (!checked.ok) return checked;
  return attemptAsync(async () => {
    const { counts, output, ending } = await countWholeRun(module, options);
    return { ...profileOf(counts), output: output.map((line) => `${line}\n`).join(''), ending };
  });
}

/** What the passes do to a program, as the reports of `opt` tell it. */
export function passReports(source: string, options: ReportOptions = {}): Result<PassReports> {
  return attempt((diagnostics) => {
    const module = lowerKeeping(source, options, diagnostics);
    if (!module) return undefined;
    const only = options.function;
    const [stats, times, changes]: [PassStatistics[], PassTime[], Change[]] = [[], [], []];
    const collector = new RemarkCollector();
    const observer = combine([
      timePasses(times),
      countStatistics(module, only, stats),
      collector,
      options.diff ? watchChanges(module, only, (change) => changes.push(change)) : {},
    ]);
    transform(module, options.pipeline ?? 'O2', { ...options, observer }, diagnostics);
    return {
      module,
      remarks: collector.remarks(module, fileOf(source, options).path, only),
      stats,
      times,
      changes,
    };
  });
}

/** Finds the rewrite that makes a program behave otherwise than at `-O0`. There is no `culprit` if it behaves the same. */
export function bisect(
  source: string,
  options: PipelineOptions & { readonly arguments?: readonly string[] } = {},
): Result<{ rewriteCount: number; culprit?: WrongChange }> {
  return attempt((diagnostics) => {
    const module = lowerProgram(source, options, diagnostics);
    if (!module) return undefined;
    const pipeline = pipelineOf(options.pipeline ?? 'O2', options);
    try {
      const { rewriteCount, culprit, refusal } = findCulprit(
        { module, arguments: options.arguments ?? [] },
        pipeline,
        () => {},
      );
      if (refusal) {
        diagnostics.error('needs-javascript', undefined, refusal);
        return undefined;
      }
      if (!culprit) return { rewriteCount };
      const found = { pass: culprit.pass.name, difference: culprit.difference };
      if (!culprit.rewrite) return { rewriteCount, culprit: found };
      const { number, reason, before, after, function: fn, span } = culprit.rewrite;
      const shown = userSpan(span) ?? span;
      const rewrite = { number, function: fn?.name, place: shown && placeOf(shown), reason, before, after };
      return { rewriteCount, culprit: { ...found, rewrite } };
    } catch (error) {
      throw asFailure(error);
    }
  });
}

/** The explorer's page for a program, as one HTML file. It opens at `function`. */
export function explore(
  source: string,
  options: PipelineOptions & { readonly function?: string } = {},
): Result<{ html: string }> {
  return attempt((diagnostics) => {
    const emptyPage = emptyExplorerPage();
    const module = lowerKeeping(source, options, diagnostics);
    if (!module) return undefined;
    const exploration = record(fileOf(source, options), module, {
      optimize: (observer) =>
        transform(module, options.pipeline ?? 'O2', { ...options, observer }, diagnostics),
      progress: () => {},
      opening: options.function,
    });
    return { html: renderPage(emptyPage, exploration) };
  });
}

/** Runs a file of `reifold test`. An expectation is met if its `actual` is its `expected`; `updated` is the text that meets all. */
export function runTest(
  source: string,
  options: SourceOptions & Pick<PassOptions, 'passes'> = {},
): Result<{ expectations: readonly Expectation[]; updated: string }> {
  return attempt((diagnostics) => {
    const file = fileOf(source, options);
    const pipeline = passesOf(file);
    if (pipeline === undefined)
      throw new Failure('not-a-test', `${file.path} has no '// passes:' line`, undefined);
    const module = lowerSource(source, options, false, diagnostics);
    if (!module) return undefined;
    transform(module, pipeline, { ...options, verify: true }, diagnostics);
    const { found, updated } = checkExpectations(file, module);
    if (found.length === 0) throw new Failure('not-a-test', `${file.path} expects nothing`, undefined);
    return { expectations: found, updated };
  });
}

/** Measures each program under each pipeline, on this thread. A changed output is data, not an error. */
export function compare(
  programs: readonly Program[],
  pipelines: readonly string[],
  options: CompareOptions = {},
): Promise<Result<Comparison>> {
  return attemptAsync(() => {
    if (pipelines.length === 0)
      throw new Failure('bad-pipeline', 'there is no pipeline to measure', undefined);
    for (const pipeline of pipelines) pipelineOf(pipeline, options);
    return comparePipelines(programs, pipelines, options, localWorker(options));
  });
}

/** Searches for a better pipeline, on this thread. */
export function tune(programs: readonly Program[], options: TuneOptions = {}): Promise<Result<Tuning>> {
  return attemptAsync(() => tunePipeline(programs, options, localWorker(options)));
}

function fileOf(source: string, { path = 'main.dart' }: SourceOptions): SourceFile {
  return new SourceFile(path, source);
}

function lowerKeeping(source: string, options: ReportOptions, diagnostics: Diagnostics): Module | undefined {
  const roots = [...(options.roots ?? []), ...(options.function === undefined ? [] : [options.function])];
  return lowerSource(source, { ...options, roots }, false, diagnostics);
}
