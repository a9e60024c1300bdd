import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emitJavaScript } from '../../src/backend/index.ts';
import { observe } from '../../src/lab/behaviour.ts';
import { compile, outputOfCode } from '../support/compile.ts';

const classChoices = fc.record({
  superclass: fc.nat(),
  interfaces: fc.subarray(['I', 'J']),
  addsField: fc.oneof({ arbitrary: fc.constant(false), weight: 3 }, fc.constant(true)),
  overrides: fc.subarray(['a', 'b']),
  isGeneric: fc.boolean(),
});

/** A family of classes below `C0`, and all the questions that tell them apart. */
function familyOf(choices) {
  const classes = [{ name: 'C0', fields: [], generics: '' }];
  const lines = [
    'abstract class I { String get own; } abstract class J {}',
    "class C0 { const C0(); String a() => 'a0' + b(1); String b(int n) => 'b0 $n'; }",
  ];
  for (const { superclass, interfaces, addsField, overrides, isGeneric } of choices) {
    const name = `C${classes.length}`;
    const parent = classes[superclass % classes.length];
    const field = `f${classes.length}`;
    const fields = addsField && parent.fields.length < 2 ? [...parent.fields, field] : parent.fields;
    const generics = isGeneric ? '<T>' : '';
    const parameters = fields.map((each) => `${each === field ? 'this' : 'super'}.${each}`);
    const members = [
      `const ${name}(${parameters});`,
      fields.includes(field) ? `final Object ${field};` : '',
      interfaces.includes('I') ? `String get own => '${name} ${fields.map((each) => `$${each}`)}';` : '',
      overrides.includes('a') ? `String a() => '${name}' + super.a();` : '',
      overrides.includes('b') ? `String b(int n) => '${name} ${fields.map((each) => `$${each}`)} $n';` : '',
    ];
    const implemented = interfaces.length > 0 ? `implements ${interfaces}` : '';
    lines.push(`class ${name}${generics} extends ${parent.name} ${implemented} { ${members.join(' ')} }`);
    classes.push({ name, fields, generics: isGeneric ? '<int>' : '' });
  }
  const made = classes.map(
    ({ name, fields, generics }, index) =>
      `${index % 3 === 0 ? 'const ' : ''}${name}${generics}(${fields.map((_, at) => (at ? `'s${index}'` : index))})`,
  );
  const tested = ['I', 'J', ...classes.flatMap(({ name, generics }) => [name, name + generics])];
  const tests = `[${[...new Set(tested)].map((type) => `x is ${type}`)}]`;
  return `${lines.join('\n')}
    @pragma('reifold:never-inline') void askAny(Object? x) => print(${tests});
    @pragma('reifold:never-inline') void ask(C0 x) {
      print([x.a(), x.b(2), x.runtimeType, ${tests}, if (x case I(:final own)) own]);
      try { print((x as C1).a()); } catch (error) { print(error); }
    }
    void main() {
      final all = <C0>[${made}];
      all.forEach(ask);
      <Object?>[...all, null, 1].forEach(askAny);
    }`;
}

test('classes that share a shape keep their methods, fields, types and names', () => {
  const families = fc.sample(fc.array(classChoices, { minLength: 5, maxLength: 11 }), {
    seed: 3,
    numRuns: 6,
  });
  let sharing = 0;
  for (const source of families.map(familyOf)) {
    for (const passes of ['O0', 'O2']) {
      const module = compile(source, { passes, omitUnreached: true });
      const { output } = observe(module, { maxSteps: 1_000_000 });
      const { code } = emitJavaScript(module, { shortMemberNames: passes === 'O2' });
      if (code.includes('$class')) sharing++;
      expect(outputOfCode(code).trimEnd().split('\n'), source).toEqual(output);
    }
  }
  expect(sharing).toBeGreaterThan(families.length);
});

const shapesOf = (count) => {
  const classes = Array.from({ length: count }, (_, index) => `C${index}`);
  const source = `abstract class Node { int run(); }
    ${classes.map((name, index) => `class ${name} extends Node { int run() => ${index}; }`).join('\n')}
    void main() { for (final node in <Node>[${classes.map((name) => `${name}()`)}]) print(node.run()); }`;
  const { code } = emitJavaScript(compile(source, { omitUnreached: true }));
  expect(outputOfCode(code)).toBe(classes.map((_, index) => `${index}\n`).join(''));
  return code.match(/this\.\$class = /g)?.length ?? 0;
};

test('only a call that would see more than four classes makes them share', () => {
  expect([4, 5, 40].map(shapesOf)).toEqual([0, 1, 2]);
});
