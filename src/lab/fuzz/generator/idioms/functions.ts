// The idioms that span functions: small helpers, recursion, near copies, and methods with a few targets.
import { guarded } from '../statements.ts';
import { type Code, condition, constant, type Idiom, integer, pragma, use } from './code.ts';

/** The code of a function that has the parameters `a`, `b` and `c`. */
function inHelper(code: Code): Code {
  return {
    ...code,
    ints: ['a', 'b'],
    conditions: ['a < b', 'c.on'],
    computed: ['a + b', 'a * b'],
    loops: [],
  };
}

/** From one that only computes to one that reads, writes, prints or throws. */
function helperBody(outer: Code): string {
  const code = inHelper(outer);
  const value = (): string => integer(code, code.random.between(1, 2));
  return code.random.pick([
    () => `return ${value()};`,
    () => `return ${value()};`,
    () => `return ${code.random.pick(['a', 'b', constant(code)])};`,
    () => `if (${condition(code)}) return ${value()};\nreturn ${value()};`,
    () => `return ${value()} + ${code.random.pick(['c.x', 'shared'])};`,
    () => `${code.random.pick(['c.x', 'shared'])} += ${value()};\nreturn ${value()};`,
    () => `print(${value()});\nreturn a;`,
    () => `return ${code.random.pick(['a ~/ b', 'const [4, 5, 6][b]'])};`,
    () => `return ${code.random.pick(['c.next!.x + a', '(c.next as Cell).y'])};`,
    () => `if (${condition(code)}) throw a;\nreturn ${value()};`,
    () =>
      `try {\nreturn a ~/ b;\n} ${code.random.pick(['catch (e) { return a + 1; }', 'finally { c.x++; }'])}`,
    () => `for (int i = 0; i < 3; i++) { a += ${value()}; }\nreturn a;`,
  ])();
}

function declareHelper(code: Code, body: string): string {
  const name = code.program.freshName('helper');
  code.declarations.push(`${pragma(code)}int ${name}(int a, int b, Cell c) {\n${body}\n}`);
  return name;
}

function argumentList(code: Code): string {
  const operand = (): string =>
    code.random.chance(0.35) ? constant(code) : code.random.pick([...code.ints, 'n']);
  return `(${operand()}, ${operand()}, ${code.random.pick(['c', 'd'])})`;
}

/** Calls one function several times, often with the same arguments, and does not always use the result. */
function callsOf(code: Code, callee: string): string {
  const { random } = code;
  const usual = argumentList(code);
  const call = (): string => {
    const text = `${callee}${random.chance(0.6) ? usual : argumentList(code)}`;
    return `${random.chance(0.3) ? `${text};` : use(code, text)}\n${random.pick(['', '', 'd.x++;', 'shared++;'])}`;
  };
  return random.several(1, 3, call).join('\n');
}

export const calls: readonly Idiom[] = [
  // Alone, since another call would throw or print in its place.
  (code) => `${declareHelper(code, helperBody(code))}${argumentList(code)};`,
  (code) => callsOf(code, declareHelper(code, helperBody(code))),
  (code) => callsOf(code, declareHelper(code, helperBody(code))),
  (code) => {
    const inner = declareHelper(code, helperBody(code));
    return callsOf(code, declareHelper(code, `return ${inner}(b, ${code.random.pick(['a', '2'])}, c);`));
  },
  (code) => {
    const name = code.program.freshName('local');
    const local = `int ${name}(int a, int b, Cell c) {\n${code.random.pick(['', 'a += y;', 'x += a;'])}\n${helperBody(code)}\n}`;
    const other = declareHelper(code, helperBody(code));
    return `${local}\ny++;\n${callsOf(code, code.random.pick([name, `(flag ? ${name} : ${other})`]))}`;
  },
];

