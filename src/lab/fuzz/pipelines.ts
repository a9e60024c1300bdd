import type { Pipeline, Step } from '../../passes/framework/manager.ts';
import type { Pass } from '../../passes/framework/pass.ts';
import { parsePipeline } from '../../passes/pipelines/syntax.ts';
import type { Random } from '../random.ts';

export type PassStep = Extract<Step, { readonly pass: Pass }>;

/** The pass, with its options at their defaults, below them or above. */
export function randomStep(random: Random, pass: Pass): PassStep {
  const options = Object.entries(pass.options ?? {}).map(([name, option]): [string, number] => [
    name,
    Math.round(option.default * random.pick([0, 0.05, 0.25, 1, 4])),
  ]);
  return { pass, options: Object.fromEntries(options) };
}

export function randomPipeline(random: Random, passes: readonly Pass[]): PassStep[] {
  // Many passes find work only in code that others have been over.
  const kept = random.chance(0.8) ? standardSteps(passes).filter(() => random.chance(0.7)) : [];
  // A small program reaches a pass's limits only when they are set low.
  const steps = kept.map((step) =>
    step.pass.options && random.chance(0.5) ? randomStep(random, step.pass) : step,
  );
  return scattering(
    random,
    steps,
    random.several(2, 8, () => random.pick(passes)),
  );
}

/** What a pass under test is put into: `-O2` or a random list, with each of `others` in it. */
export function surroundingPipeline(
  random: Random,
  passes: readonly Pass[],
  others: readonly Pass[],
): PassStep[] {
  return scattering(
    random,
    random.chance(0.5) ? standardSteps(passes) : randomPipeline(random, passes),
    others,
  );
}

function scattering(random: Random, steps: PassStep[], passes: readonly Pass[]): PassStep[] {
  for (const pass of passes) steps.splice(random.between(0, steps.length), 0, randomStep(random, pass));
  return steps;
}

function standardSteps(passes: readonly Pass[]): PassStep[] {
  const flattened = (pipeline: Pipeline): PassStep[] =>
    pipeline.flatMap((step) => ('pass' in step ? step : flattened(step.repeat)));
  return flattened(parsePipeline('O2', passes));
}
