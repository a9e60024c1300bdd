import { anyType } from './choose-types.ts';
import { condition, value } from './expressions.ts';
import { deeper, type Local, type Scope } from './scope.ts';
import { block, body } from './statements.ts';
import * as types from './types.ts';
import { spellLocals } from './values.ts';

function loop(scope: Scope, write: (inside: Scope, counter: Local) => string): string {
  const label = scope.program.freshName('loop');
  const counter = { name: scope.program.freshName('i'), type: types.int() };
  return `${label}: ${write({ ...scope, loops: [...scope.loops, label] }, counter)}`;
}

export function countedLoop(scope: Scope): string {
  const { random } = scope;
  const from = random.pick([0, 0, 0, 1, -2, 30, 2147483646, 4294967294]);
  const to = from + random.between(0, 4);
  return loop(scope, (inside, counter) => {
    const i = counter.name;
    const header = random.pick([
      `${from}; ${i} < ${to}; ${i}++`,
      `${to}; ${i} >= ${from}; ${i}--`,
      `${from}; ${i} <= ${to}; ${i} += 2`,
    ]);
    return `for (int ${i} = ${header}) ${body(inside, counter, counter)}`;
  });
}

/** Its indexes are at the edge of what is in bounds, and its body may change the list. */
export function indexedLoop(scope: Scope): string {
  const { random, program } = scope;
  const type = anyType(scope, 1);
  const list = { name: program.freshName('v'), type: types.list(type), isMutable: true };
  const length = `${list.name}.length`;
  const text = loop(scope, (inside, counter) => {
    const i = counter.name;
    const header = random.pick([
      `${random.pick([0, 0, 1, -1])}; ${i} ${random.pick(['<', '<', '<='])} ${length}${random.pick(['', '', ' - 1'])}; ${i}++`,
      `${length}${random.pick([' - 1', ' - 1', ''])}; ${i} ${random.pick(['>= 0', '> 0', '>= -1'])}; ${i}--`,
    ]);
    const index = random.pick([
      i,
      i,
      i,
      `${i} + 1`,
      `${i} - 1`,
      `${i} % ${length}`,
      `${i} & 1`,
      `${i} >> 1`,
      `-${i}`,
    ]);
    // The remainder would be NaN, and dart2js checks no index that is NaN.
    const guard = index.includes('%') ? `if (${length} != 0) ` : '';
    const read = (): string => `${guard}show(${list.name}[${index}]);`;
    const statements = block(deeper(inside, list, list, counter), random.between(0, 2), read);
    return `for (int ${i} = ${header}) {\nif (${i} > 6) break;\n${statements}\n}`;
  });
  return `${spellLocals([list])} = ${value(scope, list.type)};\n${text}`;
}

export function forIn(scope: Scope): string {
  const element = { name: scope.program.freshName('v'), type: anyType(scope, 1) };
  const source = value(scope, scope.random.pick([types.list, types.iterable])(element.type));
  return loop(scope, (inside) => `for (${spellLocals([element])} in ${source}) ${body(inside, element)}`);
}

export function doWhile(scope: Scope): string {
  const rounds = scope.program.freshName('i');
  const text = loop(scope, (inside) => `do ${body(inside)} while (++${rounds} < 3 && ${condition(scope)});`);
  return `int ${rounds} = 0;\n${text}`;
}
