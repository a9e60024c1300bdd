/** Random libraries: the declarations of a random program, and functions over the types that cross the boundary. */
import { Random } from '../../random.ts';
import { generateProgram } from '../generator/index.ts';
import { HELPER_NAMES } from '../generator/prelude.ts';

/** The caller runs this export before each call. */
export const REFUEL = 'refuel';

/** A type in Dart. */
interface Sample {
  readonly type: string;
  value(): string;
  /** A statement that changes `x`, if it is a collection. */
  change?(): string;
  /** An expression that reads what `x` holds. */
  readonly use: string;
}

export function generateLibrary(seed: number): string {
  const random = new Random(seed ^ 0x5bd1e995);
  const hasProgram = random.chance(0.5);
  const count = hasProgram ? random.between(0, 2) : random.between(2, 5);
  const declarations = Array.from({ length: count }, (_, index) =>
    random.pick(DECLARATIONS)(`api${index}`, anySample(random, 2), random),
  ).join('\n');
  const program = hasProgram
    ? asLibrary(generateProgram(seed, random.chance(0.3) ? 'asynchronous' : 'typed'), random)
    : '';
  const whole = `${program}${declarations}\n`;
  const helpersIn = (code: string): string[] =>
    Object.entries(HELPERS).flatMap(([name, text]) => (code.includes(name) ? text : []));
  // One helper extends another.
  const helpers = helpersIn(whole + helpersIn(whole).join('\n'));
  const body = whole.replace(/^import .*\n/gm, '');
  return ["import 'dart:async';", "import 'dart:typed_data';", body, ...helpers, ''].join('\n');
}

/** What is private gets its values from Dart alone, and so gives the passes something to prove. */
function asLibrary(program: string, random: Random): string {
  const classes = (program.match(/(?<=^(?:\w+ )?class )\w+/gm) ?? []).filter(() => random.chance(0.2));
  // A caller must be able to make what the program's functions take.
  const helpers = HELPER_NAMES.filter((name) => !program.includes(`class ${name}`));
  // After a dot stands a member's name, unless the dot ends a spread.
  const hidden = new RegExp(`(?<!\\w|(?<!\\.\\.)\\.)(?:${[...helpers, ...classes].join('|')})\\b`, 'g');
  const main = random.chance(0.4) ? 'void exercise(' : 'void _exercise(';
  return `${program.replace(hidden, '_$&').replace('void main(', main)}void ${REFUEL}() => _fuel = 100;\n`;
}

const HELPERS: Readonly<Record<string, string>> = {
  Token: 'class Token {\n  int n;\n  Token(this.n);\n  String toString() => "Token $n";\n}',
  _Ticket: 'class _Ticket extends Token {\n  _Ticket() : super(-1);\n}',
  Side: 'enum Side { left, right }',
  Slot: `class Slot<T> {
  T value;
  Slot(this.value);
  bool takes(Object? x) => x is T;
  List<T> twice() => [value, value];
  String toString() => 'Slot $value';
}`,
};

type Declare = (name: string, sample: Sample, random: Random) => string;

const DECLARATIONS: readonly Declare[] = [
  (name, { type }) => `${type} ${name}(${type} x) => x;`,
  (name, { type, value }) => `${type} ${name}() => ${value()};`,
  (name, { type, use }) => `Object? ${name}(${type} x) => ${use};`,
  (name, { type, value, use }) =>
    `${type} ${name} = ${value()};\nObject? ${name}Use() {\n  final x = ${name};\n  return ${use};\n}`,
  (name, { type, change, use }) => `Object? ${name}(${type} x) {\n  ${change?.() ?? ''}\n  return ${use};\n}`,
  (name, { type, use }) =>
    `List<Object?> ${name}(${type} x, void Function() f) => [${use}, () { f(); }(), ${use}];`,
  (name, { type, value, use }) =>
    `Object? ${name}(${type} Function(${type}) f) {\n  final x = f(${value()});\n  return ${use};\n}`,
  (name, { type, use }) => `Object? Function(${type}, [int]) ${name}() => (x, [n = 3]) => [n, ${use}];`,
  (name, { type }, random) => {
    const [first, second] = [anySample(random, 2).type, anySample(random, 1).type];
    const tests = `[x is ${type}, x is ${first}, x is ${second}]`;
    return `List<bool> ${name}(${random.pick([type, type, 'Object?'])} y) {\n  final Object? x = y;\n  return ${tests};\n}`;
  },
  (name, { type }, random) =>
    `void ${name}(List<${type}> x, Object? y) => (x as List<Object?>).add(${random.pick(['y', anySample(random, 1).value()])});`,
  (name, { type, value }) => `Object? ${name}(bool b, Object? y) => b ? (y as ${type}) : ${value()};`,
  (name, { type, use }, random) =>
    `Object? ${name}(int a, {required ${type} x, String b = 'b', int? c}) => [a, b, c${random.pick(['', ' ?? 0'])}, ${use}];`,
  (name, { type, value }) =>
    `List<Object?> ${name}<T>(T x, List<T> y) => [x is ${type}, y is List<${type}>, (${value()} as Object?) is T, ...y];`,
  (name, { type, use }) =>
    `Future<Object?> ${name}(FutureOr<${type}> Function() f) async {\n  try {\n    final ${type} x = await f();\n    return ${use};\n  } on TypeError {\n    return 'caught';\n  }\n}`,
  (name, { type, value, use, change }) => `class A${name} {
  ${type} x;
  A${name}(this.x);
  A${name}.made() : x = ${value()};
  Object? get use => ${use};
  void change() {
    final x = this.x;
    ${change?.() ?? `this.x = ${value()};`}
  }
}`,
];

