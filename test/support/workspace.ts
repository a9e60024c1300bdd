import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const root = fileURLToPath(new URL('../../', import.meta.url));
export const cli = join(root, 'dist/cli.js');

/** An empty folder, as a user's, which goes when the tests of the file are over. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'reifold-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const run = (command, ...args) => spawnSync(command, args, { cwd: folder, encoding: 'utf8' });
  return {
    folder,
    run,
    reifold: (...args) => run(process.execPath, cli, ...args),
    tsc: (...args) => run(process.execPath, join(root, 'node_modules/typescript/bin/tsc'), ...args),
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    file(name, text) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
      return name;
    },
    /** Does what `npm install` does with a folder. */
    install() {
      mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
      symlinkSync(root, join(folder, 'node_modules/reifold'));
      symlinkSync(cli, join(folder, 'node_modules/.bin/reifold'));
    },
  };
}
