// What programs/interop cannot show: minified code, the host's event loop, and the interpreter.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bisect, compile, formatDiagnostic, interpret } from '../../src/index.ts';
import { read, root } from '../support/compile.ts';
import { workspace } from '../support/workspace.ts';

const { file, run } = workspace();

function compiled(source, options) {
  const result = compile(source, options);
  expect(result.diagnostics.map(formatDiagnostic)).toEqual([]);
  return result;
}

function outputOf(source, options) {
  const { stdout, stderr } = run(process.execPath, file('main.mjs', compiled(source, options).code));
  return stdout + stderr;
}

test.each(['interop/promises', 'programs/interop/externals'])('%s works when minified', (name) => {
  const path = join(root, 'test', name);
  expect(outputOf(read(`${path}.dart`), { minify: true })).toBe(read(`${path}.out`));
});

test('the sample of the manual prints what it says', () => {
  const [, sample] = read(join(root, 'docs/interop.md')).match(/```dart\n([^`]*)```/);
  const lines = [...sample.matchAll(/ \/\/ (.*\n)/g)].map(([, line]) => line);
  expect(outputOf(sample, { pipeline: 'O0' })).toBe(lines.join(''));
});

const CHAIN = `import 'dart:js_interop';
extension type Node(JSObject _) implements JSObject {
  external Node get parent;
  external String name;
  external void unused();
}
@JS()
external Node get leaf;
void main() {
  print('a'.toJS.toDart);
  leaf.parent.parent.name = 'root';
}`;

test('a chain of external members makes no box, and an unused member leaves no trace', () => {
  expect(compiled(CHAIN).code).not.toMatch(/_JSPlainObject|unused/);
});

test('the interpreter stops at the first call of JavaScript, and says why', () => {
  const lines = [];
  const { diagnostics } = interpret(compiled(CHAIN, { pipeline: 'O0' }).module, {
    print: (line) => lines.push(line),
  });
  expect(lines).toEqual(['a']);
  expect(diagnostics.map(({ message }) => message)).toEqual([
    "the interpreter cannot call JavaScript, as 'main' does",
  ]);
});

test('bisect gives no verdict on a run that the interpreter cannot finish', () => {
  expect(bisect(CHAIN)).toMatchObject({ ok: false, diagnostics: [{ id: 'needs-javascript' }] });
});

test('with no `process`, as on a page, an uncaught exception is reported once', () => {
  const { code } = compiled("void main() { throw 'failed'; }", { pipeline: 'O0' });
  const errors = [];
  new Function('console', 'process', code)({ error: (text) => errors.push(text) }, undefined);
  expect(errors).toEqual([expect.stringContaining('failed')]);
});
