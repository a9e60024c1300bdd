import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkFile } from '../../src/driver/load.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { SourceFile } from '../../src/support/source.ts';
import { read, root, run } from '../support/compile.ts';

const CONFIG = '.dart_tool/package_config.json';

const configWith = (languageVersion) =>
  JSON.stringify({ configVersion: 2, packages: [{ name: 'app', rootUri: '../', languageVersion }] });

function errorsOf(main, others = {}) {
  const diagnostics = new Diagnostics();
  checkFile(new SourceFile('main.dart', main), { readFile: (name) => others[name] }, diagnostics);
  return diagnostics.sorted();
}

function outcomeOf(source, shouldRun) {
  if (shouldRun) {
    const output = run(source, { passes: 'O0', omitUnreached: true });
    return `prints ${output.trimEnd().replaceAll('\n', '|')}`;
  }
  const errors = errorsOf(source);
  expect(errors.map(({ id }) => id)).not.toContain('not-supported');
  return errors.length > 0 ? 'refuses' : 'accepts';
}

const versionBefore = (version) =>
  version === '3.0' ? '2.19' : version.replace(/\d+$/, (minor) => minor - 1);

const cases = read(join(root, 'test/frontend/versions.txt'))
  .split('\n# ')
  .slice(1)
  .map((text) => {
    const [name, program, ...steps] = text.trimEnd().split('\n');
    return { name, program, steps: steps.map((step) => /(\S+) (.*)/.exec(step).slice(1)) };
  });

test.each(cases)('$name', ({ program, steps }) => {
  const bothSides = steps
    .slice(1)
    .flatMap((step, index) => [[versionBefore(step[0]), steps[index][1]], step]);
  for (const [version, expected] of steps.length > 1 ? bothSides : steps) {
    const outcome = outcomeOf(`// @dart = ${version}\n${program}`, expected.startsWith('prints'));
    expect([version, outcome]).toEqual([version, expected]);
  }
});

describe('the choice of a version', () => {
  // Only a version before 3.7 can read `_`.
  const OLD = 'f(_) => _;';
  const idsOf = (main, others) => errorsOf(main, others).map(({ id }) => id);

  test.each([
    '//@dart=3.4',
    '\t//   @dart  =  3.4  \r',
    '#!/bin/dart\n// A license.\n// @dart = 3.4',
    '/* a /* b */ */ // @dart = 3.4',
    '// @dart = 03.04',
    '// @dart = 3.4\n// @dart = 9.9',
  ])('%j counts', (header) => expect(idsOf(`${header}\n${OLD}`)).toEqual([]));

  test.each([
    '/// @dart = 3.4',
    '//\t@dart = 3.4',
    '/*\n// @dart = 3.4\n*/',
    '// see // @dart = 3.4',
    '// @dart = 3.4 or so',
    '// @dart = 3.4.0',
    'library;\n// @dart = 3.4',
  ])('%j does not count', (header) => expect(idsOf(`${header}\n${OLD}`)).toEqual(['unknown-name']));

  test('a file without imports has the version of its package', () => {
    expect(idsOf(OLD, { [CONFIG]: configWith('3.4') })).toEqual([]);
  });

  test.each([
    ['// @dart = 2.11', undefined, 'the language version 2.11 is too old: the oldest is 2.12'],
    ['// @dart = 3.13', undefined, 'the language version 3.13 is too new: the latest is 3.12'],
    ['// @dart = 3.4', '4.0', 'the language version 4.0 is too new: the latest is 3.12'],
    ['', '3.4.0', "must be two numbers, such as '3.4'"],
    ['', 3.4, "a 'languageVersion' must be a string"],
  ])('%j in a package of version %j is refused', (header, version, message) => {
    const errors = errorsOf(`${header}\nvar a;`, { [CONFIG]: configWith(version) });
    expect(errors.map((error) => error.message)).toEqual([expect.stringContaining(message)]);
  });

  test.each([
    ['// @dart = 3.5', '// @dart = 3.5', []],
    ['', '', []],
    ['// @dart = 3.5', '// @dart = 3.6', ['invalid-part']],
    ['// @dart = 3.4', '', ['invalid-part']],
    ['', '// @dart = 3.4', ['invalid-part']],
  ])('a library with %j and a part with %j give %j', (library, part, ids) => {
    const others = { [CONFIG]: configWith('3.4'), 'a.dart': `${part}\npart of 'main.dart'; ${OLD}` };
    expect(idsOf(`${library}\npart 'a.dart';`, others)).toEqual(ids);
  });

  test('the error for newer syntax tells where the version comes from', () => {
    const [byComment] = errorsOf('// @dart = 2.19\nvar a = (1, 2);');
    expect(byComment.message).toBe('a record needs the language version 3.0, but this library has 2.19');
    expect(byComment.notes).toMatchObject([{ message: 'this comment sets the version', span: { start: 0 } }]);
    const [byPackage] = errorsOf('var a = 1_000;', { [CONFIG]: configWith('3.5') });
    expect(byPackage.notes).toMatchObject([{ message: "it is the 'languageVersion' of the package 'app'" }]);
  });
});
