import { spawn, spawnSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eachMapping, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { compile, emit, interpret, parseIr, printIr } from '../src/index.ts';
import { explore } from '../src/lab/explorer/explore.ts';
import { SourceFile } from '../src/support/source.ts';
import { outputOf, read, root } from './support/compile.ts';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'reifold-debugging-')));
afterAll(() => rmSync(folder, { recursive: true }));

const cli = join(root, 'dist/cli.js');
const node = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
const reifold = (...args) => node(cli, ...args);

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

mkdirSync(join(folder, 'lib/core'), { recursive: true });
mkdirSync(join(folder, 'out'));

// It has the path of one of the core library's files, a byte-order mark and CRLF.
file(
  'lib/core/list.dart',
  `\ufeffclass Base {
  Base(int x) { check(x); }
  void check(int x) { /* é😀 */ if (x > 0) throw StateError('big'); }
}
class Foo extends Base {
  Foo(super.x);
  factory Foo.make(int x) => Foo(x);
}`.replaceAll('\n', '\r\n'),
);
const app = file(
  'my é#app.dart',
  `import 'lib/core/list.dart';
mixin Maker { Foo make(int x) => Foo.make(x); }
class User with Maker { Foo get foo => make(1); }
final lazy = [User()]
    .map((user) => user.foo)
    .first;
Iterable<Foo> all() sync* { yield lazy; }
void main() {
  @pragma('reifold:never-inline')
  void visit() { all().forEach(print); }
  try { visit(); } catch (_, trace) { print(trace); }
  final dynamic again = visit;
  again();
}`,
);

