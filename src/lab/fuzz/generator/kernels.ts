// Functions that load and store a few places again and again, under loops, branches and handlers, through
// references that may or may not be aliases. A call would make the passes forget all that they know.
import { arithmetic, comparison, edgeTests, type Operands } from './arithmetic.ts';
import type { Scope } from './scope.ts';
import { guarded } from './statements.ts';

/** The places of one group may be the same. */
const PLACES = [
  ['a.x', 'b.x'],
  ['a.x', 'b.x', 'a.y'],
  ['c.x', 'c.y'],
  ['c.x', 'a.x'],
  ['(a.next ?? b).x', 'c.x'],
  ['xs[0]', 'ys[0]', 'xs[1]'],
  ['xs[n]', 'ys[1]'],
  ['shared'],
  ['u'],
];
const FAILING = ['m!', '(o as int)', 'ys[n]', '(6 ~/ n)'];
const ACTING = ['bump(a, xs)', 'bump(a, xs)', 'bump(b, ys)', 'step()', 'ys.removeLast()'];
const SOURCES = ['xs.length', 'ys.length', '(m ?? 2)', ...FAILING, ...ACTING];
/** What may become of a new object `k`. Most of these let it escape. */
const LINKS = ['a.next = k', 'c.next = k', 'k.next = k', 'k.next = a', 'b = k', 'bump(k, xs)'];
const CONDITIONS = ['(m == null)', '(o is int)', 'identical(a, b)', '(d < 1)', '!(d >= 1)', '(d == d)'];

interface Kernel extends Operands {
  readonly scope: Scope;
  readonly watched: string;
  /** Places that may be the watched one under another name. */
  readonly aliases: readonly string[];
  readonly loops: readonly string[];
  /** Locals that hold earlier values of the places. */
  readonly copies: readonly string[];
}

/** The function, and statements that call it with a range of arguments. */
export function declareKernel(scope: Scope): { readonly text: string; readonly calls: string } {
  const { random, program } = scope;
  const aliases = random.pick(PLACES);
  const places = ['s', 't', ...aliases, ...(random.chance(0.5) ? random.pick(PLACES) : [])];
  const sources = ['n', 'n', ...random.several(0, 2, () => random.pick(SOURCES))];
  const kernel = {
    scope,
    random,
    places,
    sources,
    watched: random.pick(aliases),
    aliases,
    doubles: ['d', 'd', '-d'],
    conditions: CONDITIONS,
    loops: [],
    copies: [],
  };
  const statements = `${sequence(kernel, 2, random.between(3, 5))}\nprint('$s $t $u \${c.x}');`;
  const locals = [
    'int s = 0, t = 1, u = n;',
    'var c = Cell(2);',
    ...(statements.includes('step()') ? ['int step() => t += s++;'] : []),
  ];
  const name = program.freshName('kernel');
  const parameters = 'int n, Cell a, Cell b, List<int> xs, List<int> ys, int? m, Object o, double d';
  const list = program.uses('typed lists', 0.1) ? 'Int32List.fromList([3, 1, 2])' : '[3, 1, 2]';
  const args = `n, a, n.isEven ? a : Cell(7), xs, n % 3 != 0 ? xs : [4, 5], n > 2 ? null : n, n == 1 ? 0.5 : n, (n - 2) / (n - 2) * n`;
  const call = `final a = Cell(0), xs = ${list};\n${guarded(`${name}(${args});`)}\nprint('\${a.x} \${a.y} $shared \${xs.length}');`;
  return {
    text: `${random.chance(0.8) ? "@pragma('reifold:never-inline') " : ''}void ${name}(${parameters}) {\n${locals.join('\n')}\n${statements}\n}`,
    calls: `for (int n = -1; n < 5; n++) {\n${call}\n}`,
  };
}

/** Often it reads one place before and after, which is where a stale value would show. */
function sequence(kernel: Kernel, depth: number, count = kernel.random.between(1, 2)): string {
  const { random, watched, aliases } = kernel;
  const read = (probability: number): string[] => (random.chance(probability) ? [fold(watched)] : []);
  const next = (): string[] =>
    depth > 0 && random.chance(0.25 * depth)
      ? [...read(0.5), (random.chance(0.4) ? withCopy : compound)(kernel, depth), ...read(0.3)]
      : [simple(kernel)];
  const store = random.chance(0.4)
    ? [`${random.pick(aliases)} += ${random.pick(['1', 'n', 't'])};`, ...read(0.5)]
    : [];
  return [...read(0.4), ...random.several(count, count, next).flat(), ...store].join('\n');
}

/** Makes the value show in the end, with no call. */
function fold(place: string): string {
  return `s = (s + s + ${place}) & 65535;`;
}

