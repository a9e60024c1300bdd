import {
  chmodSync,
  chownSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, workspace } from '../support/workspace.ts';

const { folder, file, read, run, reifold } = workspace();
const at = (name) => join(folder, name);
const shell = (line) =>
  run('sh', '-c', `reifold() { "$0" "$CLI" "$@"; }; CLI=$1; ${line}`, process.execPath, cli);
/** No file may pass 512 bytes. As on a full disk, the write that gets there is short, and the next one fails. */
const onFullDisk = (line) => shell(`ulimit -f 1; ${line}`);
const unwritten = (name) => ({ status: 2, stderr: expect.stringContaining(`cannot write ${name}`) });

const hello = file('hello.dart', "void main() { print('hello'); }");
const longSource = `void main() { print('${'long '.repeat(400)}'); }`;
const long = file('long.dart', longSource);

describe.skipIf(process.platform === 'win32')('on a full disk', () => {
  test.each(['build', 'build --source-map', 'opt', 'explore'])(
    '%s leaves its output as it was',
    (command) => {
      file('kept', 'earlier');
      const before = readdirSync(folder);
      expect(onFullDisk(`reifold ${command} ${long} -o kept`)).toMatchObject(unwritten("'kept'"));
      expect(onFullDisk(`reifold ${command} ${long} -o new`)).toMatchObject(unwritten("'new'"));
      expect([read('kept'), readdirSync(folder)]).toEqual(['earlier', before]);
    },
  );

  test.each([
    `opt ${long}`,
    `run ${long}`,
    `run --interpret ${long}`,
    'passes --json',
    'opt --help',
    'fuzz --print',
  ])('%s > FILE fails', (command) => {
    expect(onFullDisk(`reifold ${command} > redirected`)).toMatchObject(unwritten('to standard output'));
  });

  test('-o /dev/stdout > FILE fails', () => {
    expect(onFullDisk(`reifold opt ${long} -o /dev/stdout > redirected`)).toMatchObject(
      unwritten("'/dev/stdout'"),
    );
  });

  test('messages that are cut short give status 2', () => {
    file('wrong.dart', `void main() { ${'print(absent);'.repeat(20)} }`);
    expect(onFullDisk('reifold check wrong.dart 2> messages').status).toBe(2);
  });

  test('test --update leaves the test as it was', () => {
    const text = `// passes: dce\n${longSource}\n// output:\n`;
    expect(onFullDisk(`reifold test --update ${file('case.dart', text)}`)).toMatchObject(
      unwritten("'case.dart'"),
    );
    expect(read('case.dart')).toBe(text);
  });

  test('new-pass leaves nothing behind', () => {
    const before = readdirSync(folder);
    expect(onFullDisk('reifold new-pass demo')).toMatchObject(unwritten("'demo.ts'"));
    expect(readdirSync(folder)).toEqual(before);
  });

  test('reduce tells of its temporary file', () => {
    expect(onFullDisk(`reifold reduce ${long} --check true`)).toMatchObject(unwritten(''));
  });

  test('a module is not replaced without its map', () => {
    file('commented.dart', `// ${'comment '.repeat(2000)}\nvoid main() {}`);
    const outputs = [file('pair.mjs', 'module'), file('pair.mjs.map', 'map')];
    const outcome = shell('ulimit -f 8; reifold build commented.dart --source-map -o pair.mjs');
    expect(outcome).toMatchObject(unwritten("'pair.mjs.map'"));
    expect(outputs.map(read)).toEqual(['module', 'map']);
  });

  test.each([10, 5000])('a file of %d bytes with two names stays as it was', (length) => {
    const name = file(`linked${length}`, 'x'.repeat(length));
    linkSync(at(name), at(`${name}.other`));
    expect(onFullDisk(`reifold opt ${long} -o ${name}`)).toMatchObject(unwritten(`'${name}'`));
    expect(read(name)).toBe('x'.repeat(length));
  });
});

describe.skipIf(process.platform === 'win32')('an output', () => {
  const ir = reifold('opt', hello).stdout;

  test.each([
    '-o /dev/stdout >> log',
    '-o /dev/stderr 2>> log',
    '-o /dev/fd/3 3>> log',
    '-o /dev/stdout | cat >> log',
    '-o to-stdout >> log',
  ])('%s is added to the log', (words) => {
    file('log', 'earlier\n');
    shell(`ln -sf /dev/stdout to-stdout; reifold opt ${hello} ${words}`);
    expect(read('log')).toBe(`earlier\n${ir}`);
  });

  test('at /dev/stdout follows the reports, and has no source map', () => {
    shell(`reifold opt ${hello} --stats -o /dev/stdout > log`);
    expect(read('log')).toBe(reifold('opt', hello, '--stats').stdout + ir);
    expect(shell(`reifold build ${hello} --source-map -o /dev/stdout >> log`)).toMatchObject(
      unwritten('a source map'),
    );
  });

  test('is written though nobody reads the reports', () => {
    shell(`reifold opt ${hello} --print-after=all -o unread.rir | true`);
    expect(read('unread.rir')).toBe(ir);
  });

  test('goes through dangling links, and its map beside it', () => {
    mkdirSync(at('links/deep'), { recursive: true });
    symlinkSync('links/deep', at('shortcut'));
    symlinkSync('../target.mjs', at('links/deep/second'));
    symlinkSync('shortcut/second', at('first'));
    expect(reifold('build', hello, '--source-map', '-o', 'first').status).toBe(0);
    expect(lstatSync(at('first')).isSymbolicLink()).toBe(true);
    expect(readdirSync(at('links'))).toEqual(['deep', 'target.mjs', 'target.mjs.map']);
    expect(run(process.execPath, 'links/target.mjs').stdout).toBe('hello\n');
  });

  test('at a link to itself is refused', () => {
    symlinkSync('loop', at('loop'));
    expect(reifold('opt', hello, '-o', 'loop')).toMatchObject(unwritten("'loop'"));
  });

  test('may have the longest name, but then no map', () => {
    const name = 'n'.repeat(255);
    expect(reifold('opt', hello, '-o', name).status).toBe(0);
    expect(reifold('build', hello, '--source-map', '-o', name)).toMatchObject(unwritten(`'${name}.map'`));
    expect(read(name)).toBe(ir);
  });

  test('keeps its mode and its owner', () => {
    chmodSync(at(file('private', '')), 0o700);
    if (process.getuid() === 0) chownSync(at('private'), 1234, 5678);
    const { mode, uid, gid } = statSync(at('private'));
    reifold('opt', hello, '-o', 'private');
    expect(statSync(at('private'))).toMatchObject({ mode, uid, gid, size: ir.length });
  });

  test('changes under each of its names', () => {
    linkSync(at(file('one', 'x'.repeat(5000))), at('two'));
    reifold('opt', hello, '-o', 'one');
    expect([read('one'), read('two')]).toEqual([ir, ir]);
  });

  test('that is a named pipe is written to', () => {
    expect(shell(`mkfifo fifo; cat fifo & reifold opt ${hello} -o fifo; wait`).stdout).toBe(ir);
    expect(statSync(at('fifo')).isFIFO()).toBe(true);
  });

  test('of reduce is checked before the work starts', () => {
    expect(reifold('reduce', hello, '--check', 'touch started', '-o', 'absent/out')).toMatchObject(
      unwritten("'absent/out'"),
    );
    expect(existsSync(at('started'))).toBe(false);
  });
});