/** The frames in the user's files, without their numbers. */
const ownFrames = (text) =>
  [...text.matchAll(/^#\d+ +(.*)$/gm)].map(([, frame]) => frame).filter((frame) => !frame.includes('(dart:'));

describe('the stack under run', () => {
  const inner = [
    'Base.check (lib/core/list.dart:3:43)',
    'Base.new (lib/core/list.dart:2:17)',
    'Foo.new (lib/core/list.dart:6:3)',
    'Foo.make (lib/core/list.dart:7:30)',
    `Maker.make (${app}:2:38)`,
    `User.foo (${app}:3:40)`,
    `lazy.<anonymous closure> (${app}:5:25)`,
    `lazy (${app}:6:6)`,
    `all (${app}:7:35)`,
    `main.visit (${app}:10:24)`,
  ];

  test.each(['-O0', '-O2', '--interpret'])('%s shows every call, caught or not', (flag) => {
    const { status, stdout, stderr } = reifold('run', app, flag);
    expect(status).toBe(1);
    expect(ownFrames(stdout)).toEqual([...inner, `main (${app}:11:9)`]);
    expect(ownFrames(stderr)).toEqual([...inner, `main (${app}:13:3)`]);
    expect(stderr).toMatch(/^Unhandled exception:\nBad state: big\n(#\d+ .*\.dart:\d+:\d+\)\n)+$/);
    expect(stderr).toMatch(/ Iterable\.forEach \(dart:core\/iterable\.dart:/);
  });

  test('--watch shows the same', async () => {
    const child = spawn(process.execPath, [cli, 'run', '--watch', app], { cwd: folder });
    onTestFinished(() => child.kill());
    let stderr = '';
    for await (const chunk of child.stderr.setEncoding('utf8')) {
      stderr += chunk;
      if (stderr.includes(' main (')) break;
    }
    expect(ownFrames(stderr)).toEqual([...inner, `main (${app}:13:3)`]);
  });

  test('a stack overflow shows its cycle once', () => {
    const source = 'int f(int n) => g(n + 1) + 1;\nint g(int n) => f(n) + 2;\nvoid main() { print(f(0)); }';
    const { stderr } = reifold('run', file('deep.dart', source));
    expect(stderr).toMatch(
      /Overflow\n(#\d +[fg] \(deep.*\n){2,5}\.\.\. +the 2 frames above repeat; the rest is cut\n$/,
    );
  });

  const stackOf = (source) => interpret(compile(source).module).ending.stack;

  test('recursion that ends is counted', () => {
    expect(stackOf('int f(int n) => n == 0 ? throw 1 : f(n - 1) + 1;\nvoid main() { f(30); }')).toBe(
      [
        '#0      f (main.dart:1:26)',
        '#1      f (main.dart:1:36)',
        '...     the frame above repeats 29 more times',
        '#31     main (main.dart:2:15)',
      ].join('\n'),
    );
  });

  test("a failed check is at the member that makes it, with no frame of the library's helpers", () => {
    const source = `class Box<T> { void put(T x) {} }\nvoid main() { Box<Object> b = Box<int>(); b.put(''); }`;
    expect(stackOf(source)).toBe('#0      Box.put (main.dart:1:21)\n#1      main (main.dart:2:45)');
  });
});

describe('build --source-map', () => {
  test.each([[[]], [['-O0', '--minify']], [['--minify']]])(
    '%j gives Node the places in the source',
    (flags) => {
      expect(reifold('build', app, '-o', 'out/a #1.mjs', '--source-map', ...flags).stderr).toBe('');
      const map = JSON.parse(read(join(folder, 'out/a #1.mjs.map')));
      expect(map.sources).toEqual(expect.arrayContaining(['../lib/core/list.dart', '../my%20é%23app.dart']));
      expect(map.sourcesContent[map.sources.indexOf('../my%20é%23app.dart')]).toBe(read(join(folder, app)));
      expect(map.ignoreList.map((index) => map.sources[index])).toContain('dart:core/errors.dart');

      const { stderr } = node('--enable-source-maps', '--stack-trace-limit=50', 'out/a #1.mjs');
      // A map counts UTF-16 units, and so the emoji twice.
      expect(stderr).toContain(`(${join(folder, 'lib/core/list.dart')}:3:44)`);
      expect(stderr).toContain(`at main.visit (${join(folder, app)}:10:24)`);
      expect(stderr).toContain(`at main (${join(folder, app)}:13:3)`);
    },
  );

  test('the map of a link lies beside the file that it leads to', () => {
    symlinkSync(file('out/real.mjs', ''), join(folder, 'link.mjs'));
    reifold('build', app, '-o', 'link.mjs', '--source-map');
    expect(node('--enable-source-maps', 'link.mjs').stderr).toContain(`(${join(folder, app)}:`);
  });

  test('a build that fails leaves both outputs whole', () => {
    const hello = file('hello.dart', "void main() { print('hello'); }");
    mkdirSync(join(folder, 'kept/b.mjs.map'), { recursive: true });
    file('kept/b.mjs', 'earlier');
    expect(reifold('build', hello, '-o', 'kept/b.mjs', '--source-map')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("cannot write 'kept/b.mjs.map': it is a directory"),
    });
    expect(read(join(folder, 'kept/b.mjs'))).toBe('earlier');
    expect(reifold('build', hello, '-o', hello, '--source-map').stderr).toContain('it is also the input');
    expect(reifold('build', hello, '-o', 'kept', '--source-map').stderr).toContain('not a plain file');
    expect(readdirSync(join(folder, 'kept'))).toEqual(['b.mjs', 'b.mjs.map']);
    expect(readdirSync(folder).filter((name) => name.includes('.map'))).toEqual([]);
  });
});

describe('the sourceMap of the API', () => {
  /** The source from where the first `text` in the code is mapped to. */
  function sourceAt({ code, sourceMap }, text) {
    const before = code.slice(0, code.indexOf(text)).split('\n');
    const place = { line: before.length, column: before.at(-1).length };
    const { source, line, column } = originalPositionFor(new TraceMap(sourceMap), place);
    const content = sourceMap.sourcesContent[sourceMap.sources.indexOf(source)];
    return content.split('\n')[line - 1].slice(column).trim();
  }

  test('gives each part of a folded expression, and each condition, its own place', () => {
    const source = `
      class Cell { int? value; Cell? next; }
      int half(int n) => n
        >> 1;
      int sum(Cell cell, bool flag) {
        final list = [1, 2];
        if (cell.next != null) list.add(3);
        if (
          flag
        ) print('on');
        return half(cell
          .value
          !)
          * list
          [7];
      }`;
    const result = compile(source, { roots: ['sum'], sourceMap: true });
    expect(sourceAt(result, 'if (flag)')).toBe('flag');
    expect(sourceAt(result, 'console.log("on")')).toBe("print('on');");
    expect(sourceAt(result, 'cell.value')).toBe('value');
    expect(sourceAt(result, 'failNullCheck();')).toBe('!)');
    expect(sourceAt(result, '_throwIndexError(7')).toBe('[7];');
    expect(result.sourceMap.names).toContain('sum');
  });

  test.each(['O0', 'O2'])('changes no byte of the code at %s, and points inside its sources', (pipeline) => {
    const source = read(join(root, 'test/programs/apps-core/di_container.dart'));
    const { code, sourceMap, module } = compile(source, { pipeline, sourceMap: true });
    expect(emit(module)).toEqual({ ok: true, diagnostics: [], code });
    const lines = new Map(
      sourceMap.sources.map((name, i) => [name, sourceMap.sourcesContent[i].split('\n')]),
    );
    const pointedAt = [];
    eachMapping(new TraceMap(sourceMap), ({ source, originalLine, originalColumn }) => {
      if (source) pointedAt.push(lines.get(source)[originalLine - 1][originalColumn] ?? ' ');
    });
    expect(pointedAt.join('')).toMatch(/^\S{1000,}$/);
  });

  test('maps text IR to its own lines', () => {
    const text = printIr(compile("void main() { print('hi'); }").module);
    const result = emit(parseIr(text, { path: 'hi.rir' }).module, { sourceMap: true });
    expect(result.sourceMap.sources).toEqual(['hi.rir']);
    expect(sourceAt(result, 'console.log("hi')).toContain('Intrinsic io.print "hi"');
  });
});

test('the explorer finds the JavaScript of a function and of a method', () => {
  const source = 'class A { int size() => 1; }\nvoid main() { print(A().size()); }';
  const { module } = compile(source, { pipeline: 'O0' });
  const options = { optimize() {}, progress() {} };
  const { functions, javaScript } = explore(new SourceFile('main.dart', source), module, options);
  const codeOf = (wanted) => {
    const { start, end } = functions.find(({ name }) => name === wanted).code;
    return javaScript.slice(start, end);
  };
  expect(codeOf('A.size')).toBe('size() {\n    return 1;\n  }');
  expect(codeOf('main')).toMatch(/^function main\(\) {\n( .*\n)+}$/);
});

describe('a failed cast', () => {
  const source = `
    class Box<T> { void put(T x) {} }
    sealed class Result<T> {}
    class Ok<T> extends Result<T> {}
    class Err<T> extends Result<T> {}
    class Animal { void eat(covariant Object food) {} }
    class Cat extends Animal { void eat(String food) {} }
    class Lion extends Cat {}
    @pragma('reifold:never-inline')
    T hide<T>(T x) => x;
    @pragma('reifold:never-inline')
    int sure(int? x) => x as int;
    @pragma('reifold:never-inline')
    Ok<int> ok(Result<int> r) => r as Ok<int>;
    void show(void Function() f) { try { f(); } on TypeError catch (e) { print(e); } }
    void main() {
      show(() => hide<Object>('a') as int);
      show(() { int x = hide<dynamic>(2.5); print(x); });
      show(() { sure(1); sure(null); });
      show(() { ok(Ok()); ok(Err()); });
      show(() => hide<Box<Object>>(Box<int>()).put('s'));
      show(() => hide<Animal>(Cat()).eat(1));
      show(() => hide<dynamic>(Box<bool>()).put(null));
      show(() => hide<dynamic>((int x) => x)(Lion()));
      show(() => hide<Object>(Box<int>()) as Cat);
      show(() => hide<Object>(Cat()) as Lion);
      show(() => hide<Object>(int) as String);
    }`;
  const messages = (kept) =>
    [
      ['String', 'int'],
      ['double', 'int'],
      ['Null', 'int'],
      [`Err${kept}`, 'Ok<int>'],
      ['String', 'int'],
      ['int', 'String'],
      ['Null', 'bool'],
      ['Lion', 'int'],
      [`Box${kept}`, 'Cat'],
      ['Cat', 'Lion'],
      ['Type', 'String'],
    ]
      .map(([actual, target]) => `TypeError: type '${actual}' is not a subtype of type '${target}'\n`)
      .join('');

  test.each([
    ['O0', '<int>'],
    ['O2', ''],
  ])('names both types at %s, in JavaScript, in the interpreter and through text IR', (pipeline, kept) => {
    const { module } = compile(source, { pipeline });
    expect(outputOf(module)).toBe(messages(kept));
    expect(interpret(parseIr(printIr(module)).module).output).toBe(messages(kept));
  });
});
