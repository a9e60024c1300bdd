import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { emitJavaScript } from '../../src/backend/index.ts';
import { loadModule } from '../../src/driver/load.ts';
import { interpret } from '../../src/ir/interpreter/index.ts';
import type { Module } from '../../src/ir/module.ts';
import { printModule } from '../../src/ir/text/index.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { SourceFile } from '../../src/support/source.ts';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

function load(path: string, text: string): Module {
  const diagnostics = new Diagnostics();
  const module = loadModule(new SourceFile(path, text), {}, diagnostics);
  expect(diagnostics.sorted().map(({ message }) => message)).toEqual([]);
  return module;
}

function outputOf(module: Module): string {
  const lines: string[] = [];
  const { kind } = interpret(module, { print: (line) => lines.push(`${line}\n`), checkTypes: true });
  expect(kind).toBe('finished');
  return lines.join('');
}

test("the manual's sample links and runs", () => {
  const [, sample] = read('docs/ir.md').match(/```rir\n([^`]*)```/);
  expect(outputOf(load('sample.rir', sample))).toBe('42\n');
});

test('an uncaught exception is described by its own toString', () => {
  const source = "class Oops { String toString() => 'oh no'; }\nvoid main() { throw Oops(); }";
  const result = interpret(load('a.dart', source), { print: () => {} });
  expect(result).toMatchObject({ kind: 'uncaught', className: 'Oops', text: 'oh no' });
});

test.each(['core/dynamic_dispatch', 'apps-core/di_container'])(
  '%s means the same after a trip through text',
  (name) => {
    const module = load('a.dart', read(`test/programs/${name}.dart`));
    const again = load('a.rir', printModule(module));
    expect(emitJavaScript(again).code).toBe(emitJavaScript(module).code);
    expect(outputOf(again)).toBe(read(`test/programs/${name}.out`));
  },
);
