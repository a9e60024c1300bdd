// The idioms within one function: what loop, scalar and memory optimizations look for, and the near misses of each.
import { guarded } from '../statements.ts';
import {
  block,
  byConstant,
  type Code,
  condition,
  constant,
  EDGE_DOUBLES,
  exit,
  hidden,
  type Idiom,
  integer,
  repeated,
  risky,
  use,
  VARIABLES,
} from './code.ts';

function assignment(code: Code): string {
  const { random } = code;
  return `${random.pick(['x', 'y'])} ${random.pick(['=', '+=', '+=', '-=', '^='])} ${integer(code)};`;
}

export const plain: readonly Idiom[] = [assignment, assignment, (code) => use(code, integer(code))];

/** Gives a way to write loops that all count alike. */
function counting(code: Code): (body: (inside: Code, i: string) => string) => string {
  const { random, program } = code;
  const limit = random.pick(['n', 'n', 'xs.length', ...'0 1 2 3 3 4 4 5 6 8'.split(' ')]);
  const from = random.pick([0, 0, 0, 0, 1, -2]);
  const test = random.pick(['<', '<', '<', '<=']);
  const step = random.pick(['++', '++', '++', ' += 2', ' += 3']);
  const form = random.between(0, 6);
  return (body) => {
    const [label, i] = [program.freshName('loop'), program.freshName('i')];
    const text = `{\n${body({ ...code, ints: [...code.ints, i, i], loops: [...code.loops, label] }, i)}\n}`;
    const counter = `int ${i} = ${from};`;
    if (form === 0)
      return `${label}: for (int ${i} = ${limit}; ${i} ${test.replace('<', '>')} 0; ${i}--) ${text}`;
    if (form === 1) return `${counter}\n${label}: do ${text} while (++${i} ${test} ${limit});`;
    if (form === 2)
      return `${counter}\n${label}: for (; ${i} ${test} ${limit}; ${i}${step}) ${text}\n${use(code, i)}`;
    return `${label}: for (${counter} ${i} ${test} ${limit}; ${i}${step}) ${text}`;
  };
}

/** Straight code in which the variables of a loop depend on one another. */
function recurrence(code: Code, i: string): string {
  const { random } = code;
  const [p, q, r] = random.shuffled(VARIABLES);
  const forms = [
    () => `{ final old = ${p}; ${p} = ${q}; ${q} = old${random.pick(['', ` + ${q}`, ` + ${i}`])}; }`,
    () => `{ final old = ${p}; ${p} = ${q}; ${q} = ${r}; ${r} = old; }`,
    () => `${p} = ${q};\n${q} = ${random.pick([i, integer(code, 1)])};`,
    () => `${p} += ${i} * ${random.pick([constant(code), 'a'])};`,
    () => `${p} += ${random.pick([i, q, constant(code), repeated(code), risky(code)])};`,
    () => `${p} = ${p} ${byConstant(code)};`,
    () => `${random.pick(['c.x', 'shared', `xs[${i} % 3]`])} += ${random.pick([p, 'd.x', 'xs[1]'])};`,
    () => assignment(code),
  ];
  return random.several(1, 2, () => random.pick(forms)()).join('\n');
}

/** Conditions on variables, each with a statement that changes it. */
const LOCAL_SWITCHES = [
  ['flag', 'flag = x < y;'],
  ['!flag', 'flag = !flag;'],
  ['a < b', 'a++;'],
  ['o is int', 'o = null;'],
] as const;

/** Conditions on memory, each with the statements that may change it: directly, or through an alias. */
const STORED_SWITCHES = [
  ['c.on', 'c.on = !c.on;', 'd.on = !d.on;'],
  ['c.next == null', 'c.next = c.next == null ? d : null;', 'd.next = c;'],
  ['c.x > 3', 'c.x = 7 - c.x;', 'd.x++;'],
  ['shared > 1', 'shared = 3 - shared;'],
  ['xs[0] > 3', 'xs[0] = 7 - xs[0];', 'xs[xs.length - 3]++;'],
] as const;

/** Its condition is the same in every round, unless the loop changes what that reads. */
function invariantBranch(code: Code, i: string): string {
  const { random } = code;
  const isStored = random.chance(0.6);
  const [test, ...changes] = isStored ? random.pick(STORED_SWITCHES) : random.pick(LOCAL_SWITCHES);
  const change = (): string =>
    isStored && random.chance(0.6) ? hidden(code, random.pick(changes)) : random.pick(changes);
  const otherwise = random.chance(0.6) ? ` else {\n${recurrence(code, i)}\n}` : '';
  return `if (${test}) {\n${recurrence(code, i)}\n}${otherwise}\n${random.chance(0.6) ? change() : ''}`;
}

