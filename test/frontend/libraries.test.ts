import { describe, expect, test } from 'vitest';
import { library } from '../../src/driver/library.generated.ts';
import { checkFile } from '../../src/driver/load.ts';
import { checkProgram } from '../../src/frontend/index.ts';
import { compile } from '../../src/index.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { SourceFile } from '../../src/support/source.ts';
import { linesOf } from '../backend/helpers.ts';
import { run } from '../support/compile.ts';

const CONFIG = '.dart_tool/package_config.json';

const configOf = (...packages) => JSON.stringify({ configVersion: 2, packages });

const outputOf = (files, path = 'main.dart', options = {}) =>
  run(files[path], { path, passes: 'O0', readFile: (name) => files[name], ...options });

function idsOf(files) {
  const diagnostics = new Diagnostics();
  checkFile(
    new SourceFile('main.dart', files['main.dart']),
    { readFile: (name) => files[name] },
    diagnostics,
  );
  return diagnostics.sorted().map(({ id }) => id);
}

test('imports, exports and parts may form cycles, and private names stay apart', () => {
  const files = {
    'main.dart': `import 'a/a.dart' as a hide hidden; part 'é part.dart';
      class B extends a.A { get _x => 'mine'; }
      main() { print([B().show(), B()._x, a.max(1, 2), a.fromB, fromPart]); }`,
    'é part.dart': "part of 'main.dart'; const fromPart = 'part';",
    'a/a.dart': "export '../b.dart'; class A { get _x => 'theirs'; show() => _x; } var hidden;",
    'b.dart': "import 'main.dart'; export 'a/a.dart'; export 'dart:math' show max; get fromB => '$B';",
  };
  expect(outputOf(files)).toBe('[theirs, mine, 2, B, part]\n');
});

test.each([
  ['dart.library.js_interop', 'b'],
  ["dart.library.html == 'true'", 'b'],
  ['dart.library.io', 'a'],
  ["dart.library.io == 'false'", 'a'],
  ["dart.library.io == ''", 'a'],
  ['defined', 'a'],
  ["defined == ''", 'b'],
])('the condition %s chooses %s.dart, and the other file is not read', (condition, chosen) => {
  const uris = `'a.dart' if (${condition}) 'b.dart'`;
  const files = {
    'main.dart': `import ${uris} as p; import 'c.dart'; main() => print([p.name, name]);`,
    'c.dart': `export ${uris} show name;`,
    [`${chosen}.dart`]: `const name = '${chosen}';`,
  };
  const environment = new Map([
    ['defined', 'true'],
    ['dart.library.io', 'true'],
  ]);
  expect(outputOf(files, 'main.dart', { environment })).toBe(`[${chosen}, ${chosen}]\n`);
});

test('the first condition that holds wins', () => {
  const main = `import 'dart:io' if (dart.library.ffi) 'dart:ffi' if (dart.library.js) 'dart:math'
    if (dart.library.core) 'dart:html'; main() => print(max(1, 2));`;
  expect(outputOf({ 'main.dart': main })).toBe('2\n');
});

test('no definition changes which libraries the platform has', () => {
  const main = `main() => print(const [bool.hasEnvironment('dart.library.io'), bool.fromEnvironment('dart.library.js')]);`;
  const environment = new Map([
    ['dart.library.io', 'true'],
    ['dart.library.js', 'false'],
  ]);
  expect(outputOf({ 'main.dart': main }, 'main.dart', { environment })).toBe('[false, true]\n');
});

test.each([
  'external f();',
  'external int x;',
  'class C { external C(); }',
  'class C { external int get x; }',
])('%s is an error, as it is on the web', (source) => {
  expect(idsOf({ 'main.dart': source })).toEqual(['invalid-external']);
});

