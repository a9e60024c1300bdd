import type { Pipeline, Step } from '../../passes/framework/manager.ts';
import type { Pass } from '../../passes/framework/pass.ts';
import { parsePipeline } from '../../passes/pipelines/syntax.ts';
import type { Random } from '../random.ts';

/** A random list that has each pass of `featured`. */
export function randomPipeline(random: Random, passes: readonly Pass[], featured: readonly Pass[]): Pipeline {
  const standard = parsePipeline('O2', passes);
  const stepOf = (pass: Pass): Step => {
    const options = Object.entries(pass.options ?? {}).map(([name, option]): [string, number] => [
      name,
      Math.round(option.default * random.pick([0.25, 1, 4])),
    ]);
    return { pass, options: Object.fromEntries(options) };
  };
  // Many passes find work only in code that others have been over.
  const steps = random.chance(0.8) ? standard.filter(() => random.chance(0.7)) : [];
  for (const pass of [...random.several(2, 8, () => random.pick(passes)), ...featured])
    steps.splice(random.between(0, steps.length), 0, stepOf(pass));
  return steps;
}
