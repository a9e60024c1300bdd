import { expect, test } from 'vitest';
import { emitJavaScript } from '../src/backend/index.ts';
import { interpret } from '../src/index.ts';
import { countRun } from '../src/lab/running/counting.ts';
import { compile, run } from './support/compile.ts';
import { workspace } from './support/workspace.ts';

const { reifold, file, run: spawn } = workspace();

const FAILS_LATER = `import 'dart:async';

Future<void> fail() async {
  await null;
  throw StateError('late');
}

void main() async {
  Timer(const Duration(hours: 1), () => print('never'));
  Timer.periodic(const Duration(hours: 1), (_) => print('never'));
  await Future.delayed(const Duration(milliseconds: 5));
  print('waited');
  await fail();
}
`;

test.each(['-O0', '-O2', '--interpret'])(
  'an uncaught asynchronous error ends the program under %s',
  (flag) => {
    const { status, stdout, stderr } = reifold('run', flag, file('fails.dart', FAILS_LATER));
    expect({ status, stdout }).toEqual({ status: 1, stdout: 'waited\n' });
    expect(stderr).toMatch(/^Unhandled exception:\nBad state: late\n#0 +fail \(fails.dart:5:3\)\n$/);
  },
);

test('a source map places an error that is thrown after an `await`', () => {
  reifold('build', file('mapped.dart', FAILS_LATER), '-o', 'mapped.mjs', '--source-map');
  const { status, stderr } = spawn(process.execPath, '--enable-source-maps', 'mapped.mjs');
  expect(status).toBe(1);
  expect(stderr).toMatch(/at fail \(.*mapped\.dart:5:3\)/);
});

test('an error that was never thrown shows where it was handed to a future', () => {
  const { status, stderr } = reifold(
    'run',
    file('given.dart', "void main() { Future.error(StateError('given')); }"),
  );
  expect(status).toBe(1);
  expect(stderr).toContain('main (given.dart:1:');
});

test('no task runs after `main` has thrown', () => {
  const source = `import 'dart:async';
    void main() {
      Timer(const Duration(hours: 1), () => print('never'));
      scheduleMicrotask(() => print('never'));
      throw 'early';
    }`;
  expect(reifold('run', file('early.dart', source))).toMatchObject({ status: 1, stdout: '' });
});

test('the interpreter and the counted JavaScript skip the time that a timer waits', () => {
  const module = compile(`void main() async {
    final watch = Stopwatch()..start();
    await Future.delayed(const Duration(days: 3));
    print(watch.elapsed.inDays);
  }`);
  const interpreted = interpret(module);
  const counted = countRun(module);
  expect([interpreted.output, counted.output]).toEqual(['3\n', ['3']]);
  expect(counted.counts.total).toBe(interpreted.counts.total);
});

test('futures and streams lose the type arguments that nothing observes', () => {
  const module = compile(`
    Future<T> pass<T>(T value) async => await Future<T>.value(value);
    Stream<T> once<T>(T value) async* { yield await pass(value); }
    Stream<T> twice<T>(T value) async* { yield* once(value); yield value; }
    Future<void> show<T>(T value) async {
      await for (final each in twice(value).map((each) => [each])) print(await pass(each));
      print(await twice(value).asyncExpand(once).toList());
      print(await twice(value).toSet());
    }
    void main() async {
      await show('a');
      await show(1);
    }`);
  const variables = [...module.classes.values()]
    .filter((cls) => !module.isAbstract(cls))
    .flatMap((cls) => cls.typeParameters);
  expect(variables.map(({ owner }) => owner.name)).toContain('_Future');
  expect(variables.filter((each) => !module.isErased(each)).map(({ owner }) => owner.name)).toEqual([]);
});

test('a program that awaits one future holds no zones, timers or types', () => {
  const { code } = emitJavaScript(compile('void main() async { print(await Future.value(1)); }'));
  expect(code).not.toMatch(/Zone|Timer\(|RuntimeType/);
});

test('`Future.wait` takes futures that answer inside `then`', () => {
  const source = `import 'dart:async';
    class Ready<T> implements Future<T> {
      final T value;
      Ready(this.value);
      Future<R> then<R>(FutureOr<R> Function(T) onValue, {Function? onError}) => Future.value(onValue(value));
      noSuchMethod(invocation) => super.noSuchMethod(invocation);
    }
    void main() async {
      print(await Future.wait([Ready(1), Future.value(2), Ready(3)]));
      print(await Future.wait([Ready(4), Ready(5)]));
    }`;
  expect(run(source)).toBe('[1, 2, 3]\n[4, 5]\n');
});
