/** The work of comparing and tuning, cut into tasks that take and give plain data, so that other processes can do them. */
import { emitJavaScript } from '../../backend/index.ts';
import { lowerProgram, pipelineOf, type SourceOptions, transform } from '../../driver/api.ts';
import { verifies } from '../../driver/build-module.ts';
import { writeJavaScript } from '../../driver/output.ts';
import { attempt, attemptAsync, type Result } from '../../driver/result.ts';
import type { Module } from '../../ir/module.ts';
import { printModule } from '../../ir/text/index.ts';
import { runPipeline } from '../../passes/framework/manager.ts';
import type { Pass } from '../../passes/framework/pass.ts';
import { Diagnostics } from '../../support/diagnostics.ts';
import { at, fault } from '../../support/fault.ts';
import {
  type Behaviour,
  callsJavaScript,
  differenceBetween,
  stepLimitAfter,
  usesSystem,
} from '../behaviour.ts';
import { type Cost, profileOf } from '../reports/profile.ts';
import { countWholeRun } from '../running/counting.ts';
import { runRepeatably, runWithPromises } from '../running/script.ts';
import { RUN_ROUNDS } from './statistics.ts';

const COMPILE_ROUNDS = 3;
/** A quicker program is run several times for one sample, since clocks are coarse. */
const SHORTEST_SAMPLE_MS = 25;

export interface Program {
  /** Its extension tells the language. */
  readonly path: string;
  readonly text: string;
}

export interface CorpusOptions extends Omit<SourceOptions, 'path' | 'roots'> {
  /** Passes that a pipeline may name besides the built-in ones. */
  readonly passes?: readonly Pass[];
  /** What each `main` is called with. */
  readonly arguments?: readonly string[];
}

/** What a program must do under any pipeline. */
export interface Reference extends Behaviour {
  readonly maxSteps: number;
  /** It uses `dart:io`, and so runs only in the interpreter's sandbox. */
  readonly isSandboxed: boolean;
}

export interface Trial extends Cost {
  /** 0 unless it was asked for. */
  readonly minifiedBytes: number;
  readonly ending: string;
  /** From the reference, in words. */
  readonly difference: string | undefined;
}

interface Compiled {
  readonly program: Program;
  readonly pipeline: string;
  readonly minify: boolean;
}

interface Timed {
  readonly program: Program;
  readonly pipelines: readonly string[];
}

/** What each task takes, and what it gives. A fingerprint tells optimized modules apart. */
export interface Tasks {
  reference: [Compiled, { fingerprint: string; trial: Trial; reference: Reference }];
  /** A module whose fingerprint is `known` is not run again. */
  trial: [
    Compiled & { reference: Reference; known: readonly string[] },
    { fingerprint: string; trial: Trial | undefined },
  ];
  /** For each pipeline, the shortest time from source to JavaScript. */
  compileTimes: [Timed, { milliseconds: number[] }];
  /** For each pipeline, a sample from each round. */
  runTimes: [Timed, { samples: number[][] }];
}

export interface Workers {
  /** A task that has not ended when `performance.now()` reaches the deadline may give `OUT_OF_TIME`. */
  run<Name extends keyof Tasks>(
    name: Name,
    input: Tasks[Name][0],
    deadline?: number,
  ): Promise<Result<Tasks[Name][1]>>;
}

export const OUT_OF_TIME = failed('out-of-time', 'the time is up');

export function failed(id: string, message: string): Result<never> {
  const diagnostic = { id, message, location: undefined, notes: [], help: undefined };
  return { ok: false, diagnostics: [{ ...diagnostic, severity: 'error' }] };
}

export function isOutOfTime({ diagnostics }: Result<object>): boolean {
  return diagnostics.some(({ id }) => id === 'out-of-time');
}

/** The errors of a result, as one text. */
export function failureOf({ diagnostics }: Result<object>): string {
  return diagnostics.flatMap(({ severity, message }) => (severity === 'error' ? message : [])).join('\n');
}

/** Does the tasks here, one after another. `clock` gives milliseconds. */
export function localWorker(options: CorpusOptions, clock = (): number => performance.now()): Workers {
  const tasks = tasksFor(options, clock);
  let previous: Promise<unknown> = Promise.resolve();
  return {
    run(name, input, deadline = Number.POSITIVE_INFINITY) {
      const next = previous.then(() => (performance.now() < deadline ? tasks[name](input) : OUT_OF_TIME));
      previous = next;
      return next;
    },
  };
}

