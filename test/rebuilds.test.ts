// A compilation that has the cache of earlier ones gives what a fresh one gives.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../src/driver/api.ts';
import { BuildCache } from '../src/frontend/index.ts';

const PROJECT = {
  '/app/main.dart': `import 'package:shapes/shapes.dart'; import 'words.dart'; import 'cycle.dart';
    class Own extends Object with Named, Sized {}
    extension on int { int get twice => this * 2; }
    int pick(int a) => 1;
    typedef Made = Box<int>;
    void main() { const torn = [pick, Made.new]; print([torn, Own().size.twice, area(Ids()), word, again()]); }`,
  '/app/words.dart':
    "part 'part.dart'; class _Word { toString() => _text; } final word = _Word().same; extension on _Word { get same => this; }",
  '/app/part.dart': "part of 'words.dart'; const _text = 'a';",
  '/app/cycle.dart': "import 'main.dart'; int again() => pick(1);",
  '/app/.dart_tool/package_config.json':
    '{ "configVersion": 2, "packages": [{ "name": "shapes", "rootUri": "../shapes/", "languageVersion": "3.12" }] }',
  '/app/shapes/shapes.dart': `export 'mixins.dart';
    class Box<T> { final T value; final int side = 1; const Box(this.value); }
    int area(Box box) => switch (box) { Box(value: 1, side: 0) => 0, Box(side: > 1) => 2, _ => helper(Hidden()) };
    class Hidden {} int helper(Object o) => (StringBuffer()..write(o)).length.half;
    extension on int { int get half => this ~/ 2; }
    extension type Id(int number) {}
    class Ids extends Box<Id> { Ids() : super(Id(0)); }
    int broken() => '';`,
  '/app/shapes/mixins.dart': "mixin Named { final name = 'a'; } mixin Sized { int size = 1; }",
  '/app/shapes/words.dart': 'class _Word {}',
};

/** Each replaces a text in a file. The empty text is at the start. */
const EDITS = {
  movesLines: ['main.dart', '', '\n\n'],
  changesBody: ['main.dart', '=> 1', '=> 2'],
  changesAlias: ['main.dart', 'Box<int>;', 'Box<num>;'],
  changesExtension: ['main.dart', 'this * 2', 'this + this'],
  becomesLibrary: ['main.dart', 'main()', 'start(Ids ids)'],
  needsExtensionType: ['main.dart', 'const torn', 'print(Ids().value.number); const torn'],
  // The tree of `area` reads the field once, if no subclass can tell.
  overridesField: [
    'main.dart',
    'typedef',
    'class Odd extends Box { Odd() : super(1); get side => 2; } typedef',
  ],
  takesNameOfPackage: ['main.dart', 'typedef', 'class Hidden {} typedef'],
  takesNameOfPlatform: ['main.dart', 'typedef', 'class StringBuffer {} typedef'],
  takesKeyOfLibrary: ['main.dart', '', "import 'package:shapes/words.dart';"],
  changesPart: ['part.dart', "'a'", "'b'"],
  changesPackage: ['shapes/mixins.dart', 'int size', 'late var size'],
};
const MISTAKES = {
  inSyntax: ['cycle.dart', '(1)', '(1 +)'],
  inTypes: ['part.dart', 'const', 'const int'],
  inReachedBody: ['main.dart', 'const torn', 'broken(); const torn'],
  inVersion: ['.dart_tool/package_config.json', '3.12', '3.2'],
};

function build(edits, options) {
  const readFile = (path) =>
    edits.reduce(
      (text, [name, old, fresh]) => (path === `/app/${name}` ? text.replace(old, fresh) : text),
      PROJECT[path],
    );
  const path = '/app/main.dart';
  return compile(readFile(path), { path, readFile, sourceMap: true, pipeline: 'O0', ...options });
}

function bytesOf({ module, ...result }) {
  return { ...result, names: module && [...module.classes.keys(), ...module.functions.keys()] };
}

test('after each of some random edits, a rebuild has the bytes of a fresh build', () => {
  // An edit that comes a second time is taken back. A mistake lasts for one build.
  const all = [...Object.values(EDITS), ...Object.values(EDITS), ...Object.values(MISTAKES)];
  const [order] = fc.sample(fc.shuffledSubarray(all, { minLength: all.length }), { seed: 1, numRuns: 1 });
  const cache = new BuildCache();
  const made = new Set();
  build([], { cache });
  for (const edit of order) {
    if (!made.delete(edit)) made.add(edit);
    const options = { pipeline: edit === order[0] ? 'O2' : 'O0' };
    const rebuilt = bytesOf(build([...made], { ...options, cache }));
    expect(rebuilt, edit.join(' | ')).toEqual(bytesOf(build([...made], options)));
    expect(rebuilt.ok, edit.join(' | ')).toEqual(!Object.values(MISTAKES).includes(edit));
    if (!rebuilt.ok) made.delete(edit);
  }
});

test('a rebuild keeps the libraries that the edit did not touch, also past a syntax error', () => {
  const cache = new BuildCache();
  const [before, , after] = [[], [MISTAKES.inSyntax], [EDITS.changesPart]].map(
    (edits) => build(edits, { cache }).module?.classes,
  );
  const isKept = (name) => before.has(name) && before.get(name) === after.get(name);
  expect(['StringBuffer', 'Box', '_Word', 'Own'].filter(isKept)).toEqual(['StringBuffer', 'Box']);
});
