import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emitJavaScript } from '../src/backend/index.ts';
import { optimize } from '../src/driver/optimize.ts';
import { printModule } from '../src/ir/text/index.ts';
import { builtInPasses } from '../src/passes/pipelines/built-in.ts';
import { parsePipeline } from '../src/passes/pipelines/syntax.ts';
import { compile, outputOf, programsIn, read } from './support/compile.ts';

const programs = [
  'core',
  'apps-core',
  'full',
  'apps-full',
  'library',
  'checks',
  'projects',
  'suspension',
  'async',
  'interop',
].flatMap(programsIn);
const passLists = fc.sample(
  fc.array(fc.constantFrom(...builtInPasses.map(({ name }) => name)), { minLength: 4, maxLength: 10 }),
  { seed: 1, numRuns: programs.length },
);

test.each(programs.map((program, index) => ({ ...program, passes: passLists[index].join() })))(
  '$name prints its output at -O0, at -O2, through .rir and under $passes',
  ({ path, passes }) => {
    const expected = read(path.replace(/\.dart$/, '.out'));
    const module = compile(read(path), { path, passes: 'O0', omitUnreached: true });
    const lowered = printModule(module);
    expect(outputOf(module)).toBe(expected);
    expect(outputOf(compile(lowered, { path: 'lowered.rir', passes }))).toBe(expected);

    // Opening the text verifies the result, which is far quicker than verifying after each of these passes.
    optimize(module, parsePipeline('O2', builtInPasses));
    const optimized = printModule(module);
    const reopened = compile(optimized, { path: 'optimized.rir', passes: 'O0' });
    expect(printModule(reopened)).toBe(optimized);
    expect(emitJavaScript(reopened).code).toBe(emitJavaScript(module).code);
    expect(outputOf(module)).toBe(expected);
  },
);
