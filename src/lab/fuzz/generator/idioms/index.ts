// Small programs made of the code that textbook optimizations look for, which the typed generator seldom happens on.
import type { Random } from '../../../random.ts';
import { Program } from '../scope.ts';
import { guarded } from '../statements.ts';
import { bits } from './bits.ts';
import { type Code, constant, EDGE_INTS, type Idiom, PARAMETERS, pragma, VARIABLES } from './code.ts';
import { exceptions } from './exceptions.ts';
import { calls, dispatch, nearCopy, recursion, twins } from './functions.ts';
import { algebra, branches, constants, handled, loops, memory, plain } from './statements.ts';

const IDIOMS = {
  loops,
  constants,
  algebra,
  memory,
  branches,
  calls,
  twins,
  recursion,
  dispatch,
  exceptions,
  bits,
};

export type Topic = keyof typeof IDIOMS;

export const TOPICS = Object.keys(IDIOMS) as Topic[];

const ROUNDS = 8;

/** A few routines that dwell on one topic, and a `main` that calls each with a range of arguments. */
export function idiomaticProgram(random: Random, topic: Topic, routineCount: number): string {
  const statement = (code: Code): string => {
    const isPlain = code.depth < 0 || random.chance(code.depth > 0 ? 0.1 : 0.6);
    const idioms: readonly Idiom[] = isPlain
      ? plain
      : IDIOMS[random.chance(0.75) ? topic : random.pick(TOPICS)];
    const text = random.pick(idioms)(code);
    return code.depth >= 0 && code.program.uses('handlers', 0.15) ? handled(code, text) : text;
  };
  const outer: Code = {
    program: new Program(random),
    random,
    ints: ['a', 'b', 'n', ...VARIABLES],
    conditions: ['flag', 'c.on', 'o == null', 'o is int', 'a < b'],
    loops: [],
    computed: [],
    declarations: [],
    depth: 1,
    statements: (code) =>
      random.several(1, 2, () => statement({ ...code, depth: code.depth - 1 })).join('\n'),
  };
  const routines = random.several(routineCount, routineCount, () => {
    const code = { ...outer, computed: [] };
    const body = [
      `int x = ${random.pick(['a', 'a', '0'])}, y = ${random.pick(['b', 'b', '1'])}, z = 2;`,
      ...random.several(1, 3, () => statement(code)),
      "print('$x $y');\nreturn z;",
    ].join('\n');
    const bodies = random.chance(topic === 'twins' ? 0.4 : 0.05) ? [body, nearCopy(code, body)] : [body];
    return bodies.map((each) => declareRoutine(code, each));
  });
  return [...outer.declarations, main(outer, routines.flat())].join('\n');
}

function declareRoutine(code: Code, body: string): string {
  const name = code.program.freshName('routine');
  const form = code.random.between(0, 11);
  // Now and then the variables are captured, or the code is that of a generator.
  const wrapped =
    form === 0
      ? `return far(() {\n${body}\n})();`
      : form === 1 && !/\b(local\d+)\(/.test(body)
        ? `Iterable<int> steps() sync* {\n${body.replace(/return ([^;]*);/g, '{ yield $1; return; }')}\n}\nreturn steps().first;`
        : body;
  code.declarations.push(`${pragma(code)}int ${name}(${PARAMETERS}) {\n${wrapped}\n}`);
  return name;
}

function main(code: Code, routines: readonly string[]): string {
  const { random } = code;
  const inputs = random.shuffled([
    1,
    2,
    3,
    0,
    -3,
    random.pick([6, -1]),
    ...random.several(2, 2, () => random.pick(EDGE_INTS)),
  ]);
  const state = `final c = Cell(k), d = k % 3 == 0 ? c : Cell(7), xs = [3, 1, 2];\nc.on = k < 4;\nif (k > 2) c.next = d;\nvoid poke() { c.x++; shared++; xs[0]++; }`;
  const rounds = routines.map((name) => {
    const b = random.chance(0.15) ? constant(code) : `inputs[(k * 3 + 1) % ${ROUNDS}]`;
    const call = `print(${name}(inputs[k], ${b}, k % 5, k.isOdd, c, d, xs, k == 2 ? null : k == 5 ? 0.5 : k, poke));`;
    return `${guarded(call)}\nprint('\${c.x} \${c.y} \${d.x} $shared \${xs[0]} \${xs[1]} \${xs[2]}');`;
  });
  const ending = random.chance(0.15) ? "throw StateError('the end');" : '';
  return `void main() {\nconst inputs = [${inputs.join(', ')}];\nfor (int k = 0; k < ${ROUNDS}; k++) {\n${state}\n${rounds.join('\n')}\n}\n${ending}\n}`;
}
