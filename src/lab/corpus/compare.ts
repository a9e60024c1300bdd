/** Measures each program under each pipeline, and holds its behaviour against that of `-O0`. */
import type { Diagnostic } from '../../driver/result.ts';
import { at } from '../../support/fault.ts';
import { geometricMean, isWithinNoise, meanRatio, median, RUN_ROUNDS, ratioOf } from './statistics.ts';
import { failed, failureOf, type Program, type Trial, type Workers } from './tasks.ts';

export interface Measures {
  readonly instructions: number;
  readonly typesBuilt: number;
  readonly subtypeTests: number;
  readonly allocations: number;
  readonly minifiedBytes: number;
  readonly compileMilliseconds: number;
  /** The median, if the runs were timed. */
  readonly runMilliseconds?: number;
}

/** To the first pipeline. `null` if that has 0 and this one has more. */
export type Ratios = { readonly [Name in keyof Measures]: number | null };

export interface PipelineResult {
  readonly pipeline: string;
  /** Absent if the pipeline failed or changed the behaviour. */
  readonly measures?: Measures;
  /** Absent if this pipeline or the first has no measures. */
  readonly ratios?: Ratios;
  /** Whether chance may explain how its run time differs from the first pipeline's. */
  readonly isWithinNoise?: boolean;
  /** How the behaviour differs from that of `-O0`, in words. */
  readonly difference?: string;
  /** Why the pipeline gave no code, as when a pass throws. */
  readonly failure?: string;
}

export interface ProgramComparison {
  readonly path: string;
  /** At `-O0`: `ends normally`, or `ends with an uncaught exception`. */
  readonly ending: string;
  /** Set if it uses `dart:io`. It ran with no input, and with files of its own in memory. */
  readonly isSandboxed?: true;
  /** One for each pipeline. */
  readonly results: readonly PipelineResult[];
}

/** A program that has errors or no `main`. */
export interface LeftOut {
  readonly path: string;
  readonly diagnostics: readonly Diagnostic[];
}

export interface Comparison {
  readonly pipelines: readonly string[];
  readonly programs: readonly ProgramComparison[];
  /** For each pipeline, the geometric means of its ratios over the programs that all have measures for. Empty if there are none. */
  readonly means: readonly {
    readonly pipeline: string;
    readonly ratios: Ratios;
    readonly isWithinNoise?: boolean;
  }[];
  readonly leftOut: readonly LeftOut[];
}

export const MEASURE_TITLES: Readonly<Record<keyof Measures, string>> = {
  instructions: 'instructions',
  typesBuilt: 'types built',
  subtypeTests: 'subtype tests',
  allocations: 'allocations',
  minifiedBytes: 'minified bytes',
  compileMilliseconds: 'compile ms',
  runMilliseconds: 'run ms',
};

/** What is known so far of one program under one pipeline. */
interface Cell {
  readonly pipeline: string;
  fingerprint?: string;
  trial?: Trial | undefined;
  failure?: string;
  compileMilliseconds?: number;
  samples?: readonly number[];
}

interface Row {
  readonly program: Program;
  readonly ending: string;
  readonly isSandboxed: boolean;
  readonly cells: readonly Cell[];
}

export async function comparePipelines(
  programs: readonly Program[],
  pipelines: readonly string[],
  options: { readonly time?: boolean | undefined; readonly progress?: (text: string) => void },
  workers: Workers,
): Promise<Comparison> {
  const { time = false, progress = () => {} } = options;
  const unfinished = new Set(programs);
  const tasksPerProgram = pipelines.length + 2;
  let done = 0;
  const advance = (count: number): void => {
    done += count;
    const [last, another] = unfinished;
    const share = Math.floor((100 * done) / (programs.length * tasksPerProgram));
    if (last)
      progress(`measured ${share}%; waiting for ${another ? `${unfinished.size} programs` : last.path}`);
  };
  advance(0);
  const all = await Promise.all(
    programs.map(async (program) => {
      const row = await measureProgram(program, pipelines, time, workers, () => advance(1));
      unfinished.delete(program);
      advance('cells' in row ? 1 : tasksPerProgram - 1);
      return row;
    }),
  );
  const rows = all.filter((row) => 'cells' in row);

  // One at a time, since programs that run side by side slow one another.
  for (const [index, { program, cells }] of time ? rows.entries() : []) {
    progress(`timing ${index + 1} of ${rows.length}: ${program.path}`);
    const right = cells.filter(isRight);
    const timed = await workers.run('runTimes', {
      program,
      pipelines: right.map(({ pipeline }) => pipeline),
    });
    for (const [column, cell] of right.entries()) {
      if (timed.ok) cell.samples = at(timed.samples, column);
      else cell.failure = failureOf(timed);
    }
  }

  const complete = rows.filter(({ cells }) => cells.every(isRight));
  return {
    pipelines,
    programs: rows.map(({ program, ending, isSandboxed, cells }) => ({
      path: program.path,
      ending,
      ...(isSandboxed && { isSandboxed }),
      results: cells.map((cell) => resultOf(cell, at(cells, 0))),
    })),
    means:
      complete.length === 0
        ? []
        : pipelines.map((pipeline, column) => ({ pipeline, ...meansOf(complete, column) })),
    leftOut: all.filter((row) => 'diagnostics' in row),
  };
}

