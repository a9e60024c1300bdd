/**
 * Has the JavaScript count the instructions that it runs, exactly as the interpreter counts them. A block is cut
 * into segments after each instruction that control may not return from, and each segment gets a counter:
 *
 *   $counts[7] = $counts[7] + 1;  x = a + 1;  f(x);  $counts[8] = $counts[8] + 1;  return x;
 *
 * The host supplies `$counts` and `$poll`. Every call and every turn of a loop takes 1 from `$counts[0]`, and calls
 * `$poll` if that is then negative, so a run without end can be stopped.
 */
import type { Block } from '../../ir/block.ts';
import { needsGuard } from '../../ir/effects.ts';
import type { Instruction } from '../../ir/instruction.ts';
import { Yield } from '../../ir/ops/index.ts';
import { Effect, type Statement } from '../js/ast.ts';
import { binary, literal, member, store } from '../js/build.ts';
import type { FunctionContext } from './block-code.ts';
import { readThatChecks } from './checks.ts';

export const COUNTS = '$counts';
export const POLL = '$poll';

/** The statements that go before each instruction of the block. The new segments are added to `segments`. */
export function countersOf(
  block: Block,
  { output, loops }: FunctionContext,
  segments: Instruction[][],
): Map<Instruction, Statement[]> {
  const slot = (index: number) => member(output.runtime.reference(COUNTS), index, Effect.reads);
  const add = (index: number, operator: '+' | '-'): Statement =>
    store(slot(index), binary(operator, slot(index), literal(1)));
  const counters = new Map<Instruction, Statement[]>();
  for (const instruction of block.instructions()) {
    const { previous, next = instruction } = instruction;
    if (!previous || needsGuard(previous.effects) || previous.op === Yield) {
      // A read that does the work of its bounds check has only begun, as the IR sees it, once it has succeeded.
      const place = previous && readThatChecks(output, previous) ? next : instruction;
      const statements = [add(segments.push([]), '+')];
      if (!previous && (block === block.function.entry || loops.loopOf(block)?.header === block)) {
        const poll: Statement = { kind: 'evaluate', value: output.runtime.call(POLL, [], Effect.acts) };
        statements.push(add(0, '-'), {
          kind: 'if',
          test: binary('<', slot(0), literal(0)),
          yes: [poll],
          no: [],
        });
      }
      counters.set(place, statements);
    }
    segments.at(-1)?.push(instruction);
  }
  return counters;
}