test.each([
  ['p.C? c;', 'deferred-type'],
  ['var c = 1 is p.C;', 'deferred-type'],
  ['var c = <p.C>[];', 'deferred-type'],
  ['class D extends p.C {}', 'deferred-type'],
  ['class D with p.M {}', 'deferred-type'],
  ['class D { const factory D() = p.C; }', 'deferred-type'],
  ['const c = p.one;', 'not-constant'],
  ['const c = p.loadLibrary;', 'not-constant'],
  ['var c = const p.C();', 'not-constant'],
  ['f([x = p.one]) {}', 'not-constant'],
  ['f(x) { if (x case p.one) {} }', 'not-constant'],
  ['@p.one f() {}', 'not-constant'],
  ['f() => p.loadLibrary(1);', 'argument-count'],
  ["import 'dart:math' as p;", 'shared-deferred-prefix'],
  ["import 'a.dart' deferred as q;", 'deferred-extension'],
])('with a deferred prefix, %s is refused', (source, id) => {
  const files = {
    'main.dart': `import 'a.dart' deferred as p hide E; ${source}`,
    'a.dart': 'const one = 1; class C { const C(); } mixin M<T> {} extension E on int {}',
  };
  expect(idsOf(files)).toEqual([id]);
});

test("'main' may come from an export", () => {
  expect(outputOf({ 'main.dart': "export 'a.dart';", 'a.dart': 'main() => print(1);' })).toBe('1\n');
});

test('a path is the same library however it is spelled', () => {
  const files = {
    '../app/main.dart': "import 'a.dart'; var x = 0; main() { bump(); print(x); }",
    'a.dart': "import '../app/./main.dart'; bump() => x++;",
  };
  expect(outputOf(files, '../app/main.dart', { workingDirectory: '/home/app' })).toBe('1\n');
});

test('an extension applies through a prefix, and not once it is hidden', () => {
  const extensions =
    'extension A on int { get n => 1; } extension B on int { get n => 2; } extension on int { get n => 3; }';
  expect(
    outputOf({ 'main.dart': "import 'a.dart' as p hide A; main() => print(0.n);", 'a.dart': extensions }),
  ).toBe('2\n');
});

test("a member that is private to another library throws, in spite of 'noSuchMethod'", () => {
  const files = {
    'main.dart': `import 'a.dart'; class B implements A { noSuchMethod(i) => 0; }
      main() { try { use(B()); } on NoSuchMethodError { print('thrown'); } }`,
    'a.dart': 'class A { _f() {} } use(A a) => a._f();',
  };
  expect(outputOf(files)).toBe('thrown\n');
});

describe('packages', () => {
  const app = { name: 'app', rootUri: '../', packageUri: 'lib/' };

  test('a file of a package is one library under its path and its URI', () => {
    const files = {
      [CONFIG]: configOf(app, { name: 'far', rootUri: 'file:///far%20away', packageUri: 'lib' }),
      'lib/main.dart': "import 'package:far/far.dart'; var x = 0; main() { bump(); print(x); }",
      'far away/lib/far.dart': "export 'src/bump.dart';",
      'far away/lib/src/bump.dart': "import 'package:app/main.dart'; bump() => x++;",
    };
    expect(outputOf(files, 'lib/main.dart')).toBe('1\n');
  });

  test.each([
    ['2.17', []],
    ['3.0', ['invalid-supertype']],
    ['2.9', ['language-version']],
  ])('a plain class as a mixin in language %s gives %j', (languageVersion, ids) => {
    const files = { [CONFIG]: configOf({ ...app, languageVersion }), 'lib/a.dart': 'class A {}' };
    expect(
      new Set(idsOf({ ...files, 'main.dart': "import 'package:app/a.dart'; class B with A {}" })),
    ).toEqual(new Set(ids));
  });

  test.each([
    ['3.1', '[1, List<int?>]'],
    ['3.6', '[1, List<int>]'],
    ['3.7', '[outer, List<int>]'],
  ])('in language %s, wildcards and the promotion of fields give %s', (languageVersion, output) => {
    const files = {
      [CONFIG]: configOf({ ...app, languageVersion }),
      'lib/a.dart': `const _ = 'outer';
        class A { final int? _x = 1; f(_) => [_, if (_x != null) [_x].runtimeType]; }`,
      'main.dart': "import 'package:app/a.dart'; main() => print(A().f(1));",
    };
    expect(outputOf(files)).toBe(`${output}\n`);
  });
});

