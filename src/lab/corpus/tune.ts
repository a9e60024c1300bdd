/**
 * Searches for a better pipeline by hill climbing: it tries a few mutations of the best so far on the training
 * programs, and goes on from the best of those. The held-out programs judge only the result.
 * The candidates and their order follow from the seed. The time decides only how many are tried.
 */
import { pipelineOf } from '../../driver/api.ts';
import { Failure } from '../../driver/result.ts';
import type { Pipeline } from '../../passes/framework/manager.ts';
import type { Pass } from '../../passes/framework/pass.ts';
import { builtInPasses } from '../../passes/pipelines/built-in.ts';
import { passesIn } from '../../passes/pipelines/tools.ts';
import { at, fault } from '../../support/fault.ts';
import { Random } from '../random.ts';
import type { LeftOut } from './compare.ts';
import { abbreviate, includesSteps, type Mutation, Mutations } from './mutations.ts';
import { meanRatio } from './statistics.ts';
import { failureOf, isOutOfTime, type Program, type Reference, type Trial, type Workers } from './tasks.ts';

export const TUNED_MEASURES = [
  'instructions',
  'typesBuilt',
  'subtypeTests',
  'allocations',
  'minifiedBytes',
] as const;
export const DEFAULT_SECONDS = 60;

const HELD_OUT_SHARE = 1 / 3;
/** A generation has about this many trials. It does not depend on the cores, or the result would. */
const TRIALS_PER_GENERATION = 16;
/** With this many training programs, a candidate that does worse on a quarter of them is dropped. */
const FEWEST_TO_SAMPLE = 6;
const WORST_ON_SAMPLE = 1.005;
/** Beyond those of two rounds of the starting pipeline. */
const MOST_ADDED_STEPS = 60;

export interface SearchOptions {
  /** Where the search starts, and what gains are measured against. `O2` if absent. */
  readonly pipeline?: string;
  /** What to make smaller. `instructions` if absent. */
  readonly measure?: 'instructions' | 'typesBuilt' | 'subtypeTests' | 'allocations' | 'minifiedBytes';
  /** 60 if absent, or no limit if `candidates` is given. */
  readonly seconds?: number;
  /** The most pipelines to try. With the seed, the `candidates` of a result repeat its search. */
  readonly candidates?: number;
  /** 1 if absent. */
  readonly seed?: number;
  readonly progress?: (text: string) => void;
}

export interface Gain {
  /** The geometric mean of `after / before`. */
  readonly ratio: number;
  readonly programs: readonly { readonly path: string; readonly before: number; readonly after: number }[];
}

export interface Rejection {
  readonly pipeline: string;
  readonly path: string;
  /** How the behaviour changed, or why there was no code. */
  readonly reason: string;
}

export interface Tuning {
  /** As `--passes` takes it. It is `start` if nothing better was found. */
  readonly pipeline: string;
  readonly start: string;
  readonly measure: NonNullable<SearchOptions['measure']>;
  readonly seed: number;
  /** How many pipelines were tried. */
  readonly candidates: number;
  /** On the programs that guided the search. Absent if none could be run. */
  readonly training?: Gain;
  /** On those that it did not see. Absent if there was only one program. */
  readonly heldOut?: Gain;
  /** The pipelines that changed a program's behaviour, or failed on it. */
  readonly rejected: readonly Rejection[];
  readonly leftOut: readonly LeftOut[];
  /** The programs that use `dart:io`, if any. They ran with no input, and with files of their own in memory. */
  readonly sandboxed?: readonly string[];
}

interface Subject {
  readonly program: Program;
  readonly reference: Reference;
  readonly atStart: Trial;
  /** By fingerprint. Most mutations leave most programs as they were. */
  readonly trials: Map<string, Trial>;
}

interface Scored {
  readonly steps: Pipeline;
  /** One for each training program. */
  readonly trials: readonly Trial[];
}

type Verdict = readonly Trial[] | Rejection | 'worse' | 'out of time';

export function tunePipeline(
  programs: readonly Program[],
  options: SearchOptions & { readonly passes?: readonly Pass[] },
  workers: Workers,
): Promise<Tuning> {
  return new Search(options, workers).run(programs);
}

class Search {
  readonly #options: SearchOptions;
  readonly #workers: Workers;
  readonly #loaded: readonly Pass[];
  readonly #passes: readonly Pass[];
  readonly #start: Pipeline;
  readonly #measure: Tuning['measure'];
  readonly #seed: number;
  readonly #random: Random;
  readonly #rejected: Rejection[] = [];
  #tried = 0;

