import type { Pipeline, Step } from '../../passes/manager.ts';
import type { Pass } from '../../passes/pass.ts';
import { parsePipeline } from '../../passes/pipeline-syntax.ts';
import { Random } from './random.ts';

/** What a program is compiled with: no passes, `-O2`, and a random list that has each pass of `featured`. */
export function pipelinesFor(seed: number, passes: readonly Pass[], featured: readonly Pass[]): Pipeline[] {
  const random = new Random(~seed);
  const standard = parsePipeline('O2', passes);
  const stepOf = (pass: Pass): Step => {
    const options = Object.entries(pass.options ?? {}).map(([name, option]): [string, number] => [
      name,
      Math.round(option.default * random.pick([0.25, 1, 4])),
    ]);
    return { pass, options: Object.fromEntries(options) };
  };
  // Many passes find work only in code that others have been over.
  const steps = random.chance(0.6) ? standard.filter(() => random.chance(0.6)) : [];
  for (const pass of [...random.several(2, 8, () => random.pick(passes)), ...featured])
    steps.splice(random.between(0, steps.length), 0, stepOf(pass));
  return [[], standard, steps];
}
