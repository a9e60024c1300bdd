// `dart:io`, in real processes. The expected values are those of the Dart VM.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { emitJavaScript } from '../../src/backend/index.ts';
import { observe } from '../../src/lab/behaviour.ts';
import { compile, read, root } from '../support/compile.ts';
import { cli, workspace } from '../support/workspace.ts';

const { folder, file, read: readHere } = workspace();
const sourceOf = (name) => read(join(root, 'test/library/io', name));
const built = (name, passes) => emitJavaScript(compile(sourceOf(name), { passes })).code;
const node = (args, options) =>
  spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8', ...options });
const isPosix = process.platform !== 'win32';

test.runIf(isPosix).each(['O0', 'O2'])('files, sinks and their errors at -%s', (passes) => {
  mkdirSync(join(folder, passes, 'folder'), { recursive: true });
  const program = join(folder, file('files.mjs', built('files.dart', passes)));
  const { stdout, stderr } = node([program], { cwd: join(folder, passes) });
  expect({ stdout, stderr }).toEqual({ stdout: sourceOf('files.out'), stderr: '' });
});

test('a list with a wrong element leaves the file as it was', () => {
  const source = `import 'dart:io';
    void main() => File('kept.txt').writeAsBytesSync(<Object>['x'].cast());`;
  file('kept.txt', 'mine');
  const { stderr } = node([file('wrong.mjs', emitJavaScript(compile(source, { passes: 'O0' })).code)]);
  expect(stderr).toContain("is not a subtype of type 'int'");
  expect(readHere('kept.txt')).toBe('mine');
});

describe('the standard streams', () => {
  let program: string | undefined;
  const argsFor = (mode) => {
    program ??= file('streams.mjs', built('streams.dart', 'O2'));
    return [program, mode];
  };
  const start = (mode) => spawn(process.execPath, argsFor(mode), { cwd: folder });
  const endOf = async (child) => {
    const [[status], stderr] = await Promise.all([once(child, 'exit'), text(child.stderr)]);
    return { status, stderr };
  };

  test('lines end with LF or CR LF, and lose a byte-order mark', () => {
    const input = 'Akept\r\n\ufeffé\r\na\rb\n\nlast\r';
    const { stdout, status } = node(argsFor('lines'), { input, env: { STATUS: '5' } });
    expect(stdout.split('\n')).toEqual(['65', '"kept\\r\\n"', '"é"', '"a\\rb"', '""', '"last\\r"', '-1', '']);
    expect(status).toBe(5);
  });

  test('the stream goes on where the lines stopped', () => {
    const input = `first\n${'0123456789é'.repeat(40_000)}`;
    expect(node(argsFor('copy'), { input }).stdout === input).toBe(true);
  });

  test('a slow reader gets all the output in its order, though the program exits', async () => {
    const child = start('flood');
    await once(child.stdout, 'readable');
    await setTimeout(100);
    const [output, end] = await Promise.all([text(child.stdout), endOf(child)]);
    const lines = Array.from({ length: 3000 }, (_, index) => `${'é'.repeat(100)}\n${index} `);
    expect(output === lines.join('') + 'x'.repeat(300_000)).toBe(true);
    expect(end).toEqual({ status: 3, stderr: 'last' });
  });

  test('a program whose reader has gone ends quietly', async () => {
    const child = start('endless');
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await endOf(child)).toEqual({ status: 0, stderr: '' });
  });

  test.each([
    ['first', 'one\n', 0],
    ['timeout', '', 0],
    ['failure', '', 1],
  ])('input that stays open does not hold up a program that is done: %s', async (mode, input, status) => {
    const child = start(mode);
    child.stdin.write(input);
    const [output, end] = await Promise.all([text(child.stdout), endOf(child)]);
    expect([output, end.status]).toEqual([input, status]);
  });

  test.runIf(existsSync('/dev/full')).each(['hasty', 'endless'])('a full disk is reported: %s', (mode) => {
    const command = `"$0" ${argsFor(mode).join(' ')} >/dev/full`;
    const { stderr, status } = spawnSync('sh', ['-c', command, process.execPath], { cwd: folder });
    expect(`${stderr}`).toMatch(/no space left on device/i);
    expect(status).toBe(1);
  });
});

test('the example filter counts the words of its input, or of files', () => {
  const args = [cli, 'run', join(root, 'examples/frequencies.dart')];
  const input = "\ufeffÉté, it's\r\nthe été THE été";
  const counts = "      3 été\n      2 the\n      1 it's\n";
  expect(node(args, { input })).toMatchObject({ stdout: counts, stderr: '', status: 0 });
  expect(node([...args, '-O0', '--interpret', 'none.txt', file('words.txt', input)])).toMatchObject({
    stdout: counts,
    stderr: 'none.txt: No such file or directory\n',
    status: 2,
  });
});

describe('the tools that repeat a run', () => {
  const program = `import 'dart:io';
    void main() {
      final log = File('log.txt')..writeAsStringSync('+\${stdin.readLineSync()}', mode: FileMode.append);
      stdout.write(log.copySync('copy.txt').readAsStringSync());
      log.deleteSync();
      print(log.existsSync());
      stdout.write('unfinished');
      exit(File('copy.txt').lengthSync());
    }`;

  test('have files in memory', () => {
    expect(observe(compile(program, { passes: 'O0' }))).toMatchObject({
      output: ['+nullfalse', 'unfinished'],
      ending: 'ends with the status 5',
    });
  });

  test.each([
    [
      ['profile', '--passes=dce', '--against=O0'],
      'changes no file[^]*.dce. the program ends with the status 7',
    ],
    [['bisect', '--passes=dce'], 'changes no file'],
    [['compare', '--time'], 'cannot be timed'],
  ])('change no real file, and say so: %s', (args, message) => {
    file('log.txt', 'old');
    const { stderr } = node([cli, ...args, file('writes.dart', program)], { input: 'new\n' });
    expect(stderr).toMatch(new RegExp(message));
    expect([readHere('log.txt'), existsSync(join(folder, 'copy.txt'))]).toEqual(['old', false]);
  });
});

test('only a program that calls the system imports a module of Node', () => {
  const codeOf = (body) =>
    emitJavaScript(compile(`import 'dart:io'; main() { ${body} }`, { passes: 'O0' })).code;
  expect(codeOf('print([const OSError(), BytesBuilder().length]);')).not.toContain('node:');
  expect(codeOf('exitCode = 1;')).not.toContain('node:');
  expect(codeOf("print(File('a').existsSync());")).toContain('from "node:fs"');
});

test.each([
  ["Directory('a');", 'Directory'],
  ['io.Process? process;', 'Process'],
  ['sleep(Duration.zero);', 'sleep'],
  ['Platform.isWindows;', 'Platform.isWindows'],
  ["File('a').openSync();", 'File.openSync'],
  ["File('a').parent;", 'FileSystemEntity.parent'],
  ['File.fromRawPath(throw 0);', 'File.fromRawPath'],
  ['stdin.echoMode = false;', 'Stdin.echoMode'],
  ['IOSink(stdout);', 'IOSink.new'],
  ['try {} on SocketException {}', 'SocketException'],
])('%s is refused by name', (statement, name) => {
  const source = `import 'dart:io'; import 'dart:io' as io; main() { ${statement} }`;
  expect(() => compile(source)).toThrow(new RegExp(`^[^\n]*'${name}' is not supported$`));
});
