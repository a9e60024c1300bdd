// What the idioms are made of: integer expressions, conditions and ways to make a value show.
import type { Random } from '../../../random.ts';
import type { Program } from '../scope.ts';

/** What the code at one place can name. */
export interface Code {
  readonly program: Program;
  readonly random: Random;
  /** Integers that can be read. */
  readonly ints: readonly string[];
  readonly conditions: readonly string[];
  /** The labels of the loops around it. */
  readonly loops: readonly string[];
  /** Expressions that the function has computed before, for later code to repeat. */
  readonly computed: string[];
  /** Takes the top-level declarations that the code needs. */
  readonly declarations: string[];
  /** A few statements, one level further in. */
  statements(code: Code): string;
  readonly depth: number;
}

/** A way to write some statements. */
export type Idiom = (code: Code) => string;

/** Every routine has these parameters. The two cells may be one, `n` is from 0 to 4, and `poke` changes memory. */
export const PARAMETERS =
  'int a, int b, int n, bool flag, Cell c, Cell d, List<int> xs, Object? o, void Function() poke';
export const VARIABLES = ['x', 'y', 'z'];

export const EDGE_INTS = [
  -2147483648, -8, -7, -1, 0, 31, 32, 255, 65536, 2147483647, 2147483648, 4294967295, 4294967296,
];
export const EDGE_DOUBLES = [
  '0.0',
  '(-0.0)',
  '0.1',
  '0.5',
  '1.0',
  '3.0',
  '(-2.5)',
  '1e308',
  'double.nan',
  'double.infinity',
];

/** Powers of two, and their neighbours. */
const USUAL_INTS = [0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 16];
const SHIFTS = [0, 1, 1, 2, 3, 4, 16, 30, 31, 32];
const OPERATORS = '+ + + - - * * & | ^'.split(' ');
const COMPARISONS = '< <= > >= == !='.split(' ');

export function constant({ random }: Pick<Code, 'random'>): string {
  const value = random.pick(random.chance(0.2) ? EDGE_INTS : USUAL_INTS);
  return value < 0 ? `(${value})` : `${value}`;
}

/** An operator and a constant, with which it does not throw. */
export function byConstant(code: Code): string {
  const { random } = code;
  if (random.chance(0.6)) return `${random.pick(OPERATORS)} ${constant(code)}`;
  if (random.chance(0.5)) return `${random.pick(['<<', '>>', '>>>'])} ${random.pick(SHIFTS)}`;
  return `${random.pick(['~/', '%'])} ${constant(code).replace(/^0$/, '2')}`;
}

export function integer(code: Code, depth = code.random.between(0, 2)): string {
  const { random, ints } = code;
  if (depth <= 0) return random.chance(0.85) ? random.pick(ints) : constant(code);
  const operand = (): string => integer(code, depth - random.between(1, 2));
  const [name, operator, step] = [random.pick(ints), random.pick(OPERATORS), byConstant(code)];
  return random.pick([
    () => `(${operand()} ${operator} ${operand()})`,
    () => `(${operand()} ${operator} ${operand()})`,
    () => `(${name} ${step})`,
    () => `(${operand()} ${step})`,
    () => `(${constant(code)} ${operator} ${operand()})`,
    () => `((${name} ${step}) ${byConstant(code)})`,
    () => `((${name} ${operator} ${constant(code)}) ${operator} ${constant(code)})`,
    () => `((${name} ${operator} ${operand()}) ${random.pick(OPERATORS)} ${name})`,
    () => `(${random.pick([`-${name}`, `~${name}`, `${name} ${operator} ${name}`])})`,
    () => `(${condition(code)} ? ${operand()} : ${operand()})`,
    () => repeated(code),
  ])();
}

/** One of a few expressions, at times with its operands the other way round. */
export function repeated({ random, computed }: Code): string {
  const operand = (): string => random.pick(['a', 'b', 'a', 'b', 'x', 'c.x']);
  if (computed.length < 2) computed.push(`${operand()} ${random.pick(OPERATORS)} ${operand()}`);
  const words = random.pick(computed).split(' ');
  return `(${(random.chance(0.25) ? words.reverse() : words).join(' ')})`;
}

export function condition(code: Code): string {
  const { random, ints, conditions } = code;
  if (random.chance(0.35)) return random.pick(conditions);
  const right = random.chance(0.6) ? random.between(0, 3) : random.pick(ints);
  const compared = `${random.pick(ints)} ${random.pick(COMPARISONS)} ${right}`;
  return random.chance(0.15) ? `(${compared} ${random.pick(['&&', '||'])} ${condition(code)})` : compared;
}

/** Makes an integer show in the output. Mostly with no call, which would make the passes forget what they know. */
export function use({ random }: Code, value: string): string {
  return random.chance(0.25) ? `print(${value});` : `z = (z * 3 + ${value}) & 1048575;`;
}

/** An integer that throws for some arguments of the routine. */
export function risky({ random }: Code): string {
  return random.pick(['(a ~/ n)', '(12 ~/ (n - 2))', 'xs[n]', '(o as int)', 'c.next!.x']);
}

export function exit({ random, loops }: Code): string {
  const jumps = loops.flatMap((label) => [`break ${label}`, `continue ${label}`]);
  return `${random.pick(['return x + z', 'throw y', ...jumps, ...jumps])};`;
}

export function block(code: Code): string {
  return `{\n${code.statements(code)}\n}`;
}

/** Left to the inliner, a small function would be gone before most passes see it. */
export function pragma({ random }: Code): string {
  return random.chance(0.6) ? "@pragma('reifold:never-inline') " : '';
}

/** A statement that runs `effect`, which may name `c`, `d` and `xs`, out of sight: in any of the ways to call code. */
export function hidden(code: Code, effect: string): string {
  const { random, program, declarations } = code;
  const [name, parameters] = [program.freshName('Hidden'), '(Cell c, Cell d, List<int> xs)'];
  const method = `${pragma(code)}void run${parameters} { ${effect} }`;
  const staticMethod = method.replace('void', 'static void');
  const state = `final Cell c, d;\nfinal List<int> xs;\n${name}(this.c, this.d, this.xs);`;
  const [members, statement] = random.pick([
    [staticMethod, `${name}.run(c, d, xs);`],
    [`${staticMethod}\nstatic var stored = run;`, `${name}.stored(c, d, xs);`],
    [`${staticMethod}\nstatic void idle${parameters} {}`, `(n > 0 ? ${name}.run : ${name}.idle)(c, d, xs);`],
    [`${pragma(code)}static void run(void Function() f) => f();`, `${name}.run(() { ${effect} });`],
    [
      `${method}\n}\nclass ${name}Idle extends ${name} {\nvoid run${parameters} {}`,
      `(n > 0 ? ${name}() : ${name}Idle()).run(c, d, xs);`,
    ],
    [method, `(${name}() as dynamic).run(c, d, xs);`],
    [`${pragma(code)}${name}${parameters} { ${effect} }`, `${name}(c, d, xs);`],
    [`${state}\nString toString() { ${effect} return ''; }`, `'\${${name}(c, d, xs)}';`],
    [`${state}\nlate int value = () { ${effect} return 0; }();`, `${name}(c, d, xs).value;`],
    [`static Iterable<int> run${parameters} sync* { ${effect} }`, `${name}.run(c, d, xs).isEmpty;`],
  ] as const);
  declarations.push(`class ${name} {\n${members}\n}`);
  return statement;
}
