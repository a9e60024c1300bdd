// Code for what only larger programs have: many classes behind one call, and the same type built again and again.
import type { Random } from '../../random.ts';

interface Usage {
  readonly text: string;
  readonly calls: string;
}

interface Member {
  readonly name: string;
  readonly fields: readonly string[];
  readonly typeArguments: string;
}

/** Enough classes of like layout to share shapes, and all the questions that tell them apart. */
export function declareWideFamily(random: Random): Usage {
  const family: Member[] = [{ name: 'Kin0', fields: [], typeArguments: '' }];
  const lines = [
    'abstract class Named { String get own; }',
    'abstract class Marked {}',
    "class Kin0 { const Kin0(); String a() => 'a0' + b(1); String b(int n) => 'b0 $n'; }",
  ];
  for (let count = random.between(5, 10); count > 0; count--) {
    const [name, field, parent] = [`Kin${family.length}`, `kin${family.length}`, random.pick(family)];
    const fields =
      parent.fields.length < 2 && random.chance(0.25) ? [...parent.fields, field] : parent.fields;
    const interfaces = ['Named', 'Marked'].filter(() => random.chance(0.4));
    const isGeneric = random.chance(0.4);
    const text = [name, ...fields.map((each) => `$${each}`)].join(' ');
    lines.push(
      `class ${name}${isGeneric ? '<T>' : ''} extends ${parent.name}${interfaces.length > 0 ? ` implements ${interfaces}` : ''} {`,
      `const ${name}(${fields.map((each) => `${each === field ? 'this' : 'super'}.${each}`)});`,
      fields.includes(field) ? `final Object ${field};` : '',
      interfaces.includes('Named') ? `String get own => '${text}';` : '',
      random.chance(0.4) ? `String a() => '${name}' + super.a();` : '',
      random.chance(0.4) ? `String b(int n) => '${text} $n';` : '',
      '}',
    );
    family.push({ name, fields, typeArguments: isGeneric ? '<int>' : '' });
  }
  const instances = family.map(
    ({ name, fields, typeArguments }, index) =>
      `${random.chance(0.3) ? 'const ' : ''}${name}${typeArguments}(${fields.map((_, place) => (place > 0 ? `'s${index}'` : index))})`,
  );
  const types = [
    'Named',
    'Marked',
    ...family.flatMap(({ name, typeArguments }) => [name, name + typeArguments]),
  ];
  const tests = (): string => random.several(3, 8, () => `print(x is ${random.pick(types)});`).join('\n');
  lines.push(
    `@pragma('reifold:never-inline') void askAny(Object? x) {\n${tests()}\n}`,
    `@pragma('reifold:never-inline') void askKin(Kin0 x) {\nprint(x.a() + x.b(2));\n${tests()}`,
    random.chance(0.5) ? 'print(x.runtimeType);' : '',
    'if (x case Named(:final own)) print(own);',
    `attempt(() => print((x as ${random.pick(family).name}).a()));\n}`,
  );
  const calls = `for (final x in <Kin0>[${instances}]) {\naskKin(x);\naskAny(x);\n}\naskAny(null);\naskAny(1);`;
  return { text: lines.join('\n'), calls };
}

/** Types that are built in branches, loops, closures and recursions, some of them the same each time. */
export function declareTypeWork(random: Random): Usage {
  const build = (): string =>
    `note(${random.pick(['Held<T>()', 'Held<List<T>>()', 'Held<S>()', 'Held<Map<T, S>>()', 'made()', 'other.made()', 'List<T>'])});`;
  const test = (): string =>
    random.pick(['n.isEven', 'n > 1', 'flag', '!flag', 'o is S', 'o is List<T>', 'o is Lower<T>']);
  const statement = (depth: number): string => {
    if (depth === 0) return build();
    const body = (): string => random.several(1, 2, () => statement(depth - 1)).join('\n');
    return random.pick([
      build,
      () => `if (${test()}) {\n${body()}\n}`,
      () => `if (${test()}) {\n${body()}\n} else {\n${body()}\n}`,
      () => `if (${test()}) return;`,
      () => `for (var i = 0; i < n; i++) {\n${body()}\n}`,
      () =>
        `for (var i = 0; i < n; i++) {\nif (o case Lower lower) note(lower.${random.pick(['made', 'wrapped'])}());\n}`,
      () => `for (final other in all) {\n${body()}\n}`,
      () => `twice(() {\n${body()}\n});`,
      () => `try {\n${body()}\n} finally {\n${build()}\n}`,
      () => `if (n > 0) work<${random.pick(['S', 'S', 'T', 'List<S>'])}>(n - 2, flag, o, other, all);`,
    ])();
  };
  const text = `class Held<T> {}
@pragma('reifold:never-inline') void note(Object x) => print(x is Type ? x : x.runtimeType);
@pragma('reifold:never-inline') void twice(void Function() f) { f(); f(); }
class Upper<X> { Object made() => Held<X>(); }
class Lower<T> extends Upper<List<T>> {
Object wrapped() => Held<Set<T>>();
void work<S>(int n, bool flag, Object? o, Upper<Object> other, List<Upper<Object>> all) {
${random.several(2, 4, () => statement(2)).join('\n')}
}
}`;
  const calls = `final uppers = <Upper<Object>>[Upper<String>(), Lower<bool>()];
var turn = 0;
for (final lower in <Lower<Object>>[Lower<int>(), Lower<bool>()]) {
for (final o in <Object?>[null, <int>[1], lower]) {
lower.work<int>(turn++ % 3, turn.isOdd, o, uppers[turn % 2], uppers);
lower.work<List<int>>(turn % 3, turn.isEven, o, lower, uppers);
}
}`;
  return { text, calls };
}
