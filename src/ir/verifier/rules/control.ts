import { blockOf } from '../../block.ts';
import { Await, Catch, Guard, Phi, Yield } from '../../ops/index.ts';
import { firstMistake, unless } from '../mistake.ts';
import { flowMistake, type Rule, rule } from './rule.ts';

export const controlRules: readonly Rule[] = [
  rule(Phi, ({ inputs, type }, check) => firstMistake(inputs, (input) => flowMistake(check, input, type))),

  rule(Yield, (_, check) => unless(check.function.isGenerator, 'only a generator function can yield')),

  rule(Await, (_, check) => unless(check.function.isGenerator, 'only a generator function can await')),

  rule(Guard, (guard, check) => {
    const block = blockOf(guard);
    const other = block.instructions().find((earlier) => earlier.effects.canThrow && earlier.next !== guard);
    if (other) return `\`${check.printer.instruction(other)}\` may throw too, so it needs a block of its own`;
    return (
      unless(
        block.successor(0).predecessors.length === 1,
        'its first successor must have no other predecessor',
      ) ??
      unless(block.successor(1).firstAfterPhis?.op === Catch, 'its second successor must open with a Catch')
    );
  }),

  rule(Catch, (instruction) => {
    const handler = blockOf(instruction);
    const { predecessors } = handler;
    const isHandler =
      predecessors.length > 0 &&
      predecessors.every((from) => from.terminator.is(Guard) && from.successor(1) === handler);
    return (
      unless(handler.firstAfterPhis === instruction, 'it must come first in its block, after the phis') ??
      unless(isHandler, 'only the second edges of Guards may lead to its block')
    );
  }),
];
