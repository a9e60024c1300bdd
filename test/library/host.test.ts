// What the library takes from the process that runs the program, and never from the one that compiles it.
import { execFileSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { sep } from 'node:path';
import { expect, test } from 'vitest';
import { emitJavaScript } from '../../src/backend/index.ts';
import { interpret } from '../../src/ir/interpreter/index.ts';
import { compile } from '../support/compile.ts';

function node(module, { flags = [], before = '', ...options }) {
  const input = `${before}\n${emitJavaScript(module).code}`;
  return execFileSync(process.execPath, [...flags, '--input-type=module'], {
    input,
    encoding: 'utf8',
    ...options,
  });
}

test('local times follow the zone of the running program', () => {
  const module = compile(`void main() {
    for (final time in [DateTime(2021, 1, 1), DateTime(2021, 3, 14, 2, 30), DateTime(2021, 11, 7, 1, 30)]) {
      print([time, time.toUtc(), time.timeZoneOffset.inMinutes]);
    }
  }`);
  expect(node(module, { env: { ...process.env, TZ: 'America/New_York' } }).split('\n')).toEqual([
    '[2021-01-01 00:00:00.000, 2021-01-01 05:00:00.000Z, -300]',
    '[2021-03-14 03:30:00.000, 2021-03-14 07:30:00.000Z, -240]',
    '[2021-11-07 01:30:00.000, 2021-11-07 05:30:00.000Z, -240]',
    '',
  ]);
});

test('Uri.base is the working directory', () => {
  const module = compile('void main() { print(Uri.base.toFilePath()); print(Uri.base.resolve("a")); }');
  const cwd = realpathSync(tmpdir());
  expect(node(module, { cwd }).split('\n')[0]).toBe(cwd + sep);

  const lines = [];
  for (const workingDirectory of ['/a b/#', 'C:\\b']) {
    interpret(module, { print: (line) => lines.push(line), workingDirectory });
  }
  expect(lines).toEqual(['/a b/#/', 'file:///a%20b/%23/a', 'C:\\b\\', 'file:///C:/b/a']);
});

test('a collected object clears its weak references and is finalized in the zone of the finalizer', () => {
  const module = compile(`
    import 'dart:async';
    class Token { String toString() => 'token'; }
    final events = <String>[];
    final notes = Expando<Object>();
    late Finalizer<Object> finalizer;
    WeakReference<Object> drop() {
      final object = Object(), key = Object();
      notes[object] = () => object;
      finalizer..attach(object, 'detached', detach: key)..attach(object, Token())..detach(key);
      return WeakReference(object);
    }
    void main() {
      runZoned(() {
        finalizer = Finalizer((token) => events.add('$token in \${Zone.current[#name]}'));
      }, zoneValues: {#name: 'inner'});
      final reference = drop();
      var turns = 0;
      Timer.periodic(Duration(milliseconds: 1), (timer) {
        if (events.isEmpty && ++turns < 500) return;
        timer.cancel();
        print([events, reference.target, notes[notes]]);
        finalizer.detach(notes);
      });
    }`);
  const collecting = { flags: ['--expose-gc'], before: 'setInterval(gc, 1).unref();' };
  expect(node(module, collecting)).toBe('[[token in inner], null, null]\n');
});
