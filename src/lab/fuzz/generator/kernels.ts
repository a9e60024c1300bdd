// Functions that load and store a few places again and again, under loops, branches and handlers, through
// references that may or may not be aliases. A call would make the passes forget all that they know.
import { arithmetic, comparison, type Operands } from './arithmetic.ts';
import { inliningPragma } from './functions.ts';
import type { Scope } from './scope.ts';
import { guarded } from './statements.ts';

/** The places of one group may be the same. */
const PLACES = [
  ['a.x', 'b.x'],
  ['a.x', 'b.x', 'a.y'],
  ['c.x', 'c.y'],
  ['c.x', 'a.x'],
  ['xs[0]', 'ys[0]', 'xs[1]'],
  ['xs[n]', 'ys[1]'],
  ['shared'],
  ['u'],
];
const SOURCES = ['xs.length', 'ys.length', 'm!', '(m ?? 2)', '(o as int)', 'xs[n]', 'bump(b)', 'step()'];
const CONDITIONS = ['(m == null)', '(o is int)', 'identical(a, b)', '(d < 1)', '!(d >= 1)', '(d == d)'];

interface Kernel extends Operands {
  readonly scope: Scope;
  readonly loops: readonly string[];
}

/** The function, and statements that call it with a range of arguments. */
export function declareKernel(scope: Scope): { readonly text: string; readonly calls: string } {
  const { random, program } = scope;
  const places = ['s', 't', ...random.several(1, 2, () => random.pick(PLACES)).flat()];
  const sources = ['n', 'n', ...random.several(0, 2, () => random.pick(SOURCES))];
  const kernel = { scope, random, places, sources, conditions: CONDITIONS, loops: [] };
  const statements = `${sequence(kernel, 2, random.between(3, 6))}\nprint('$s $t $u \${c.x}');`;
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
    text: `${inliningPragma(scope)}void ${name}(${parameters}) {\n${locals.join('\n')}\n${statements}\n}`,
    calls: `for (int n = -1; n < 5; n++) {\n${call}\n}`,
  };
}

function sequence(kernel: Kernel, depth: number, count = kernel.random.between(1, 3)): string {
  const next = (): string =>
    depth > 0 && kernel.random.chance(0.25 * depth) ? compound(kernel, depth) : simple(kernel);
  return kernel.random.several(count, count, next).join('\n');
}

function simple(kernel: Kernel): string {
  const { random, places, loops } = kernel;
  const place = (): string => random.pick(places);
  const value = (): string => arithmetic(kernel, random.between(0, 2));
  const [first, second] = [place(), place()];
  const jumps = ['return', 'throw s', ...loops.flatMap((label) => [`break ${label}`, `continue ${label}`])];
  const forms: [number, () => string][] = [
    [6, () => `${first} ${random.pick(['=', '=', '+=', '-=', '^='])} ${value()};`],
    [4, () => `s = s * 3 % 1000 + ${first};`],
    [2, () => `t += ${first};\n${second} = ${value()};\ns += ${first};`],
    [2, () => `{ final old = ${first}; ${first} = ${second}; ${second} = old; }`],
    [1, () => `{ final old = s; s = t; t = ${random.pick(['old', 'u; u = old'])}; }`],
    [1, () => `{ final old = ${first}; s = ${value()} - old; }`],
    [2, () => `print(${arithmetic(kernel, random.between(1, 3))});`],
    [1, () => `print(${comparison(kernel, 2)});`],
    [1, () => `t += ${random.pick(['xs', 'const [5, 6, 7, 8]'])}[${arithmetic(kernel, 1)}];`],
    [1.5, () => `if (${comparison(kernel, 0)}) ${random.pick(jumps)};`],
    [0.7, () => random.pick(['if (ys.length < 6) ys.add(s);', 'ys.removeLast();'])],
    [0.7, () => random.pick(['a = b;', 'b = c;', 'c = Cell(t);', 'xs = ys;'])],
  ];
  return random.weighted(forms, ([weight]) => weight)[1]();
}

function compound(kernel: Kernel, depth: number): string {
  const { random } = kernel;
  const body = (): string => `{\n${sequence(kernel, depth - 1)}\n}`;
  const handler = (): string => `${random.pick(['catch (e)', 'on int', 'on RangeError'])} ${body()}`;
  return random.pick([
    () => `if (${comparison(kernel, random.between(0, 1))}) ${body()}`,
    () => `if (${comparison(kernel, 0)}) ${body()} else ${body()}`,
    () => loop(kernel, depth),
    () => loop(kernel, depth),
    () => loop(kernel, depth),
    () => `try ${body()} ${handler()}`,
    () => `try ${body()} ${random.chance(0.3) ? `${handler()} ` : ''}finally ${body()}`,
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
  const body = `{\n${sequence(inside, depth - 1)}\n}`;
  const below = random.pick(['<', '<', '<=']);
  return random.pick([
    `${label}: for (int ${i} = 0; ${i} ${below} ${limit}; ${i}++) ${body}`,
    `${label}: for (int ${i} = ${random.pick([0, 1, -1])}; ${i} ${below} ${limit}; ${i} += ${random.pick([1, 2])}) ${body}`,
    `${label}: for (int ${i} = ${limit}${random.pick([' - 1', ''])}; ${i} ${random.pick(['>', '>='])} 0; ${i}--) ${body}`,
    `int ${i} = 0;\n${label}: do ${body} while (++${i} ${below} ${limit});`,
  ]);
}
