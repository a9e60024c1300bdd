import { expect, test } from 'vitest';
import { emitJavaScript } from '../../src/backend/index.ts';
import { runEmitted } from '../../src/cli/run-script.ts';
import { optimize } from '../../src/driver/optimize.ts';
import { coarse, observe, UNCAUGHT } from '../../src/lab/behaviour.ts';
import { generateProgram } from '../../src/lab/fuzz/generator/index.ts';
import { countRun, countWholeRun } from '../../src/lab/running/counting.ts';
import { builtInPasses } from '../../src/passes/pipelines/built-in.ts';
import { parsePipeline } from '../../src/passes/pipelines/syntax.ts';
import { compile, programsIn, read } from '../support/compile.ts';

const TASKS = `rir 1
closure function say(captured %word: String): void {
  Intrinsic io.print %word
  Return null
}
closure function fail(): void {
  Throw "late"
  Unreachable
}
function main(): void {
  %fail = Closure fail null
  %1 = Intrinsic event.timer 100000, %fail
  %tick = Closure say null, "tick"
  %2 = Intrinsic event.periodicTimer 30000, %tick
  %first = Closure say null, "first"
  %3 = Intrinsic event.timer 5, %first
  Intrinsic event.cancelTimer %3
  Intrinsic event.microtask %first
  Return null
}`;

const isAboutControl =
  /finally|throw|exception|generator|sync|yield|lazy|trace|dynamic|late|range|bounds|loop/;
const programs = [
  ...['core', 'full', 'checks']
    .flatMap(programsIn)
    .filter(({ name }) => isAboutControl.test(name))
    .map((program) => ({ ...program, text: read(program.path) }))
    // The depth at which a stack overflows is the host's own.
    .filter(({ text }) => !text.includes('StackOverflowError')),
  ...[1, 2, 3].map((seed) => ({ name: `seed ${seed}`, text: generateProgram(seed) })),
  { name: 'timers and microtasks', path: 'tasks.rir', text: TASKS },
  ...[
    'void main() { final a = <int?>[1]; for (var i = 0; ; i++) print(a[i]); }',
    'void main() { final a = [1]; for (var i = 0; ; i++) print(a[i] + 1); }',
    'Iterable<int> f() sync* { try { yield 1; yield 2; } finally { print(3); } } void main() => print(f().first);',
    "class A { String toString() => throw 'no'; } void main() { throw A(); }",
    "void main() => print([Uri.base, Uri.file('a/b')]);",
    `Stream<int> f() async* { try { yield await Future.value(1); await Future.error(2); } finally { print(3); } }
     void main() async { await for (final n in f()) print(n); }`,
    'int depth(int n) => n == 0 ? 0 : depth(n - 1) + 1; void main() => print(depth(40000));',
    "void f() => throw 1; void main() { try { f(); } catch (_, s) { for (final line in '$s'.split('\\n')) print(line); } }",
  ].map((text) => ({ name: text, text })),
];

test.each(programs)('JavaScript counts each instruction as the interpreter does: $name', ({ text, path }) => {
  const module = compile(text, { path, passes: 'O0', omitUnreached: true });
  for (const level of ['O0', 'O2']) {
    optimize(module, parsePipeline(level, builtInPasses));
    const [expected, { counts, ...behaviour }] = [observe(module), countRun(module)];
    expect(behaviour).toEqual(coarse(expected));
    expect(counts.total).toBe(expected.counts.total);
    const unequal = [...counts.byInstruction].filter(
      ([each, runs]) => expected.counts.byInstruction.get(each) !== runs,
    );
    expect(unequal.map(([{ op, block }]) => `${op.name} in ${block.function.name}`)).toEqual([]);
  }
});

test.each([
  'void main() { for (;;) {} }',
  'void main() { for (;;) try { for (;;) {} } catch (_) {} }',
  'int f(int n) { try { return n == 0 ? 0 : f(n - 1) + f(n - 1); } catch (_) { return f(n); } } void main() => print(f(90));',
])('a run without end is stopped: %s', (text) => {
  expect(countRun(compile(text), { maxSteps: 1_000_000 }).ending).toBe('never ends');
});

test('the clock and the random numbers are the same on every run, and in the interpreter', () => {
  const module = compile(`import 'dart:math';
    void main() {
      final watch = Stopwatch()..start();
      while (watch.elapsedMilliseconds < 5) print([Random().nextInt(1000), Random.secure().nextInt(1000)]);
      print(DateTime.now().toUtc().year);
      final before = DateTime.now();
      Future.delayed(Duration(days: 2), () => print([DateTime.now().difference(before).inDays, DateTime.now()]));
    }`);
  const { output } = countRun(module);
  expect(new Set(output).size).toBeGreaterThan(1);
  expect(output.slice(-2)).toEqual(['2025', expect.stringMatching(/^\[2, /)]);
  expect(countRun(module).output).toEqual(output);
  expect(observe(module).output).toEqual(output);
  expect(runEmitted(emitJavaScript(module).code).output).toEqual(output);
});

test('a periodic timer misses no tick', () => {
  const module = compile(
    `import 'dart:async';
    void main() => Timer.periodic(Duration(milliseconds: 1), (timer) {
      print(timer.tick);
      if (timer.tick >= 3) timer.cancel();
    });`,
    { omitUnreached: true },
  );
  for (const run of [countRun, observe]) expect(run(module).output).toEqual(['1', '2', '3']);
});

test('a program that waits for a promise is counted to its end, or stopped', async () => {
  const waiting = (rest) =>
    compile(
      `import 'dart:async';
      import 'dart:js_interop';
      @JS() external void setTimeout(JSFunction callback);
      void main() async {
        setTimeout((() => print('a real event, which would come at any point')).toJS);
        Timer(Duration(days: 1), () => print('timer'));
        print(await Future.value(1.toJS).toJS.toDart);
        await Future.delayed(Duration(days: 2));
        print(await Future.value(2.toJS).toJS.toDart);
        ${rest}
      }`,
      { omitUnreached: true },
    );
  const output = ['1', 'timer', '2'];
  expect(await countWholeRun(waiting('throw 3;'))).toMatchObject({ output, ending: UNCAUGHT });
  const endless = waiting('for (;;) await Future.value(3.toJS).toJS.toDart;');
  expect(await countWholeRun(endless, { maxSteps: 1000 })).toMatchObject({ output, ending: 'never ends' });
});