type Implementations = {
  [Name in keyof Tasks]: (input: Tasks[Name][0]) => Promise<Result<Tasks[Name][1]>>;
};

function tasksFor(options: CorpusOptions, clock: () => number): Implementations {
  const lower = ({ path, text }: Program, diagnostics: Diagnostics): Module | undefined =>
    lowerProgram(text, { ...options, path }, diagnostics);

  const compile = ({ program, pipeline }: Compiled): Result<{ module: Module }> =>
    attempt((diagnostics) => {
      const module = lower(program, diagnostics);
      if (!module) return undefined;
      transform(module, pipeline, options, diagnostics);
      return verifies(module, diagnostics) ? { module } : undefined;
    });

  const measure = async (
    module: Module,
    minify: boolean,
    expected?: Reference,
  ): Promise<{ trial: Trial; reference: Reference }> => {
    const run = await countWholeRun(module, { arguments: options.arguments, maxSteps: expected?.maxSteps });
    const { output, ending } = run;
    const minified = minify ? writeJavaScript(module, { minify }).code : '';
    return {
      trial: {
        ...profileOf(run.counts).total,
        minifiedBytes: new TextEncoder().encode(minified).length,
        ending,
        difference: expected && differenceBetween(expected, run),
      },
      reference: { output, ending, maxSteps: stepLimitAfter(run), isSandboxed: usesSystem(module) },
    };
  };

  /** As `build` does it, but for the verification of loaded passes, which would count against them. */
  const build = (program: Program, pipeline: string): { module: Module; code: string } => {
    const module =
      lower(program, new Diagnostics()) ?? fault(`${program.path} has errors now, and had none before`);
    runPipeline(module, pipelineOf(pipeline, options));
    return { module, code: emitJavaScript(module).code };
  };

  const timeOf = async (action: () => unknown, shortest: number): Promise<number> => {
    const start = clock();
    for (let count = 1; ; count++) {
      await action();
      const elapsed = clock() - start;
      if (elapsed > shortest) return elapsed / count;
    }
  };

  return {
    async reference(input) {
      const compiled = compile(input);
      if (!compiled.ok) return compiled;
      const fingerprint = await fingerprintOf(compiled.module);
      const measured = await attemptAsync(async () => ({
        fingerprint,
        ...(await measure(compiled.module, input.minify)),
      }));
      return { ...measured, diagnostics: [...compiled.diagnostics, ...measured.diagnostics] };
    },
    async trial(input) {
      const compiled = compile(input);
      if (!compiled.ok) return compiled;
      const fingerprint = await fingerprintOf(compiled.module);
      return attemptAsync(async () => ({
        fingerprint,
        trial: input.known.includes(fingerprint)
          ? undefined
          : (await measure(compiled.module, input.minify, input.reference)).trial,
      }));
    },
    compileTimes: ({ program, pipelines }) =>
      attemptAsync(async () => {
        const samples = await interleave(pipelines, COMPILE_ROUNDS, (pipeline) =>
          timeOf(() => build(program, pipeline), 0),
        );
        return { milliseconds: samples.map((each) => Math.min(...each)) };
      }),
    runTimes: ({ program, pipelines }) =>
      attemptAsync(async () => {
        const built = pipelines.map((pipeline) => build(program, pipeline));
        const run = built.some(({ module }) => callsJavaScript(module)) ? runWithPromises : runRepeatably;
        const samples = await interleave(built, RUN_ROUNDS, ({ code }) =>
          timeOf(() => run(code, options.arguments), SHORTEST_SAMPLE_MS),
        );
        return { samples };
      }),
  };
}

/** Samples each subject once in every round, so that a drift of the machine's speed reaches all alike. Each has its turn at going first. */
async function interleave<T>(
  subjects: readonly T[],
  rounds: number,
  sample: (subject: T) => Promise<number>,
): Promise<number[][]> {
  const samples = subjects.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const turn of subjects.keys()) {
      const index = (round + turn) % subjects.length;
      at(samples, index).push(await sample(at(subjects, index)));
    }
  }
  return samples;
}

async function fingerprintOf(module: Module): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(printModule(module)));
  return new Uint32Array(digest).join();
}
