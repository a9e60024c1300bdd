/** The changes that the search makes to a pipeline. */
import type { Pipeline, Step } from '../../passes/framework/manager.ts';
import type { Pass } from '../../passes/framework/pass.ts';
import { formatPipeline, parsePipeline } from '../../passes/pipelines/syntax.ts';
import { passesIn } from '../../passes/pipelines/tools.ts';
import type { Random } from '../random.ts';

/** Without a limit, budgets would grow until no compilation ends. */
const MOST_GROWTH = 16;

/** It fits any pipeline, so one that has helped can be tried again on the next best. */
export type Mutation = (pipeline: Pipeline) => Pipeline;

export class Mutations {
  readonly #random: Random;
  readonly #passes: readonly Pass[];
  readonly #loaded: readonly Pass[];
  readonly #waiting: Mutation[];

  /** `passes` has the built-in ones, then those that are `loaded`. */
  constructor(start: Pipeline, passes: readonly Pass[], loaded: readonly Pass[], random: Random) {
    this.#random = random;
    this.#passes = [...new Map(passes.map((pass) => [pass.name, pass])).values()];
    this.#loaded = this.#passes.filter((pass) => loaded.includes(pass));
    const used = passesIn(start);
    const unused = [...new Set([...this.#loaded, ...this.#passes])].filter((pass) => !used.includes(pass));
    const unusedLoaded = unused.filter((pass) => loaded.includes(pass));
    const round = start.length > 0 ? start : parsePipeline('O2', passes);
    // The likeliest gains come first: a loaded pass at the end, a second round, and a new pass between the rounds.
    this.#waiting = [
      ...unusedLoaded.map(
        (pass): Mutation =>
          (steps) => [...steps, { pass }],
      ),
      (steps) => [...steps, ...round],
      ...unusedLoaded.map(
        (pass): Mutation =>
          (steps) => [...steps, { pass }, ...round],
      ),
      ...unused.map(
        (pass): Mutation =>
          (steps) =>
            steps.toSpliced(start.length, 0, { pass }),
      ),
    ];
  }

  next(): Mutation {
    return this.#waiting.shift() ?? this.#randomMutation();
  }

  retry(mutations: readonly Mutation[]): void {
    this.#waiting.unshift(...mutations);
  }

  #randomMutation(): Mutation {
    const random = this.#random;
    const [here, there] = [random.fraction(), random.fraction()];
    const place = (steps: Pipeline, fraction: number, extra = 0): number =>
      Math.floor(fraction * (steps.length + extra));
    const pass = random.pick(this.#loaded.length > 0 && random.chance(0.4) ? this.#loaded : this.#passes);
    const length = random.between(2, 6);
    const factor = random.pick([0.25, 0.5, 0.75, 1.5, 2, 2, 4]);
    const insert: Mutation = (steps) => steps.toSpliced(place(steps, here, 1), 0, { pass });
    const remove: Mutation = (steps) => steps.toSpliced(place(steps, here), 1);
    const run = (steps: Pipeline, count: number): Pipeline => steps.slice(place(steps, here)).slice(0, count);
    const move: Mutation = (steps) => remove(steps).toSpliced(place(steps, there), 0, ...run(steps, 1));
    const copyRun: Mutation = (steps) =>
      steps.toSpliced(place(steps, Math.max(here, there), 1), 0, ...run(steps, length));
    const scale: Mutation = (steps) => scaleOption(steps, here, factor);
    return random.pick([insert, insert, insert, remove, move, move, copyRun, copyRun, scale, scale, scale]);
  }
}

/** `which` is a fraction that picks one among the options of all the steps. */
function scaleOption(steps: Pipeline, which: number, factor: number): Pipeline {
  const choices = steps.flatMap((step, index) =>
    'pass' in step
      ? Object.entries(step.pass.options ?? {}).map(([name, option]) => ({ step, index, name, option }))
      : [],
  );
  const choice = choices[Math.floor(which * choices.length)];
  if (!choice) return steps;
  const { step, index, name, option } = choice;
  const old = step.options?.[name] ?? option.default;
  const scaled = factor > 1 ? Math.max(old + 1, Math.round(old * factor)) : Math.floor(old * factor);
  const value = Math.min(scaled, Math.max(old, MOST_GROWTH * Math.max(option.default, 1)));
  const { [name]: _, ...others } = step.options ?? {};
  return steps.with(index, {
    ...step,
    options: value === option.default ? others : { ...others, [name]: value },
  });
}

/** Whether `steps` has all of `part`, in order, among others. */
export function includesSteps(steps: Pipeline, part: Pipeline): boolean {
  const kindOf = (step: Step): Pass | string => ('pass' in step ? step.pass : formatPipeline([step]));
  const kinds = part.map(kindOf);
  return steps.reduce((found, step) => found + Number(kindOf(step) === kinds[found]), 0) === part.length;
}

/** As `--passes` takes it, with the name of a level for a run of that level's steps. */
export function abbreviate(pipeline: Pipeline, passes: readonly Pass[]): string {
  let text = `,${formatPipeline(pipeline)},`;
  for (const level of ['O2', 'O1']) {
    const steps = `,${formatPipeline(parsePipeline(level, passes))},`;
    while (text.includes(steps)) text = text.replace(steps, `,${level},`);
  }
  return text.slice(1, -1) || 'O0';
}
