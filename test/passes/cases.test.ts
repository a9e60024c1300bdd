// Each file of cases/ is a test for `reifold test`. `UPDATE_CASES=1` does what its `--update` does.
// A case may also state its point in lines that no update touches:
//   // remark: TEXT   a remark of the pass holds the text
//   // has: TEXT      the printed module holds it afterwards, declarations included
//   // lacks: TEXT    the printed module holds it before, and not afterwards
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { loadModule } from '../../src/driver/load.ts';
import { printModule } from '../../src/ir/text/index.ts';
import { verifyModule } from '../../src/ir/verifier/index.ts';
import { observe } from '../../src/lab/behaviour.ts';
import { checkExpectations, passesOf } from '../../src/lab/expectations.ts';
import { runPipeline } from '../../src/passes/framework/manager.ts';
import { builtInPasses } from '../../src/passes/pipelines/built-in.ts';
import { parsePipeline } from '../../src/passes/pipelines/syntax.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { SourceFile } from '../../src/support/source.ts';

const FOLDER = fileURLToPath(new URL('cases/', import.meta.url));

function load(file: SourceFile) {
  const diagnostics = new Diagnostics();
  const module = loadModule(file, {}, diagnostics);
  expect(diagnostics.sorted().map(({ message }) => message)).toEqual([]);
  return module;
}

/** Runs a case's passes, refusing the rewrites that `permits` rejects and verifying after each of the rest. */
function optimize(file: SourceFile, module, permits: (index: number) => boolean, remarks = []) {
  let count = 0;
  runPipeline(module, parsePipeline(passesOf(file), builtInPasses), {
    permit: () => permits(count++),
    missed: ({ reason }) => remarks.push(reason),
    rewritten({ reason }) {
      remarks.push(reason);
      const problems = verifyModule(module).map(({ message }) => message);
      expect(problems, reason).toEqual([]);
    },
  });
  return module;
}

function behaviourOf(module) {
  const { output, ending } = observe(module, { maxSteps: 1_000_000 });
  return { output, ending };
}

const names = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter((n) => n.endsWith('.rir'));

describe.each(names.sort())('%s', (name) => {
  const file = new SourceFile(FOLDER + name, readFileSync(FOLDER + name, 'utf8'));

  test('meets its expectations', () => {
    const [module, remarks] = [load(file), []];
    const [before, behaviour] = [printModule(module), module.main && behaviourOf(module)];
    const after = printModule(optimize(file, module, () => true, remarks));
    if (behaviour) expect(behaviourOf(module)).toEqual(behaviour);
    for (const [line, kind, text] of file.text.matchAll(/^\/\/ (remark|has|lacks): (.*)$/gm)) {
      if (kind === 'remark') expect(remarks.join('\n')).toContain(text);
      else
        expect(
          after.includes(text) === (kind === 'has') && (kind === 'has' || before.includes(text)),
          line,
        ).toBe(true);
    }
    const { found, updated } = checkExpectations(file, module);
    expect(found).not.toEqual([]);
    if (process.env.UPDATE_CASES) writeFileSync(file.path, updated);
    else for (const { actual, expected } of found) expect(actual).toBe(expected);
  });

  test('changes nothing when every rewrite is refused, and verifies when some are', () => {
    const module = load(file);
    const before = printModule(module);
    expect(printModule(optimize(file, module, () => false))).toBe(before);
    optimize(file, module, (index) => index % 3 === 0);
  });
});