function simple(kernel: Kernel): string {
  const { random, places } = kernel;
  const place = (): string => random.pick(places);
  const value = (): string => arithmetic(kernel, random.between(0, 2));
  const [first, second] = [place(), place()];
  const forms: [number, () => string][] = [
    [6, () => `${first} ${random.pick(['=', '=', '+=', '-=', '^='])} ${value()};`],
    [1, () => fold(first)],
    [kernel.copies.length, () => fold(random.pick(kernel.copies))],
    [2, () => `t += ${first};\n${second} = ${value()};\ns += ${first};`],
    [2, () => `{ final old = ${first}; ${first} = ${second}; ${second} = old; }`],
    [1, () => `{ final old = s; s = t; t = ${random.pick(['old', 'u; u = old'])}; }`],
    [2, () => `{ final old = ${kernel.watched}; ${fold(`(${random.pick([...ACTING, value()])} - old)`)} }`],
    [
      2,
      () =>
        `{ final k = Cell(${value()}); k.${random.pick(['x =', 'x +=', 'y -='])} ${value()}; ${fold('k.x - k.y')} }`,
    ],
    [
      2,
      () =>
        `{ final k = Cell(${value()}); ${random.pick(LINKS)}; k.x += n; ${fold(`(${random.pick(['a', 'c', 'k'])}.next ?? b).x - k.x`)} }`,
    ],
    [2, () => fold(random.pick(FAILING))],
    [4, () => edgeTests(kernel, random.between(0, 2))],
    [2, () => `print(${arithmetic(kernel, random.between(1, 3))});`],
    [1, () => `print(${comparison(kernel, 2)});`],
    [1, () => `t += ${random.pick(['xs', 'const [5, 6, 7, 8]'])}[${arithmetic(kernel, 1)}];`],
    [1.5, () => `if (${comparison(kernel, 0)}) ${jump(kernel)}`],
    [0.7, () => random.pick(['if (ys.length < 6) ys.add(s);', 'ys.removeLast();'])],
    [0.7, () => random.pick(['a = b;', 'b = c;', 'c = Cell(t);', 'xs = ys;'])],
  ];
  return random.weighted(
    forms,
    (form) => form[0] * (0.2 + kernel.scope.program.emphasisOn(`form ${forms.indexOf(form)}`)),
  )[1]();
}

function jump({ random, loops }: Kernel): string {
  return `${random.pick(['return', 'throw s', ...loops.flatMap((label) => [`break ${label}`, `continue ${label}`])])};`;
}

/** A variable's old value stays in use beside its new ones, on some paths or on all. */
function withCopy(kernel: Kernel, depth: number): string {
  const { random, scope } = kernel;
  const copy = scope.program.freshName('old');
  const statement = compound({ ...kernel, copies: [...kernel.copies, copy] }, depth);
  return `final ${copy} = ${random.pick(['s', 's', 't', kernel.watched])};\n${statement}\n${random.chance(0.3) ? fold(copy) : ''}`;
}

function compound(kernel: Kernel, depth: number): string {
  const { random, copies } = kernel;
  const body = (): string => `{\n${sequence(kernel, depth - 1)}\n}`;
  const exit = (): string => (random.chance(0.5) ? `if (${comparison(kernel, 0)}) ${jump(kernel)}\n` : '');
  const risky = (): string => `{\n${sequence(kernel, depth - 1)}\n${exit()}${fold(random.pick(FAILING))}\n}`;
  const handler = (): string =>
    `${random.pick(['catch (e)', 'catch (e)', 'on int', 'on RangeError'])} {\n${simple(kernel)}\nprint(${['s', ...copies].join(' - ')});\n${random.chance(0.4) ? jump(kernel) : ''}\n}`;
  return random.pick([
    () => `if (${comparison(kernel, random.between(0, 1))}) ${body()}`,
    () => `if (${comparison(kernel, 0)}) ${body()} else ${body()}`,
    () => loop(kernel, depth),
    () => loop(kernel, depth),
    () => loop(kernel, depth),
    () => `try ${risky()} ${handler()}`,
    () => `try ${risky()} ${handler()}\n${fold(random.pick(FAILING))}`,
    () =>
      `try ${risky()} ${random.chance(0.3) ? `${handler()} ` : ''}finally ${random.pick([body, risky])()}`,
    () => `switch (${arithmetic(kernel, 1)}) {\ncase 0: ${body()}\ncase 1 || 3: ${body()}\n}`,
  ])();
}

/** Its counter runs to the edge of what is in bounds, or just past it. No list grows beyond a few elements. */
function loop(kernel: Kernel, depth: number): string {
  const { random, scope } = kernel;
  const [label, i] = [scope.program.freshName('loop'), scope.program.freshName('i')];
  const limit = random.pick(['2', '3', '4', 'n', 'n', 'xs.length', 'xs.length']);
  const element = `xs[${i}${random.pick(['', '', '', ' + 1', ' - 1'])}]`;
  const inside = {
    ...kernel,
    places: [...kernel.places, ...(limit === 'xs.length' ? [element, element] : [])],
    sources: [...kernel.sources, i, i],
    loops: [...kernel.loops, label],
  };
  const invariant = random.chance(0.3) ? `\n${fold(random.pick(FAILING))}` : '';
  const body = `{\n${sequence(inside, depth - 1)}${invariant}\n}`;
  const below = random.pick(['<', '<', '<=']);
  return random.pick([
    `${label}: for (int ${i} = 0; ${i} ${below} ${limit}; ${i}++) ${body}`,
    `${label}: for (int ${i} = ${random.pick([0, 1, -1])}; ${i} ${below} ${limit}; ${i} += ${random.pick([1, 2])}) ${body}`,
    `${label}: for (int ${i} = ${limit}${random.pick([' - 1', ''])}; ${i} ${random.pick(['>', '>='])} 0; ${i}--) ${body}`,
    `int ${i} = 0;\n${label}: do ${body} while (++${i} ${below} ${limit});`,
  ]);
}