/** Each keeps the code well typed, and its loops and recursions finite. */
const SMALL_CHANGES: readonly (readonly [RegExp, (found: string) => string])[] = [
  [/(?<=[-+*^&|] |return )\d{1,9}\b/g, (digits) => `${Number(digits) + 1}`],
  [/(?<=[-+*^&|] |return )\d{1,9}\b/g, (digits) => `${Number(digits) * 2}`],
  [/ \+ (?!')/g, () => ' - '],
  [/ < /g, () => ' <= '],
  [/\bc\.x\b/g, () => 'c.y'],
  [/(?<=[-+*^&|] )[ab]\b/g, (name) => (name === 'a' ? 'b' : 'a')],
  [/\bis int\b/g, () => 'is num'],
];

/** The same code with one small difference, or none. */
export function nearCopy({ random }: Code, text: string): string {
  const changes = SMALL_CHANGES.flatMap(([pattern, change]) =>
    [...text.matchAll(pattern)].map(
      ({ 0: found, index }) => text.slice(0, index) + change(found) + text.slice(index + found.length),
    ),
  );
  return (random.chance(0.8) && random.pickIfAny(changes)) || text;
}

/** Functions with one shape, as the text before and after a hole, and what may fill it. */
const TEMPLATES = [
  ['return o is ', ';', ['int', 'int?', 'num', 'double', 'String', 'Cell', 'List<int>', 'List<String>']],
  ['return o as ', ';', ['int', 'int?', 'num', 'Object']],
  ['return <', '>[] is List<int>;', ['int', 'int?', 'num', 'Never']],
  ['return Tag<', '>().has(o);', ['int', 'num', 'String']],
  ['return o == ', ';', ['0', '1', "'1'", '0.5', 'null', 'false']],
  ['return o ?? ', ';', ['0.0', '(-0.0)', "''", "'0'", 'false', 'true']],
  ['throw ', "('');", ['StateError', 'ArgumentError']],
] as const;

export const twins: readonly Idiom[] = [
  (code) => {
    const { random, program, declarations } = code;
    const [before, after, fillings] = random.pick(TEMPLATES);
    const twin = (): string => {
      const name = program.freshName('twin');
      declarations.push(
        `${pragma(code)}Object? ${name}(Object? o) { ${before}${random.pick<string>(fillings)}${after} }`,
      );
      return guarded(`print(${name}(o));`);
    };
    return random.several(2, 3, twin).join('\n');
  },
  (code) => {
    const body = helperBody(code);
    const given = code.random.pick([argumentList(code), '(a, b, c)']);
    const bodies = [body, ...code.random.several(1, 2, () => nearCopy(code, body))];
    return bodies.map((each) => `print(${declareHelper(code, each)}${given});`).join('\n');
  },
];

/** Most of these calls are the last thing that the function does, and some only look so. */
function recursiveFunction(outer: Code): string {
  const { random, program } = outer;
  const code = { ...inHelper(outer), ints: ['a', 'b', 'n'] };
  const name = program.freshName('recur');
  const isGeneric = random.chance(0.2);
  const call = (): string => {
    const passed = random.pick([
      ['b', 'a'],
      ['b', 'a + b'],
      ['a', integer(code, 1)],
      [integer(code, 1), 'a'],
      [integer(code, 1), integer(code, 1)],
    ]);
    const type = isGeneric ? random.pick(['<T>', '<List<T>>']) : '';
    return `${name}${type}(n - 1, ${passed.join(', ')}, ${random.pick(['c', 'c', 'c.next ?? Cell(a)'])})`;
  };
  const rest = random.pick([
    () => `return ${call()};`,
    () => `return ${call()};`,
    () => `if (${condition(code)}) return ${call()};\nreturn ${call()};`,
    () => `return ${condition(code)} ? ${call()} : ${integer(code)};`,
    () => `return ${integer(code, 0)} ${random.pick([...'+*-'])} ${call()};`,
    () => `${call()};\nreturn ${random.pick(['a', '0'])};`,
    () => `try {\nreturn ${call()};\n} ${random.pick(['catch (e) { return n; }', 'finally { print(n); }'])}`,
  ])();
  const last = random.pick(['return a * 3 - b;', 'return a * 3 - b;', 'return a ~/ b;', 'return 1;']);
  const effect = isGeneric ? 'print(T);' : random.pick(['', '', 'c.x += a;', 'print(b);']);
  outer.declarations.push(
    `int ${name}${isGeneric ? '<T>' : ''}(int n, int a, int b, Cell c) {\nif (n <= 0) ${last}\n${effect}\n${rest}\n}`,
  );
  return `${name}${isGeneric ? '<int>' : ''}`;
}

export const recursion: readonly Idiom[] = [
  (code) => `print(${recursiveFunction(code)}(n, a, b, c));`,
  (code) => `print(${recursiveFunction(code)}(3, x, ${integer(code, 0)}, d));`,
  (code) => `print(${recursiveFunction(code)}(n, a, b, c));`,
  (code) => {
    const name = code.program.freshName('recur');
    const [result, marker, step, start] = code.random.pick([
      ['void', '', `print(a);\n${name}(n - 1, b, a + 1);`, `${name}(n, a, b);`],
      [
        'Iterable<int>',
        'sync* ',
        `yield a;\nyield* ${name}(n - 1, b, a);`,
        `for (final k in ${name}(n, a, b)) y += k;`,
      ],
    ] as const);
    code.declarations.push(
      `${result} ${name}(int n, int a, int b) ${marker}{\nif (n <= 0) return;\n${step}\n}`,
    );
    return start;
  },
];

/** A few classes that inherit, override or implement one method. Gives an expression for an instance of one of them. */
function family(code: Code): string {
  const { random, program } = code;
  const [parameter, argument] = random.chance(0.25)
    ? ['<T>', () => random.pick(['<int>', '<String>'])]
    : ['', () => ''];
  const method = (body: string): string => `${pragma(code)}int run(int a, int b, Cell c) {\n${body}\n}`;
  const base = program.freshName('Kind');
  const names = [base];
  code.declarations.push(`class ${base}${parameter} {\n${method(helperBody(code))}\n}`);
  for (let count = random.between(1, 3); count > 0; count--) {
    const [name, relation] = [program.freshName('Kind'), random.pick(['extends', 'extends', 'implements'])];
    const own = method(helperBody(code));
    const members = relation === 'extends' ? [own, own, method('return super.run(b, a, c) + 1;'), ''] : [own];
    code.declarations.push(
      `class ${name}${parameter} ${relation} ${random.pick(names)}${parameter} {\n${random.pick(members)}\n}`,
    );
    names.push(name);
  }
  const made = random.shuffled(names).slice(random.chance(0.3) ? 1 : 0);
  const choices = made.map(
    (name, index) => `${index < made.length - 1 ? `n == ${index} ? ` : ''}${name}${argument()}()`,
  );
  const maker = program.freshName('make');
  code.declarations.push(`${pragma(code)}${base} ${maker}(int n) => ${choices.join(' : ')};`);
  return `${maker}(n)`;
}

export const dispatch: readonly Idiom[] = [
  (code) => {
    const name = code.program.freshName('object');
    return `final ${name} = ${family(code)};\n${callsOf(code, `${name}.run`)}`;
  },
];
