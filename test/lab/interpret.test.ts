import { expect, test } from 'vitest';
import { observe } from '../../src/lab/behaviour.ts';
import { runPipeline } from '../../src/passes/framework/manager.ts';
import { builtInPasses } from '../../src/passes/pipelines/built-in.ts';
import { parsePipeline } from '../../src/passes/pipelines/syntax.ts';
import { compile, programsIn, read } from '../support/compile.ts';

test.each(['core', 'apps-core'].flatMap(programsIn))('$name is interpreted at -O0 and -O2', ({ path }) => {
  const output = read(path.replace(/\.dart$/, '.out'))
    .split('\n')
    .slice(0, -1);
  const module = compile(read(path), { path, passes: 'O0', omitUnreached: true });
  expect(observe(module)).toMatchObject({ output, ending: 'ends normally' });
  runPipeline(module, parsePipeline('O2', builtInPasses));
  expect(observe(module)).toMatchObject({ output, ending: 'ends normally' });
});
