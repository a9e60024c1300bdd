// Integer expressions with next to no calls in them, so that ranges and loads can be followed through them.
import type { Random } from '../../random.ts';
import { integerLiteral } from './values.ts';

const OPERATORS = '+ + + - - - & & | ^'.split(' ');
const COMPARISONS = '< <= > >= == !='.split(' ');

export interface Operands {
  readonly random: Random;
  /** Variables, fields and elements. */
  readonly places: readonly string[];
  /** What can only be read, and may throw or have an effect. */
  readonly sources: readonly string[];
  readonly doubles: readonly string[];
  readonly conditions: readonly string[];
}

export function arithmetic(operands: Operands, depth: number): string {
  const { random, places, sources } = operands;
  const literal = (): string => integerLiteral(random);
  if (depth <= 0) return random.chance(0.85) ? random.pick([...places, ...sources]) : literal();
  const operand = (): string => arithmetic(operands, depth - random.between(1, 2));
  const binary = (right: () => string): string => `(${operand()} ${random.pick(OPERATORS)} ${right()})`;
  return random.pick([
    () => binary(operand),
    () => binary(operand),
    () => binary(literal),
    () => `(${operand()} ${random.pick(['+ 0', '- 0', '* 1', '* 0', '* -1', '* 2', '| 0', '~/ 1'])})`,
    () => `(${operand()} ${random.pick(['%', '~/'])} ${random.pick([2, 3, 4, -3])})`,
    () =>
      `(${operand()} * ${random.pick([48271, 4294967295, 2 ** 51 + 1])} % ${random.pick([65536, 1000000007, 2 ** 32])})`,
    () =>
      `(${operand()} ${random.pick(['<<', '>>', '>>>'])} ${random.pick([0, 1, 2, 30, 31, 32, operand()])})`,
    () => `(${random.pick(['-', '-', '~'])}${operand()})`,
    () => `${operand()}.${random.pick(['abs()', 'remainder(3)', 'toSigned(32)'])}`,
    () => `(${comparison(operands, depth - 1)} ? ${operand()} : ${operand()})`,
    () => `(${operand()} - (${random.pick(places)}${random.pick(['++', ` = ${operand()}`])}))`,
  ])();
}

export function comparison(operands: Operands, depth: number): string {
  const { random, conditions } = operands;
  if (random.chance(0.15)) return random.pick(conditions);
  const left = arithmetic(operands, depth);
  const compared = (): string =>
    `${left} ${random.pick(COMPARISONS)} ${random.chance(0.6) ? random.between(-1, 4) : arithmetic(operands, 0)}`;
  return random.chance(0.3) ? `(${compared()} ${random.pick(['&&', '||'])} ${compared()})` : compared();
}

/** Compares one number with neighbouring constants, each time under the outcome of the time before. */
export function edgeTests(operands: Operands, depth: number): string {
  const { random } = operands;
  const edge = random.between(0, 3);
  // A double may lie between the constants, or be NaN and fail every test.
  const isDouble = random.chance(0.3);
  const test = (): string => `e ${random.pick(COMPARISONS)} ${edge + random.pick([0, 0, -1, 1])}`;
  const use = (): string =>
    random.chance(0.8)
      ? test()
      : random.pick([isDouble ? 'identical(e, e)' : 'const [5, 6, 7][e]', 'e % 3', 'e.abs()']);
  const uses = (): string => `'${random.several(2, 3, () => `\${${use()}}`).join(' ')}'`;
  const whole = depth > 0 ? arithmetic(operands, depth) : random.pick(operands.sources);
  const subject = isDouble ? random.pick([...operands.doubles, `${whole} / 2`]) : whole;
  return `{ final e = ${subject}; print(e ${random.pick(COMPARISONS.slice(0, 4))} ${edge} ? ${uses()} : ${uses()}); }`;
}
