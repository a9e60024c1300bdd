// Each library in examples/ is built, called by its `.use.mjs`, and has its declarations checked by its `.use.mts`.
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compile, emit, formatDiagnostic, parseIr, printIr } from '../../src/index.ts';
import { read, root } from '../support/compile.ts';
import { workspace } from '../support/workspace.ts';

const examples = join(root, 'test/libraries/examples');
const files = readdirSync(examples);
const names = files.filter((name) => name.endsWith('.dart')).map((name) => name.replace('.dart', ''));
const { folder, file, run, tsc } = workspace();

function ok(result) {
  const errors = result.diagnostics.filter(({ severity }) => severity === 'error');
  expect(errors.map(formatDiagnostic)).toEqual([]);
  return result;
}

function expectToWork(name, variant, { code, declarations }) {
  const place = join(folder, variant);
  mkdirSync(place, { recursive: true });
  writeFileSync(join(place, `${name}.mjs`), code);
  writeFileSync(join(place, `${name}.d.mts`), declarations);
  for (const each of files.filter((other) => other.startsWith(`${name}.use.`)))
    copyFileSync(join(examples, each), join(place, each));
  expect(run(process.execPath, join(place, `${name}.use.mjs`))).toMatchObject({
    status: 0,
    stdout: '',
    stderr: '',
  });
}

describe.each(names)('%s', (name) => {
  const source = read(join(examples, `${name}.dart`));

  test('works at -O0, from its text IR', () => {
    const direct = ok(compile(source, { pipeline: 'O0' }));
    const reread = ok(emit(ok(parseIr(printIr(direct.module))).module));
    expect([reread.code, reread.declarations]).toEqual([direct.code, direct.declarations]);
    expectToWork(name, 'plain', reread);
  });

  test('works at -O2, minified', () => {
    expectToWork(name, 'minified', ok(compile(source, { minify: true })));
  });
});

test('the declarations pass `tsc --strict`, and refuse what the adapters refuse', () => {
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', lib: ['es2022'], types: [] };
  file('tsconfig.json', JSON.stringify({ compilerOptions, include: ['plain/*.mts'] }));
  expect(tsc()).toMatchObject({ status: 0, stdout: '' });
});