  constructor(options: SearchOptions & { readonly passes?: readonly Pass[] }, workers: Workers) {
    this.#options = options;
    this.#workers = workers;
    this.#loaded = options.passes ?? [];
    this.#passes = [...builtInPasses, ...this.#loaded];
    this.#start = pipelineOf(options.pipeline ?? 'O2', options);
    this.#measure = options.measure ?? 'instructions';
    this.#seed = options.seed ?? 1;
    this.#random = new Random(this.#seed);
    if (!TUNED_MEASURES.includes(this.#measure))
      throw new Failure(
        'unknown-measure',
        `the measure must be one of ${TUNED_MEASURES.join(', ')}`,
        undefined,
      );
  }

  async run(programs: readonly Program[]): Promise<Tuning> {
    const { candidates, progress = () => {} } = this.#options;
    const seconds =
      this.#options.seconds ?? (candidates === undefined ? DEFAULT_SECONDS : Number.POSITIVE_INFINITY);
    const began = performance.now();
    const deadline = began + seconds * 1000;
    progress(`running the programs under ${this.#text(this.#start)}`);
    const prepared = await Promise.all(programs.map((program) => this.#prepare(program, deadline)));
    const subjects = prepared.filter((each) => 'trials' in each);
    const shuffled = this.#random.shuffled(subjects);
    const unseen = new Set(shuffled.slice(0, Math.round(subjects.length * HELD_OUT_SHARE)));
    const [heldOut, training] = [
      subjects.filter((each) => unseen.has(each)),
      subjects.filter((each) => !unseen.has(each)),
    ];

    // The last check takes what the start took on those programs, and more for a longer pipeline.
    const reserve = 2 * HELD_OUT_SHARE * (unseen.size > 0 ? performance.now() - began : 0);
    const history = training.length > 0 ? await this.#climb(training, deadline - reserve, progress) : [];

    progress('checking the result on the programs that were held out');
    let best = { steps: this.#start, training: training.map(atStart), heldOut: heldOut.map(atStart) };
    for (const { steps, trials } of history.toReversed()) {
      if (this.#gain(training, trials).ratio >= 1) break;
      // The check is never skipped, so it may overrun the time, but not without end.
      const verdict = await this.#judge(steps, heldOut, deadline + seconds * 1000);
      if (typeof verdict === 'string') continue;
      if ('reason' in verdict) this.#rejected.push(verdict);
      else {
        best = { steps, training: [...trials], heldOut: [...verdict] };
        break;
      }
    }
    const sandboxed = prepared.flatMap((each) =>
      'reference' in each && each.reference.isSandboxed ? each.program.path : [],
    );
    return {
      pipeline: this.#text(best.steps),
      start: this.#text(this.#start),
      measure: this.#measure,
      seed: this.#seed,
      candidates: this.#tried,
      ...(training.length > 0 && { training: this.#gain(training, best.training) }),
      ...(heldOut.length > 0 && { heldOut: this.#gain(heldOut, best.heldOut) }),
      rejected: this.#rejected,
      leftOut: prepared.filter((each) => 'diagnostics' in each),
      ...(sandboxed.length > 0 && { sandboxed }),
    };
  }

  /** The starting pipeline gives the reference, unless it has a loaded pass. Then `-O0` does, which is slower. */
  async #prepare(program: Program, deadline: number): Promise<Subject | LeftOut> {
    const start = { program, pipeline: this.#text(this.#start), minify: this.#measure === 'minifiedBytes' };
    const isTrusted = !passesIn(this.#start).some((pass) => this.#loaded.includes(pass));
    const first = await this.#workers.run(
      'reference',
      isTrusted ? start : { ...start, pipeline: 'O0' },
      deadline,
    );
    const own =
      first.ok && !isTrusted
        ? await this.#workers.run('trial', { ...start, reference: first.reference, known: [] }, deadline)
        : first;
    if (isOutOfTime(own)) {
      const message = `the time was up before ${program.path} had run once; allow more seconds, or give fewer programs`;
      throw new Failure('out-of-time', message, undefined);
    }
    if (!first.ok) return { path: program.path, diagnostics: first.diagnostics };
    if (!own.ok || !own.trial || own.trial.difference !== undefined) {
      const problem = own.ok
        ? `changes the behaviour of ${program.path}: ${own.trial?.difference}`
        : `fails on ${program.path}: ${failureOf(own)}`;
      throw new Failure('wrong-start', `the starting pipeline ${problem}`, undefined);
    }
    return {
      program,
      reference: first.reference,
      atStart: own.trial,
      trials: new Map([[own.fingerprint, own.trial]]),
    };
  }

  /** Gives each pipeline that was the best in its time. */
  async #climb(
    training: readonly Subject[],
    deadline: number,
    progress: (text: string) => void,
  ): Promise<Scored[]> {
    const { candidates: most = Number.POSITIVE_INFINITY } = this.#options;
    const mutations = new Mutations(this.#start, this.#passes, this.#loaded, this.#random);
    const size = Math.max(2, Math.min(8, Math.round(TRIALS_PER_GENERATION / training.length)));
    const seen = new Set([this.#text(this.#start)]);
    const history: Scored[] = [];
    let best: Scored = { steps: this.#start, trials: training.map(atStart) };
    for (let isTimeUp = false; !isTimeUp && this.#tried < most; ) {
      progress(
        `tried ${this.#tried} pipelines; the best has ${this.#gain(training, best.trials).ratio.toFixed(4)} of the start's measure`,
      );
      const parent = best;
      const sample =
        training.length < FEWEST_TO_SAMPLE
          ? []
          : this.#random.shuffled([...training.keys()]).slice(0, Math.ceil(training.length / 4));
      const generation = this.#generation(parent.steps, mutations, seen, size).slice(0, most - this.#tried);
      const verdicts = await Promise.all(
        generation.map(({ steps }) => this.#race(steps, parent, training, sample, deadline)),
      );
      isTimeUp = generation.length === 0;
      const winners: (Scored & { mutation: Mutation })[] = [];
      for (const [index, verdict] of verdicts.entries()) {
        // What comes after an unfinished candidate is dropped, so that a count repeats the search.
        isTimeUp = verdict === 'out of time';
        if (isTimeUp) break;
        this.#tried++;
        if (typeof verdict === 'string') continue;
        if ('reason' in verdict) this.#rejected.push(verdict);
        else winners.push({ ...at(generation, index), trials: verdict });
      }
      const [winner, ...others] = winners
        .filter((each) => this.#order(each, parent) < 0)
        .sort((a, b) => this.#order(a, b));
      if (!winner) continue;
      best = winner;
      history.push(winner);
      mutations.retry(others.map(({ mutation }) => mutation));
    }
    return history;
  }

  #generation(
    parent: Pipeline,
    mutations: Mutations,
    seen: Set<string>,
    size: number,
  ): { steps: Pipeline; mutation: Mutation }[] {
    const generation = [];
    for (let draws = 0; generation.length < size && draws < 1000; draws++) {
      const [first, second] = [mutations.next(), draws < 100 ? undefined : mutations.next()];
      // Where single mutations have run out, pairs lead on.
      const mutation: Mutation = second ? (steps) => second(first(steps)) : first;
      const steps = mutation(parent);
      const text = this.#text(steps);
      if (seen.has(text) || steps.length > 2 * this.#start.length + MOST_ADDED_STEPS) continue;
      seen.add(text);
      generation.push({ steps, mutation });
    }
    return generation;
  }

  /** `sample` holds the indices of the programs to try first. */
  async #race(
    steps: Pipeline,
    parent: Scored,
    training: readonly Subject[],
    sample: readonly number[],
    deadline: number,
  ): Promise<Verdict> {
    const early = await this.#judge(
      steps,
      sample.map((index) => at(training, index)),
      deadline,
    );
    if (typeof early === 'string' || 'reason' in early) return early;
    if (
      sample.length > 0 &&
      this.#ratio(
        early,
        sample.map((index) => at(parent.trials, index)),
      ) > WORST_ON_SAMPLE
    )
      return 'worse';
    const late = await this.#judge(
      steps,
      training.filter((_, index) => !sample.includes(index)),
      deadline,
    );
    if (typeof late === 'string' || 'reason' in late) return late;
    let next = 0;
    return training.map((_, index) => early[sample.indexOf(index)] ?? at(late, next++));
  }

  async #judge(steps: Pipeline, subjects: readonly Subject[], deadline: number): Promise<Verdict> {
    const pipeline = this.#text(steps);
    const minify = this.#measure === 'minifiedBytes';
    const results = await Promise.all(
      subjects.map(({ program, reference, trials }) =>
        this.#workers.run(
          'trial',
          { program, pipeline, reference, minify, known: [...trials.keys()] },
          deadline,
        ),
      ),
    );
    if (results.some(isOutOfTime)) return 'out of time';
    const found: Trial[] = [];
    for (const [index, result] of results.entries()) {
      const { program, trials } = at(subjects, index);
      if (!result.ok) return { pipeline, path: program.path, reason: failureOf(result) };
      const trial = result.trial ?? trials.get(result.fingerprint) ?? fault('a trial was lost');
      trials.set(result.fingerprint, trial);
      // Several times slower than the start is not yet wrong, but it is of no use.
      if (trial.ending === 'never ends') return 'worse';
      if (trial.difference !== undefined) return { pipeline, path: program.path, reason: trial.difference };
      found.push(trial);
    }
    return found;
  }

  /**
   * Negative if `a` is better. Instructions break a tie, and then the length. But no step of the start is dropped
   * for being idle on the training programs, since others may need it.
   */
  #order(a: Scored, b: Scored): number {
    const lengthOf = ({ steps }: Scored): number =>
      includesSteps(steps, this.#start) ? steps.length : Number.MAX_SAFE_INTEGER;
    return (
      this.#ratio(a.trials, b.trials) - 1 ||
      this.#ratio(a.trials, b.trials, 'instructions') - 1 ||
      lengthOf(a) - lengthOf(b)
    );
  }

  #ratio(trials: readonly Trial[], bases: readonly Trial[], measure = this.#measure): number {
    return meanRatio(trials.map((trial, index) => [trial[measure], at(bases, index)[measure]]));
  }

  #gain(subjects: readonly Subject[], trials: readonly Trial[]): Gain {
    const programs = subjects.map(({ program, atStart }, index) => ({
      path: program.path,
      before: atStart[this.#measure],
      after: at(trials, index)[this.#measure],
    }));
    return { ratio: this.#ratio(trials, subjects.map(atStart)), programs };
  }

  #text(steps: Pipeline): string {
    return abbreviate(steps, this.#passes);
  }
}

function atStart(subject: Subject): Trial {
  return subject.atStart;
}
