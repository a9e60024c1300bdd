import { runInNewContext } from 'node:vm';
import {
  Allocate,
  buildModule,
  CallMethod,
  compile,
  definePass,
  emit,
  formatDiagnostic,
  GlobalGet,
  GlobalSet,
  Intrinsic,
  interpret,
  intrinsics,
  lower,
  NewList,
  parseIr,
  printIr,
  runPasses,
  verify,
} from 'reifold';
import { describe, expect, test } from 'vitest';

const SUM = 'int add(int a, int b) => a + b;\nvoid main() { print(add(1, 2)); }';

function ok(result) {
  expect(result.diagnostics.map(formatDiagnostic)).toEqual([]);
  return result;
}

function errors(result) {
  expect(result.ok).toBe(false);
  return result.diagnostics.map(({ id, message }) => `${id}: ${message}`);
}

function printedBy(code) {
  let output = '';
  runInNewContext(code, { console: { log: (line) => (output += `${line}\n`) } });
  return output;
}

/** The same before and after the passes, in the interpreter and as JavaScript. */
function expectOutput(module, output) {
  for (const pipeline of ['O0', 'O2']) {
    ok(runPasses(module, pipeline, { verify: true }));
    expect(ok(interpret(module)).output).toBe(output);
    expect(printedBy(ok(emit(module)).code)).toBe(output);
  }
}

