import { runInNewContext } from 'node:vm';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { compile, emit, levels } from 'reifold';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.ts';

const SOURCE = `class Wrapper<T> { T contents; Wrapper(this.contents); }
void main() {
  for (final each in [Wrapper(1), Wrapper('a')]) print('\${each.runtimeType} \${each.contents}');
  print('the end');
}`;
const { reifold, file, read } = workspace();

test('minify gives what the command line writes, which is smaller and prints the same', () => {
  const { code, module } = compile(SOURCE, { minify: true });
  const printed = [];
  runInNewContext(code, { console: { log: (line) => printed.push(line) } });
  expect(printed).toEqual(['Wrapper<int> 1', 'Wrapper<String> a', 'the end']);
  expect(code.length).toBeLessThan(compile(SOURCE).code.length * 0.7);
  expect(emit(module, { minify: true }).code).toBe(code);
  file('main.dart', SOURCE);
  reifold('build', 'main.dart', '-o', 'main.mjs', '--minify');
  expect(read('main.mjs')).toBe(code);
});

test('the map of minified code leads to the source', () => {
  const { code, sourceMap } = compile(SOURCE, { minify: true, sourceMap: true, pipeline: 'O0' });
  expect(code).toBe(compile(SOURCE, { minify: true, pipeline: 'O0' }).code);
  const lines = code.slice(0, code.indexOf('"the end"')).split('\n');
  const place = { line: lines.length, column: lines.at(-1).length };
  expect(originalPositionFor(new TraceMap(sourceMap), place)).toMatchObject({ source: 'main.dart', line: 4 });
});

test.each(['O0', 'O1', 'O2'])('levels.%s lists the passes that the level runs', (level) => {
  const ran = [];
  const { code } = compile(SOURCE, {
    pipeline: level,
    observer: { beforePass: ({ name }) => ran.push(name) },
  });
  expect(levels[level].map((step) => step.split('(')[0])).toEqual(ran);
  expect(compile(SOURCE, { pipeline: levels[level].join() }).code).toBe(code);
});