describe('URIs', () => {
  const COUNTER = 'var n = 0;';
  const files = {
    [CONFIG]: configOf({ name: 'p', rootUri: '../', packageUri: '%6Cib' }),
    ...Object.fromEntries(['s', 'é s', '%', 'a+b', 'lib/s'].map((name) => [`${name}.dart`, COUNTER])),
    'lib/src/rooted.dart': "export '/s.dart';",
    'lib/src/above.dart': "export '../../../s.dart';",
  };

  test.each([
    ['s.dart', 'none/%2e%2E/%73%2edart', true],
    ['s.dart', 'none\\..\\s.dart', true],
    ['s.dart', '/s.dart', true],
    ['s.dart', 'FILE:///s.dart', true],
    ['é s.dart', '%c3%a9%20s.dart', true],
    ['%.dart', '%25.dart', true],
    ['package:p/s.dart', 'PACKAGE:%70/./none/../s.dart', true],
    ['package:p/s.dart', 'package:p/src/rooted.dart', true],
    ['package:p/s.dart', 'package:p/src/above.dart', true],
    ['package:p/s.dart', 'lib/s.dart', false],
    ['a+b.dart', 'a%2Bb.dart', false],
  ])('%s and %s name one library: %s', (a, b, areSame) => {
    const main = `import r'${a}' as a; import r'${b}' as b; main() { a.n++; print(b.n == 1); }`;
    expect(outputOf({ ...files, 'main.dart': main })).toBe(`${areSame}\n`);
  });

  test("those of 'dart:' libraries and of parts are normalized too", () => {
    const main = "import 'DART:%6Dath'; part '%61.dart';";
    const part = "part of './%6dain.dart'; main() => print(max(1, 2));";
    expect(outputOf({ 'main.dart': main, 'a.dart': part })).toBe('2\n');
  });

  test.each([
    's.dart?x',
    's.dart#x',
    'lib%2Fs.dart',
    'file://host/s.dart',
    'package:p',
    'package:/p/s.dart',
    'package://p/s.dart',
    'package:p/../p/s.dart',
  ])('%s is refused', (uri) => {
    expect(idsOf({ ...files, 'main.dart': `import '${uri}';` })).toEqual(['invalid-uri']);
  });

  test.each([
    [{ name: 'p', rootUri: '../other' }],
    [{ name: 'q', rootUri: '..' }],
    [{ name: 'q', rootUri: '../q', packageUri: '../outside' }],
  ])('a configuration that adds %j is refused', (added) => {
    const config = configOf({ name: 'p', rootUri: '../' }, added);
    expect(idsOf({ [CONFIG]: config, 'main.dart': '' })).toEqual(['invalid-package-config']);
  });
});

