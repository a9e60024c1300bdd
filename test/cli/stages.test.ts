// What a compilation shows on a terminal, which util-linux's `script` provides.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { cli, workspace } from '../support/workspace.ts';

const { folder, file } = workspace();
const hasScript = `${spawnSync('script', ['--version']).stdout}`.includes('util-linux');
const ERASE_LINE = '\x1b[2K';

test.runIf(hasScript)(
  'a slow stage is shown while it lasts, and erased before the program prints',
  async () => {
    file('app.dart', 'main() => print(42);');
    file(
      'slow.mjs',
      `import { existsSync } from 'node:fs';
    const pause = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    export default { name: 'slow', summary: 'Waits.', runOnModule() {
      for (let turn = 0; turn < 2000 && !existsSync('seen'); turn++) pause();
    } };`,
    );
    const command = 'stty cols 0; "$NODE" "$CLI" run app.dart --load ./slow.mjs --passes slow';
    const env = { ...process.env, NODE: process.execPath, CLI: cli, TERM: 'xterm' };
    const terminal = spawn('script', ['-qec', command, '/dev/null'], { cwd: folder, env });
    let shown = '';
    terminal.stdout.on('data', (text) => {
      shown += text;
      if (shown.includes('optimizing: slow')) file('seen', '');
    });
    const [status] = await once(terminal, 'close');
    expect(shown).toContain('optimizing: slow');
    expect([shown.split(ERASE_LINE).at(-1), status]).toEqual(['42\r\n', 0]);
  },
);
