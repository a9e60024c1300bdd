import { readdirSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { read, root } from './support/compile.ts';

const lower = ['ir', 'frontend', 'passes', 'runtime', 'backend'];
/** The table of docs/architecture.md. Every folder may import `support`. */
const allowed = {
  support: [],
  ir: [],
  frontend: ['ir'],
  passes: ['ir'],
  runtime: [],
  backend: ['ir', 'runtime'],
  driver: lower,
  lab: [...lower, 'driver'],
};

test.each(Object.keys(allowed))('src/%s imports only what it may, and nothing of Node', (folder) => {
  const source = join(root, 'src');
  const files = readdirSync(join(source, folder), { recursive: true }).filter((name) =>
    /(?<!\.generated)\.ts$/.test(name),
  );
  const strays = files.flatMap((name) => {
    const path = join(source, folder, name);
    return [...read(path).matchAll(/(?:from |import\()'((?:\.|node:)[^']*)'/g)]
      .map(([, target]) =>
        target.startsWith('node:') ? target : relative(source, join(dirname(path), target)),
      )
      .filter((target) => ![folder, 'support', ...allowed[folder]].includes(target.split(sep)[0]))
      .map((target) => `${name} imports ${target}`);
  });
  expect(strays).toEqual([]);
});