test.each([
  [
    'invalid-part',
    "library a; import 'b.dart'; part 'a.dart';",
    { 'a.dart': 'part of a;', 'b.dart': "library a; part 'a.dart';" },
  ],
  [
    'class-modifier',
    "// @dart = 2.19\nimport 'a.dart'; class B extends A {}",
    { 'a.dart': 'base class A {}' },
  ],
  ['missing-file', "import 'none.dart';", {}],
  ['invalid-uri', "import '1a:b.dart';", {}],
  ['not-supported', "import 'http://example.com/a.dart';", {}],
  ['unknown-package', "import 'package:a/a.dart';", {}],
  ['invalid-package-config', "import 'a.dart';", { [CONFIG]: '{', 'a.dart': '' }],
  ['part-as-library', "import 'a.dart';", { 'a.dart': "part of 'main.dart';" }],
  ['part-as-library', "part of 'a.dart';", {}],
  ['invalid-part', "part 'a.dart';", { 'a.dart': '' }],
  ['invalid-part', "library a; part 'a.dart';", { 'a.dart': 'part of b;' }],
  ['invalid-part', "library a; part 'a.dart'; part './a.dart';", { 'a.dart': 'part of a;' }],
  ['ambiguous-export', "export 'a.dart'; export 'b.dart';", { 'a.dart': 'var x;', 'b.dart': 'var x;' }],
  [
    'ambiguous-import',
    "import 'a.dart'; import 'b.dart'; A? a;",
    { 'a.dart': 'class A {}', 'b.dart': 'class A {}' },
  ],
  ['unknown-type', "import 'a.dart'; _A? a;", { 'a.dart': 'class _A {}' }],
  ['unknown-type', "import 'a.dart'; B? b;", { 'a.dart': "import 'b.dart';", 'b.dart': 'class B {}' }],
  ['unknown-type', 'HashMap? a;', {}],
  ['invalid-supertype', "import 'a.dart'; class B extends A {}", { 'a.dart': 'interface class A {}' }],
  ['invalid-supertype', "import 'a.dart'; mixin M on A {}", { 'a.dart': 'sealed class A {}' }],
  [
    'class-modifier',
    "import 'a.dart'; base class B extends A {} base class C implements B {}",
    { 'a.dart': 'base class A {}' },
  ],
])('%s: %s', (id, main, others) => {
  expect(idsOf({ 'main.dart': main, ...others })).toEqual([id]);
});

test('a chain of exports may be thousands long', () => {
  const files = { 'main.dart': "import '0.dart'; A? a;", '2000.dart': 'class A {}' };
  for (let index = 0; index < 2000; index++) files[`${index}.dart`] = `export '${index + 1}.dart';`;
  expect(idsOf(files)).toEqual([]);
});

test('a file of the platform is read only when one of its names is', () => {
  const unreadable = {
    path: 'x.dart',
    text: '}',
    index: { names: ['X'], extensionMembers: [], regions: [] },
  };
  const diagnostics = new Diagnostics();
  const file = new SourceFile('main.dart', 'main() => print([1].first);');
  checkProgram(
    { file, library: { ...library, core: [...library.core, unreadable] }, enableAsserts: false, roots: [] },
    diagnostics,
  );
  expect(diagnostics.sorted()).toEqual([]);
});

describe('the bodies of an imported package', () => {
  const filesWith = (main, own = '') => ({
    [CONFIG]: configOf(
      { name: 'app', rootUri: '../', packageUri: 'lib/' },
      { name: 'tools', rootUri: '../tools/' },
    ),
    'main.dart': `import 'package:tools/tools.dart'; import 'package:app/own.dart'; void main() { ${main} }`,
    'lib/own.dart': own,
    'tools/tools.dart': `
      int mistyped() => 'one';
      int garbled() { return 1 +; }
      int unended() => 1 2;
      final int initial = 'one';
      bool between(int a, int b) => a < b;
      bool beyond(int a, int b) => a > b;
      class Tool { int hold() => [for (var i = 0; i < 2; i++) i].length; int drop() => missing; }
      class Wrong extends Tool { String hold() => ''; }
      class Heir extends Wrong {}
      final twice = (int n) { int add(int m) => n + m; return add(n); };`,
  });
  const built = (files) => compile(files['main.dart'], { pipeline: '', readFile: (name) => files[name] });

  test('are checked by a build only if it reaches them, and always by check', () => {
    const files = filesWith('print([between(1, 2), beyond(1, 2), Tool().hold(), twice(2)]);');
    expect(linesOf(built(files).code)).toEqual(['[true, false, 2, 4]']);
    expect(idsOf(files)).not.toEqual([]);
  });

  test.each(['mistyped();', 'garbled();', 'unended();', 'print(initial);', 'Tool().drop();', 'Heir();'])(
    '%s gets the errors that check gives',
    (main) => {
      const files = filesWith(main);
      expect(built(files).diagnostics.map(({ id }) => id)).toEqual(idsOf(files));
    },
  );

  test("do not include those of the entry's own package", () => {
    expect(built(filesWith('', "int own() => 'one';")).diagnostics).toMatchObject([
      { location: { path: 'lib/own.dart' } },
    ]);
  });
});
