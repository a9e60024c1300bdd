// The command line starts from V8's bytecode, which V8 itself runs unchecked.
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root, workspace } from '../support/workspace.ts';

const { folder, file } = workspace();

test('incomplete bytecode is left unused, and made again', () => {
  const dist = join(folder, 'dist');
  // Without the samples, the new bytecode is made at once.
  const filter = (path) => !/\.dart$|[\\/]types$/.test(path);
  cpSync(join(root, 'dist'), dist, { recursive: true, filter });
  cpSync(join(root, 'package.json'), join(folder, 'package.json'));
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
  const env = { ...process.env, NODE_OPTIONS: '', XDG_CACHE_HOME: join(folder, 'cache') };
  const node = (name, ...args) =>
    spawnSync(process.execPath, [name, ...args], { cwd: folder, env, encoding: 'utf8' });

  const name = readdirSync(dist).find((each) => each.endsWith(`${process.versions.v8}.bytecode`));
  const bytes = readFileSync(join(dist, name));
  writeFileSync(join(dist, name), bytes.fill(0, bytes.length >> 1));
  const app = file('app.dart', 'main() => print(42);');
  expect(node('dist/cli.js', 'run', app)).toMatchObject({ status: 0, stdout: '42\n', stderr: '' });

  const probe = "import { script } from './dist/load.js'; console.log(script.cachedDataRejected);";
  expect(node(file('probe.js', probe)).stdout).toBe('false\n');
});