async function measureProgram(
  program: Program,
  pipelines: readonly string[],
  isTimed: boolean,
  workers: Workers,
  advance: () => void,
): Promise<Row | LeftOut> {
  const unoptimized = await workers.run('reference', { program, pipeline: 'O0', minify: false });
  advance();
  if (!unoptimized.ok) return { path: program.path, diagnostics: unoptimized.diagnostics };
  const { reference } = unoptimized;
  if (isTimed && reference.isSandboxed) {
    const message = `${program.path} cannot be timed: it uses dart:io, and each run could change your files`;
    return { path: program.path, diagnostics: failed('cannot-time', message).diagnostics };
  }
  const cells = await Promise.all(
    pipelines.map(async (pipeline): Promise<Cell> => {
      const tried = await workers.run('trial', { program, pipeline, reference, minify: true, known: [] });
      advance();
      return tried.ok
        ? { pipeline, fingerprint: tried.fingerprint, trial: tried.trial }
        : { pipeline, failure: failureOf(tried) };
    }),
  );
  const right = cells.filter(isRight);
  const timed = await workers.run('compileTimes', {
    program,
    pipelines: right.map(({ pipeline }) => pipeline),
  });
  for (const [column, cell] of right.entries()) {
    if (timed.ok) cell.compileMilliseconds = at(timed.milliseconds, column);
    else cell.failure = failureOf(timed);
  }
  return { program, ending: reference.ending, isSandboxed: reference.isSandboxed, cells };
}

function isRight({ trial, failure }: Cell): boolean {
  return failure === undefined && trial?.difference === undefined;
}

function measuresOf(cell: Cell): Measures | undefined {
  const { trial, compileMilliseconds = 0, samples } = cell;
  if (!trial || !isRight(cell)) return undefined;
  const { ending: _ending, difference: _difference, ...counts } = trial;
  return { ...counts, compileMilliseconds, ...(samples && { runMilliseconds: median(samples) }) };
}

function resultOf(cell: Cell, first: Cell): PipelineResult {
  const { pipeline, trial, failure, samples } = cell;
  if (failure !== undefined) return { pipeline, failure };
  const [measures, base] = [measuresOf(cell), measuresOf(first)];
  if (!measures) return { pipeline, difference: trial?.difference };
  if (!base) return { pipeline, measures };
  const ratios = mapMeasures(measures, (name) => ratioOf(measures[name] ?? 0, base[name] ?? 0));
  if (!samples || !first.samples || cell === first) return { pipeline, measures, ratios };
  const isSameCode = cell.fingerprint === first.fingerprint;
  return { pipeline, measures, ratios, isWithinNoise: isSameCode || isWithinNoise(samples, first.samples) };
}

function meansOf(rows: readonly Row[], column: number): { ratios: Ratios; isWithinNoise?: boolean } {
  const [cells, firsts] = [rows.map((row) => at(row.cells, column)), rows.map((row) => at(row.cells, 0))];
  const [own, bases] = [
    cells.flatMap((cell) => measuresOf(cell) ?? []),
    firsts.flatMap((cell) => measuresOf(cell) ?? []),
  ];
  const ratios = mapMeasures(at(own, 0), (name) =>
    meanRatio(own.map((measures, row) => [measures[name] ?? 0, at(bases, row)[name] ?? 0])),
  );
  if (column === 0 || ratios.runMilliseconds === undefined) return { ratios };
  const byRound = (some: readonly Cell[]): number[] =>
    Array.from({ length: RUN_ROUNDS }, (_, round) =>
      geometricMean(some.map(({ samples = [] }) => at(samples, round))),
    );
  const isSameCode = cells.every(({ fingerprint }, row) => fingerprint === at(firsts, row).fingerprint);
  return { ratios, isWithinNoise: isSameCode || isWithinNoise(byRound(cells), byRound(firsts)) };
}

function mapMeasures({ runMilliseconds }: Measures, ratio: (name: keyof Measures) => number | null): Ratios {
  return {
    instructions: ratio('instructions'),
    typesBuilt: ratio('typesBuilt'),
    subtypeTests: ratio('subtypeTests'),
    allocations: ratio('allocations'),
    minifiedBytes: ratio('minifiedBytes'),
    compileMilliseconds: ratio('compileMilliseconds'),
    ...(runMilliseconds !== undefined && { runMilliseconds: ratio('runMilliseconds') }),
  };
}
