import { readdirSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { expect, test } from 'vitest';
import { read, root } from './support/compile.ts';

const lower = ['ir', 'boundary', 'frontend', 'passes', 'runtime', 'backend'];
/** The table of docs/architecture.md. Every folder may import `support`. */
const allowed = {
  support: [],
  ir: [],
  boundary: ['ir'],
  frontend: ['ir', 'boundary'],
  passes: ['ir'],
  runtime: [],
  backend: ['ir', 'runtime'],
  driver: lower,
  lab: [...lower, 'driver'],
  'index.ts': [...lower, 'driver', 'lab'],
};
/** The folders inside these recurse into one another, as the grammar does. */
const recursive = ['frontend/checking', 'frontend/lowering'];

/** It is copied into the programs that use `dart:io`. Of the compiler, only `src/cli` calls it. */
const FOR_DART_IO = 'runtime/system.ts imports node:fs';

const source = join(root, 'src');
/** Every import of a file of `src` or of Node's, those of types and the dynamic ones too. */
const imports = readdirSync(source, { recursive: true })
  .filter((name) => /(?<!\.generated)\.ts$/.test(name))
  .map((name) => name.replaceAll(sep, '/'))
  .flatMap((file) =>
    [...read(join(source, file)).matchAll(/(?:from |import[( ])'((?:\.|node:)[^']*)'/g)].map(
      ([, target]) => ({
        file,
        target: target.startsWith('node:') ? target : posix.join(posix.dirname(file), target),
      }),
    ),
  );
const top = (path) => path.split('/')[0];
const describe = ({ file, target }) => `${file} imports ${target}`;

test('the table has every folder', () => {
  expect(readdirSync(source).sort()).toEqual([...Object.keys(allowed), 'cli'].sort());
});

test.each(Object.keys(allowed))('src/%s imports only what it may, and nothing of Node', (folder) => {
  const own = imports.filter((each) => top(each.file) === folder && describe(each) !== FOR_DART_IO);
  const strays = own.filter(({ target }) => ![folder, 'support', ...allowed[folder]].includes(top(target)));
  expect(strays.map(describe)).toEqual([]);
});

test('folders that stand side by side import one another in one direction', () => {
  const edges = imports.flatMap((each) => {
    const [from, to] = [each.file, each.target].map((path) => path.split('/').slice(0, -1));
    const fork = from.findIndex((name, depth) => name !== to[depth]);
    if (fork < 0 || fork >= to.length || recursive.includes(from.slice(0, fork).join('/'))) return [];
    return { ...each, from: from.slice(0, fork + 1).join('/'), to: to.slice(0, fork + 1).join('/') };
  });
  const next = new Map(edges.map(({ from }) => [from, new Set()]));
  for (const { from, to } of edges) next.get(from).add(to);
  const leadsBack = ({ from, to }) => {
    const reached = new Set([to]);
    for (const folder of reached) for (const other of next.get(folder) ?? []) reached.add(other);
    return reached.has(from);
  };
  expect(edges.filter(leadsBack).map(describe)).toEqual([]);
});

test('a built-in pass imports only `reifold/passes` and its own folder', () => {
  const folder = join(source, 'passes/built-in');
  const strays = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => name.replaceAll(sep, '/'))
    .flatMap((file) =>
      [...read(join(folder, file)).matchAll(/(?:from |import[( ])'([^']*)';/g)].map(([, target]) => ({
        file,
        target,
      })),
    )
    .filter(({ file, target }) => {
      const ownFolder = `${top(file).replace('.ts', '')}/`;
      const isOwn = target.startsWith('.') && posix.join(posix.dirname(file), target).startsWith(ownFolder);
      return target !== 'reifold/passes' && !isOwn;
    });
  expect(strays.map(describe)).toEqual([]);
});