export const loops: readonly Idiom[] = [
  (code) => counting(code)(recurrence),
  (code) => counting(code)(recurrence),
  (code) => counting(code)(invariantBranch),
  (code) => counting(code)(invariantBranch),
  (code) => counting(code)((inside, i) => `${inside.statements(inside)}\n${recurrence(inside, i)}`),
  (code) =>
    counting(code)((inside, i) =>
      code.random.shuffled([recurrence(inside, i), `if (${condition(inside)}) ${exit(inside)}`]).join('\n'),
    ),
  (code) => counting(code)((inside) => counting(inside)(code.random.pick([recurrence, invariantBranch]))),
  (code) => {
    const loop = counting(code);
    return `${loop(recurrence)}\n${loop(recurrence)}`;
  },
];

/** Constants that are the same, or that a careless comparison takes for the same. */
const LOOKALIKES = [
  ['0.0', '(-0.0)'],
  ['0', '0 * -1'],
  ['double.nan', 'double.nan'],
  ['1', "'1'"],
  ['null', 'false'],
  ['0', "''"],
  ['0', '4294967296'],
  ['true', 'true'],
];

export const constants: readonly Idiom[] = [
  (code) => {
    const [first, second] = code.random.shuffled(code.random.pick(LOOKALIKES));
    return `{ final Object? k = ${condition(code)} ? ${first} : ${second}; print(k); }`;
  },
  (code) => {
    const [first, second] = [constant(code), constant(code)];
    const merged = `x = ${condition(code)} ? ${first} : ${code.random.pick([first, second])};`;
    return `${merged}\nif (x ${code.random.pick(['==', '<', '>='])} ${first}) ${block(code)}\n${use(code, 'x')}`;
  },
  (code) => {
    const start = constant(code);
    const round = (inside: Code, i: string): string => {
      const test = code.random.pick([`x != ${start}`, `x == ${start}`, `${i} == 2`]);
      return `${use(inside, `(x ${byConstant(code)})`)}\nif (${test}) x = ${code.random.pick([start, 'x * x', 'x + 1'])};`;
    };
    return `x = ${start};\n${counting(code)(round)}`;
  },
  (code) => `print(${constant(code)} ${byConstant(code)});`,
  (code) => {
    const step = (): string => `x = ${constant(code)};\n${use(code, risky(code))}`;
    return `try {\n${step()}\n${step()}\n} catch (e) { y += x; }\n${use(code, 'x')}`;
  },
];

const NEUTRAL_OPERANDS = ['0', '1', '(-1)', '2'];

/** An operator with the operands for which a textbook has a rule: one value twice, or a neutral or absorbing one. */
function identity(code: Code, value: string, operators: string): string {
  const { random } = code;
  const other = random.pick([value, value, `(-${value})`, constant(code), ...NEUTRAL_OPERANDS]);
  const [left, right] = random.chance(0.75) ? [value, other] : [other, value];
  const operator = random.pick(operators.split(' '));
  return `print(${left} ${operator} ${right});`;
}

function identities(code: Code): string {
  const { random } = code;
  const common = '+ - * / < <= == >=';
  if (random.chance(0.6)) {
    const one = (): string => identity(code, random.pick(['a', 'b']), `${common} & | ^`);
    const throwing = guarded(identity(code, random.pick(['a', 'b']), '~/ % << >> >>>'));
    return [...random.several(3, 5, one), throwing].join('\n');
  }
  const uses = random.several(3, 5, () => identity(code, 'w', common));
  return `{\nfinal w = a / ${random.pick(['b', 'n', '-n'])};\n${uses.join('\n')}\n}`;
}

