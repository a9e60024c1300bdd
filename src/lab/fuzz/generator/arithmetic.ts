// Integer code with no calls in it, so that the ranges of its numbers can be worked out.
import type { Scope } from './scope.ts';
import { int, isNamed } from './types.ts';
import { instance, simpleValue } from './values.ts';

const OPERATORS = '+ + - - % ~/ & & | ^ << >> >>>';
const COMPARISONS = '< <= > >= == !=';

export function arithmetic(scope: Scope, depth: number): string {
  const { random } = scope;
  const literal = (): string => instance(scope, int(), simpleValue);
  if (depth <= 0) {
    const local = random.pickIfAny(scope.locals.filter(({ type }) => isNamed(type, 'int')).slice(-3));
    return local && random.chance(0.8) ? local.name : literal();
  }
  const operand = (): string => arithmetic(scope, depth - random.between(1, 2));
  const binary = (right: () => string): string =>
    `(${operand()} ${random.pick(OPERATORS.split(' '))} ${right()})`;
  return random.pick([
    () => binary(operand),
    () => binary(literal),
    () => binary(literal),
    () => `(${operand()} * ${random.pick([0, -1, 2, -3])})`,
    () => `(${random.pick(['-', '~'])}${operand()})`,
    () => `${operand()}.${random.pick(['abs()', 'remainder(3)', 'toSigned(32)'])}`,
    () => `(${comparison(scope, depth - 1)} ? ${operand()} : ${operand()})`,
  ])();
}

export function comparison(scope: Scope, depth: number): string {
  const { random } = scope;
  const bound = random.chance(0.6) ? `${random.between(-1, 4)}` : arithmetic(scope, 0);
  return `${arithmetic(scope, depth)} ${random.pick(COMPARISONS.split(' '))} ${bound}`;
}