describe('compiling', () => {
  test('a string becomes JavaScript', () => {
    expect(printedBy(ok(compile(SUM)).code)).toBe('3\n');
  });

  test('a mistake is plain data, with its place', () => {
    const { diagnostics } = compile("void main() {\n  int a = 'one';\n}", { path: 'a.dart' });
    expect(diagnostics).toMatchObject([
      { severity: 'error', location: { path: 'a.dart', line: 2, column: 11, start: 24, end: 29 } },
    ]);
    expect(JSON.parse(JSON.stringify(diagnostics))).toEqual(diagnostics);
    expect(formatDiagnostic(diagnostics[0])).toMatch(/^a\.dart:2:11: error: /);
  });

  test('roots are exported', () => {
    expect(ok(compile(SUM, { roots: ['add'] })).code).toMatch(/export .*add/);
    expect(errors(compile(SUM, { roots: ['sub'] }))).toEqual(["unknown-root: there is no function 'sub'"]);
  });

  test('a module goes through text unchanged', () => {
    const text = printIr(ok(lower(SUM)).module);
    const { module } = ok(parseIr(text, { path: 'any name' }));
    expect(printIr(module)).toBe(text);
    expect(printIr(module, module.functions.get('add'))).toMatch(/^function add\(/);
    expectOutput(module, '3\n');
  });

  test('nothing is thrown, whatever is passed', () => {
    const calls = [compile, lower, parseIr, buildModule, runPasses, verify, interpret, emit];
    for (const call of calls)
      for (const junk of [undefined, null, 42]) expect(call(junk, junk).ok).toBe(false);
    expect(parseIr('rir 1\nfunction {').diagnostics[0].location.line).toBe(2);
  });

  test('each intrinsic stands under its name', () => {
    expect(Object.values(intrinsics).map(({ name }) => name)).toEqual(Object.keys(intrinsics));
  });
});

describe('interpreting', () => {
  const run = (source, options) => interpret(ok(lower(source)).module, options);

  test('an uncaught exception is an ending', () => {
    expect(run("void main() { print(1); throw StateError('no'); }")).toMatchObject({
      ok: true,
      output: '1\n',
      ending: { kind: 'uncaught', className: 'StateError' },
    });
  });

  test('steps can be limited, and lines taken as they come', () => {
    const lines = [];
    const { ending } = run("void main() { print('a'); for (;;) {} }", {
      maxSteps: 1000,
      print: (line) => lines.push(line),
    });
    expect([ending.kind, lines]).toEqual(['out-of-steps', ['a']]);
  });

  test('it takes a main', () => {
    expect(errors(run('int one() => 1;'))).toEqual(["no-main: there is no 'main' function to run"]);
  });
});

describe('passes', () => {
  const withPass = (pass, pipeline = 'O0,mine') =>
    compile(SUM, { pipeline, passes: [definePass({ name: 'mine', ...pass })] });

  test('a pass is named in the pipeline, with its options', () => {
    const run = (fn, cx) => {
      for (const sum of fn.instructionsOf(Intrinsic)) {
        if (sum.data.intrinsic !== intrinsics['num.add']) continue;
        cx.replace(sum, cx.constants.primitive(cx.option('to')), 'a test');
      }
    };
    const { code } = ok(withPass({ options: { to: { default: 0, summary: '' } }, run }, 'mine(to=7),O2'));
    expect(printedBy(code)).toBe('7\n');
  });

  test('a pass that throws is named, with the function and what it threw', () => {
    const cause = new Error('oops');
    const run = (fn) => {
      if (fn.name === 'add') throw cause;
    };
    expect(withPass({ run }).diagnostics).toMatchObject([
      { id: 'pass-failed', message: "the pass 'mine' failed in add: oops", cause, location: { line: 1 } },
    ]);
  });

  test('a module that a pass broke is refused from then on', () => {
    const { module } = ok(lower(SUM));
    const run = (fn, cx) => fn.name === 'add' && cx.remove(fn.entry.terminator, 'a test');
    expect(errors(runPasses(module, 'mine', { passes: [{ name: 'mine', run }] }))[0]).toMatch(
      /^pass-broke-ir: the pass 'mine' broke the IR:\n {2}in add/,
    );
    for (const result of [verify(module), emit(module), interpret(module), runPasses(module, 'O1')])
      expect(errors(result)[0]).toMatch(/^invalid-ir: in add/);
  });

  test('a wrong pipeline is an error, and a poor order a warning', () => {
    expect(errors(compile(SUM, { pipeline: 'inlin' }))).toEqual([
      "bad-pipeline: there is no pass 'inlin'; did you mean 'inline'?",
    ]);
    expect(withPass({ bestAfter: { dce: 'it tidies' }, run() {} }, 'mine,dce')).toMatchObject({
      ok: true,
      diagnostics: [{ id: 'pass-order', severity: 'warning' }],
    });
  });

  test('an observer sees the passes that are not skipped', () => {
    const seen = [];
    const observer = { beforePass: ({ name }) => seen.push(name) };
    ok(compile(SUM, { pipeline: 'gvn,inline,dce', skip: ['inline'], observer }));
    expect(seen).toEqual(['gvn', 'dce']);
  });
});

describe('building', () => {
  const withMain = (imports, body) =>
    buildModule({ functions: ['print'], ...imports }, (m) => {
      const main = m.addFunction({ name: 'main', resultType: m.types.void }, (b) =>
        body(m, b, (value) => b.call(m.libraryFunction('print'), [value], m.types.void)),
      );
      m.setMain(main);
    });

  const addToList = (m, b, print) => {
    const type = m.types.list(m.types.int);
    const list = b.emit(NewList, {}, [b.descriptor(type)], type);
    b.emit(CallMethod, { class: type.class, selector: m.selector('add(1)') }, [list, b.constant(4)]);
    print(list);
  };

  test("the library's methods are linked", () => {
    expectOutput(ok(withMain({ methods: ['List.add(1)'] }, addToList)).module, '[4]\n');
  });

  test('a method that is not imported is an error', () => {
    expect(withMain({}, addToList).diagnostics).toMatchObject([
      { id: 'missing-method', help: expect.stringContaining("'List.add(1)'") },
    ]);
  });

  test("the library's classes are linked", () => {
    const imports = { functions: ['print', 'StringBuffer.new'], classes: ['StringBuffer'] };
    const { module } = ok(
      withMain(imports, (m, b, print) => {
        const type = m.types.interface(m.libraryClass('StringBuffer'));
        print(b.call(m.libraryFunction('StringBuffer.new'), [b.constant('text')], type));
      }),
    );
    expectOutput(module, 'text\n');
  });

  test("the library calls a built class's methods, and names that it has are free", () => {
    const { module } = ok(
      withMain({}, (m, b, print) => {
        const [plain, named] = [m.addClass('List'), m.addClass('List')];
        const entry = m.addFunction({ name: 'print', resultType: m.types.string }, (method) => {
          method.addParameter({ role: 'receiver', type: m.types.thisType(named) });
          method.return(method.constant('named'));
        });
        m.addMethod(named, 'toString()', entry);
        for (const cls of [plain, named]) print(b.emit(Allocate, { class: cls }, []));
      }),
    );
    expectOutput(ok(parseIr(printIr(module))).module, "Instance of 'List'\nnamed\n");
  });

  test('a loop over a variable and a global', () => {
    const { module } = ok(
      withMain({}, (m, b, print) => {
        const { int } = m.types;
        const global = m.addGlobal('total', int, m.constants.primitive(0));
        const add = (x, y) => b.intrinsic(intrinsics['num.add'], [x, y], int);
        const [i, body, exit] = [b.newVariable('i', int), b.newBlock(), b.newBlock()];
        b.write(i, b.constant(0));
        const header = b.enterLoop();
        b.branch(b.intrinsic(intrinsics['num.less'], [b.read(i), b.constant(5)]), body, exit);
        b.enter(body);
        b.emit(GlobalSet, { global }, [add(b.emit(GlobalGet, { global }, []), b.read(i))]);
        b.write(i, add(b.read(i), b.constant(1)));
        b.jump(header);
        b.enter(exit);
        print(b.emit(GlobalGet, { global }, []));
      }),
    );
    expectOutput(module, '10\n');
  });

  test('with no main, the functions are exported', () => {
    const { module } = ok(
      buildModule({}, (m) =>
        m.addFunction({ name: 'one', resultType: m.types.int }, (b) => b.return(b.constant(1))),
      ),
    );
    expect(ok(emit(ok(runPasses(module, 'O2')).module)).code).toMatch(/export .*one/);
  });

  test.each([
    [{ functions: ['prnt'] }, () => {}, "unknown-import: the library has no function 'prnt'"],
    [{ functions: ['_throwTypeError'] }, () => {}, 'unknown-import'],
    [{ classes: ['Lst'] }, () => {}, "unknown-import: the library has no class 'Lst'"],
    [{ methods: ['length'] }, () => {}, "unknown-import: the library has no method 'length'"],
    [{}, (m) => m.libraryFunction('identical'), "build-failed: the function 'identical' is not among"],
    [{}, (m) => m.selector('add(('), "build-failed: 'add((' is not a selector"],
    [{}, (m) => m.error('no'), 'frontend-error: no'],
    [{}, (m, b) => b.call(m.libraryFunction('print'), [], m.types.void), 'invalid-ir: in main'],
    [
      {},
      (m) => {
        const cls = m.addClass('A');
        m.setHeader(cls, { superclass: m.types.interface(cls) });
      },
      'cyclic-hierarchy',
    ],
  ])('mistake %#', (imports, body, words) => {
    expect(errors(withMain(imports, body))[0]).toContain(words);
  });
});

test.each([
  [null, "entry 1 of 'passes' is not a pass"],
  [{ name: 'late', async run() {} }, "the pass 'late' is async, and nothing waits for a pass"],
])('what cannot run as a pass is refused: %#', (pass, message) => {
  expect(compile('void main() {}', { passes: [pass] }).diagnostics).toMatchObject([
    { id: 'bad-pipeline', message },
  ]);
});