export const algebra: readonly Idiom[] = [
  identities,
  identities,
  (code) => `print(${integer(code, 1)});`,
  (code) => `print(${integer(code, 2)});`,
  (code) => `print(${code.random.pick(['a', 'b'])} ${byConstant(code)});`,
  (code) => `print(${integer(code, 1)} ${code.random.pick(['<', '<=', '==', '>'])} ${integer(code, 1)});`,
  ({ random }) => {
    const step = (): string =>
      `${random.pick([...'+-*/'])} ${random.pick([...EDGE_DOUBLES, '2', '4', '10', 'w'])}`;
    const uses = [`w ${step()}`, `(w ${step()}) ${step()}`, `!(w < ${random.pick(EDGE_DOUBLES)})`, 'w == w'];
    return `{ final w = a / ${random.pick(['b', 'n', '3'])}; print(${random.pick(uses)}); }`;
  },
  (code) =>
    `print('${code.random.pick(['', 'k'])}' + '\${${integer(code, 0)}}' + '${code.random.pick(['', '1'])}' + 'é');`,
];

/** The places of one group may be the same. */
const ALIASES = [['c.x', 'd.x'], ['c.x', 'd.x', 'c.y'], ['xs[0]', 'xs[n % 3]', 'xs[1]'], ['shared']];

/** Two accesses to one place, with something between them that may or may not matter. */
function accesses(code: Code): string {
  const { random } = code;
  const group = random.pick(ALIASES);
  const place = random.pick(group);
  const store = (target: string): string => `${target} = ${integer(code, 1)};`;
  const access = (): string => (random.chance(0.6) ? store(place) : `y += ${place};`);
  const between = (): string =>
    random.pick([
      () => `x += ${random.pick(group)};`,
      () => store(random.pick(group)),
      () => `x += ${risky(code)};`,
      () => `x += bump(${random.pick(['c', 'd'])}, xs);`,
      () => hidden(code, `${random.pick(group).replace('n % 3', '0')}++;`),
      () => 'poke();',
      () => hidden(code, `print(${place.replace('n % 3', '0')});`),
      () => `if (${condition(code)}) ${random.pick([exit(code), store(random.pick(group))])}`,
      () => code.statements(code),
    ])();
  return [access(), ...random.several(random.chance(0.3) ? 0 : 1, 2, between), access()].join('\n');
}

export const memory: readonly Idiom[] = [
  accesses,
  accesses,
  accesses,
  (code) => counting(code)(accesses),
  (code) => {
    const fate = code.random.pick(['', 'c.next = k;', 'bump(k, xs);', 'if (flag) d = k;']);
    return `{\nfinal k = Cell(${integer(code)});\n${fate}\n${accesses(code)}\nk.x += y;\n${use(code, '(k.x - (c.next ?? d).x)')}\n}`;
  },
];

export const branches: readonly Idiom[] = [
  (code) => {
    const test = condition(code);
    const again = code.random.pick([test, test, `!(${test})`, test.replace(/ ([<>]) /, ' $1= ')]);
    return `if (${test}) ${block(code)}\n${code.random.chance(0.4) ? assignment(code) : ''}\nif (${again}) ${block(code)} else ${block(code)}`;
  },
  (code) => {
    const same = code.random.pick([assignment(code), use(code, risky(code)), 'c.x += a;']);
    const arm = (): string => code.random.shuffled([same, code.statements(code)]).join('\n');
    return `if (${condition(code)}) {\n${arm()}\n} else {\n${arm()}\n}`;
  },
  (code) =>
    `if (${condition(code)}) {\ny += ${repeated(code)};\n${code.statements(code)}\n}\n${use(code, repeated(code))}`,
  (code) => `x = ${condition(code)} ? ${code.random.pick([risky, integer])(code)} : ${integer(code)};`,
  (code) => {
    const cases = code.random.shuffled([0, 1, 2, 3, 5]).slice(code.random.between(0, 2));
    const arms = cases.map((each) => `case ${each}: y = ${code.random.pick([constant, integer])(code)};`);
    return `switch (${code.random.pick(['n', 'a', 'x & 3'])}) {\n${arms.join('\n')}\n${code.random.pick(['', 'default: y++;'])}\n}`;
  },
  (code) => `if (${condition(code)}) ${exit(code)}`,
];

/** Handlers that look at what the code has done so far. */
export function handled(code: Code, statements: string): string {
  const { random } = code;
  const body = `try {\n${random.shuffled([statements, `y += ${risky(code)};`]).join('\n')}\n}`;
  const look = "print('$x $y $z ${c.x} $shared');".replace(/^/, random.pick(['', 'x++;\n']));
  const clause = random.pick(['catch (e)', 'catch (e)', 'on RangeError', 'finally']);
  return `${body} ${clause} {\n${look}\n}`;
}