function anySample(random: Random, depth: number): Sample {
  const leaf = (type: string, use: string, ...values: string[]): Sample => ({
    type,
    use,
    value: () => random.pick(values),
  });
  if (depth === 0 || random.chance(0.25)) {
    return random.pick([
      leaf('int', '[x + 1, x & 0xff, x < 0, x ~/ 2]', '0', '7', '-1', '4294967296'),
      leaf('int', '[10, 20, 30][x]', '1', '3'),
      leaf('double', '[x * 2, x is int, x.isNaN]', '0.5', '2.0', 'double.nan'),
      leaf('num', "[x is int, '$x']", '1', '2.5'),
      leaf('bool', '(x ? 1 : 2)', 'true', 'false'),
      leaf('String', "[x.length, x + '!']", "''", "'a'", "'__proto__'"),
      leaf('BigInt', 'x + BigInt.one', 'BigInt.two'),
      leaf('DateTime', 'x.millisecondsSinceEpoch', 'DateTime.utc(2000)'),
      leaf(
        'Object',
        '[x is List, x is Map, x is num, x]',
        '1',
        "<Object>['a', <int>{1}]",
        "<String, int>{'k': 1}",
      ),
      leaf('dynamic', 'x.length', 'null', "'abc'", '<int>[1]', '<int, int>{1: 2}'),
      leaf('Token', '[x.n++, x is _Ticket]', 'Token(1)', '_Ticket()'),
      leaf('Side', 'x.index', 'Side.left', 'Side.right'),
      { ...leaf('Uint8List', '[x.length, x[0] + 1]', 'Uint8List(2)'), change: () => 'x[0] = 300;' },
    ]);
  }
  const inner = anySample(random, depth - 1);
  const { type, value } = inner;
  const each = `(${type} x) => ${inner.use}`;
  const using = (element: string): string => `(${each})(${element})`;
  const values = (): string => random.several(0, 2, value).join(', ');
  const changing = (...changes: (() => string)[]): Pick<Sample, 'change'> => ({
    change: () => `${random.pick(changes)()};`,
  });
  const key = random.pick([leaf('String', '', "'a'", "'__proto__'"), leaf('int', '', '0', '1')]);
  const choices: readonly Sample[] = [
    {
      type: `List<${type}>`,
      value: () => `<${type}>[${values()}]`,
      use: random.pick([
        `[for (final e in x) ${using('e')}]`,
        `[x.length, ${using('x[0]')}]`,
        `x.reversed.map(${each}).toList()`,
      ]),
      ...changing(
        () => `x.add(${value()})`,
        () => `x[0] = ${value()}`,
        () => `x.insert(0, ${value()})`,
        () => 'x.removeLast()',
      ),
    },
    {
      type: `Set<${type}>`,
      value: () => `<${type}>{${values()}}`,
      use: `[x.contains(${value()}), ...x.map(${each})]`,
      ...changing(
        () => `x.add(${value()})`,
        () => `x.remove(${value()})`,
      ),
    },
    {
      type: `Map<${key.type}, ${type}>`,
      value: () => `<${key.type}, ${type}>{${key.value()}: ${value()}}`,
      use: `[x[${key.value()}], ...x.keys, ...x.values.map(${each})]`,
      ...changing(
        () => `x[${key.value()}] = ${value()}`,
        () => `x.putIfAbsent(${key.value()}, () => ${value()})`,
        () => 'x.clear()',
      ),
    },
    {
      type: `Iterable<${type}>`,
      value: () => `<${type}>[${values()}].take(5)`,
      use: `x.map(${each}).toList()`,
    },
    { type: `(${type}, int)`, value: () => `(${value()}, 1)`, use: `[${using('x.$1')}, x.$2]` },
    { type: `({${type} a, bool b})`, value: () => `(a: ${value()}, b: true)`, use: `[${using('x.a')}, x.b]` },
    { type: `${type} Function(int)`, value: () => `((int n) => ${value()})`, use: using('x(1)') },
    { type: `Slot<${type}>`, value: () => `Slot<${type}>(${value()})`, use: using('x.value') },
    {
      type: `Future<${type}>`,
      value: () => `Future<${type}>.sync(() => ${value()})`,
      use: `x.then<Object?>(${each}).catchError((Object e) => e is TypeError)`,
    },
    {
      type: `Stream<${type}>`,
      value: () => `Stream<${type}>.fromIterable([${values()}])`,
      use: `x.take(2).map(${each}).listen(print, onError: (e) => print(e is TypeError)).isPaused`,
    },
    /\?$|^dynamic$/.test(type)
      ? inner
      : {
          type: `${type}?`,
          value: () => random.pick(['null', value()]),
          use: `(x == null ? 0 : ${using(`x as ${type}`)})`,
        },
  ];
  return random.pick(choices);
}
