// Follows docs/tutorial.md. A block after "as `NAME`" is saved, a `diff` edits the file named before it, and
// each `$` command of a `console` block must print what is shown, where `...` is any lines.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root, workspace } from '../support/workspace.ts';

const { run, file, read, install } = workspace();
const tutorial = readFileSync(join(root, 'docs/tutorial.md'), 'utf8');

/** The figures that any better pass may change are not held to the digit. */
const loosely = (text) =>
  text
    .replace(/%[\w.]+/g, '%value')
    .replace(/Rewrite \d+ of \d+/, 'Rewrite')
    .replace(/\d+,\d{3}(?= +\d)/g, 'count')
    .replace(/-\d+\.\d%/g, 'less')
    .replace(/ +/g, ' ');

function patternOf(shown) {
  const lines = loosely(shown).split(/(?<=\n)/);
  const escaped = (line) => line.replace(/[^\w\s]/g, '\\$&');
  return new RegExp(`^${lines.map((line) => (line === '...\n' ? '(.*\n)*' : escaped(line))).join('')}$`);
}

test('every command of the tutorial prints what it shows', () => {
  install();
  let commandCount = 0;
  for (const [, prose, language, text] of tutorial.matchAll(/(.*?)^```(\w+)\n(.*?)^```\n/gms)) {
    const name = [...prose.matchAll(/(?:as|of) `(\w+\.\w+)`/g)].at(-1)?.[1];
    if (language === 'diff') {
      const [removed, added] = text.split('\n').map((line) => line.slice(1));
      expect(read(name)).toContain(removed);
      file(name, read(name).replace(removed, added));
    } else if (language === 'console') {
      for (const [, command, shown] of text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        const { stdout, stderr, status } = run('sh', '-c', command.replace(/^npx /, 'node_modules/.bin/'));
        expect({ stderr, status }, command).toEqual({
          stderr: '',
          status: command.includes('bisect') ? 1 : 0,
        });
        expect(loosely(stdout), `${command}\n${stdout}`).toMatch(patternOf(shown));
        commandCount++;
      }
    } else if (name) file(name, text);
  }
  expect(commandCount).toBe(tutorial.match(/^\$ /gm).length);
});
