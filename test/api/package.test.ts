import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { transformSync } from 'esbuild';
import * as api from 'reifold';
import * as passes from 'reifold/passes';
import { expect, test } from 'vitest';
import { root, workspace } from '../support/workspace.ts';

const { folder, file, install, run, tsc } = workspace();
install();
const manual = readFileSync(join(root, 'docs/api.md'), 'utf8');
const samples = [...manual.matchAll(/^```ts\n(.*?)^```/gms)].map(([, text]) => text);

test('the manual names every export', () => {
  const pages = ['api', 'analyses', 'editing']
    .map((page) => readFileSync(join(root, `docs/${page}.md`), 'utf8'))
    .join();
  const names = Object.keys({ ...api, ...passes });
  expect(names.filter((name) => !new RegExp(`[\` ]${name}[\`([]`).test(pages))).toEqual([]);
});

test("the manual's samples run", () => {
  const [compiled, compared, passed, built] = samples.map(
    (text, index) => run(process.execPath, file(`sample${index}.mjs`, text)).stdout,
  );
  expect(compiled).toContain('console.log("true")');
  expect(compared).toMatch(/^0\.\d+\n$/);
  expect(passed).toContain('{\n  Return %x\n}');
  expect(built).toBe('true\n\n');
});

test('the examples and the samples are fully typed in a consumer', () => {
  cpSync(join(root, 'examples'), join(folder, 'examples'), { recursive: true });
  for (const [index, text] of samples.entries()) file(`sample${index}.ts`, text);
  file('package.json', '{ "type": "module" }');
  file(
    'misuse.ts',
    `import { definePass, FieldGet, intrinsics } from 'reifold';
     // @ts-expect-error
     intrinsics['num.ad'];
     definePass({ name: 'a', run(fn) {
       // @ts-expect-error
       for (const load of fn.instructionsOf(FieldGet)) load.data.field.nmae;
     } });`,
  );
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'nodenext',
    allowImportingTsExtensions: true,
    allowArbitraryExtensions: true,
    types: ['node'],
    typeRoots: [join(root, 'node_modules/@types')],
  };
  file('tsconfig.json', JSON.stringify({ compilerOptions }));
  expect(tsc()).toMatchObject({ stdout: '', status: 0 });
});

test("the build for browsers needs no global but JavaScript's own, URL and the text codecs", () => {
  const bundle = readFileSync(join(root, 'dist/browser.js'), 'utf8');
  const { code } = transformSync(bundle, { format: 'iife', globalName: 'reifold' });
  const use = "reifold.interpret(reifold.compile('void main() { print([1.5]); }').module).output";
  const run = (text) => runInNewContext(`${code}; ${text}`, { URL, TextEncoder, TextDecoder });
  expect(run(use)).toBe('[1.5]\n');
  expect(run("reifold.compile('void main() {}', { minify: true }).diagnostics[0].id")).toBe('no-minifier');
});
