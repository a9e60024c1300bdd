import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { emitJavaScript } from '../src/backend/index.ts';
import { printModule } from '../src/ir/text/index.ts';
import { builtInPasses } from '../src/passes/pipelines.ts';
import { compile, optimized, outputOf, programsIn, read } from './support/compile.ts';

const programs = ['core', 'apps-core', 'full', 'apps-full', 'library', 'checks'].flatMap(programsIn);
const passLists = fc.sample(
  fc.array(fc.constantFrom(...builtInPasses.map(({ name }) => name)), { minLength: 4, maxLength: 10 }),
  { seed: 1, numRuns: programs.length },
);

describe.each(programs.map((program, index) => ({ ...program, passes: passLists[index].join() })))(
  '$name',
  ({ path, passes }) => {
    const expected = read(path.replace(/\.dart$/, '.out'));

    test('prints its output at -O0 and at -O2, and the same through .rir', () => {
      const module = compile(read(path), { path, passes: 'O0' });
      expect(outputOf(module)).toBe(expected);
      expect(outputOf(optimized(module, 'O2'))).toBe(expected);
      const text = printModule(module);
      const reopened = compile(text, { path: 'copy.rir', passes: 'O0' });
      expect(printModule(reopened)).toBe(text);
      expect(emitJavaScript(reopened).code).toBe(emitJavaScript(module).code);
    });

    test(`prints its output from unoptimized .rir under ${passes}`, () => {
      const text = printModule(compile(read(path), { path, passes: 'O0' }));
      expect(outputOf(compile(text, { path: 'copy.rir', passes }))).toBe(expected);
    });
  },
);
