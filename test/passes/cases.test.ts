// Each file of cases/ is IR that names its passes in `// passes:` and ends with the functions that they
// should leave, after `// expect:`. `UPDATE_CASES=1` rewrites the expectations.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { printFunction } from '../../src/ir/text/index.ts';
import { verifyModule } from '../../src/ir/verifier/index.ts';
import { runPipeline } from '../../src/passes/manager.ts';
import { parsePipeline } from '../../src/passes/pipeline-syntax.ts';
import { builtInPasses } from '../../src/passes/pipelines.ts';
import { parse } from '../ir/helpers.ts';

const FOLDER = fileURLToPath(new URL('cases/', import.meta.url));
const MARK = '// expect:\n';

/** Runs a case's passes, refusing the rewrites that `permits` rejects and verifying after each of the rest. */
function optimize(text: string, permits: (index: number) => boolean): string {
  const module = parse(text.slice(text.indexOf('rir 1')));
  const verify = (when: string) => {
    const problems = verifyModule(module, { isUnlinked: true }).map(({ message }) => message);
    expect(problems, when).toEqual([]);
  };
  verify('as written');
  let count = 0;
  runPipeline(module, parsePipeline(/^\/\/ passes: (.*)$/m.exec(text)?.[1] ?? '', builtInPasses), {
    permit: () => permits(count++),
    rewritten: ({ reason }) => verify(reason),
  });
  return [...module.functions.values()].map((fn) => printFunction(module, fn).trimEnd()).join('\n\n');
}

const names = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter((n) => n.endsWith('.rir'));

describe.each(names.sort())('%s', (name) => {
  const [input, expected] = readFileSync(FOLDER + name, 'utf8').split(MARK);

  test('gives the expected IR', () => {
    const lines = optimize(input, () => true).split('\n');
    const actual = lines.map((line) => `${`// ${line}`.trimEnd()}\n`).join('');
    if (process.env.UPDATE_CASES) writeFileSync(FOLDER + name, `${input.trimEnd()}\n\n${MARK}${actual}`);
    else expect(actual).toBe(expected);
  });

  test('changes nothing when every rewrite is refused', () => {
    expect(optimize(input, () => false)).toBe(optimize(input.replace('// passes:', '//'), () => true));
  });

  test('verifies when some rewrites are refused', () => {
    optimize(input, (index) => index % 3 === 0);
  });
});
