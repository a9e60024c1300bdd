import { blockOf } from '../block.ts';
import type { IrFunction } from '../function.ts';
import type { Instruction } from '../instruction.ts';
import type { Op } from '../ops/op.ts';

/** How often things ran, exactly. What never ran has no entry. */
export class Counts {
  readonly total: number = 0;
  readonly byInstruction = new Map<Instruction, number>();
  readonly byOp = new Map<Op, number>();
  readonly byFunction = new Map<IrFunction, number>();

  /** @internal */
  constructor(groups: Iterable<{ readonly counted: readonly Instruction[]; readonly runs: number }>) {
    for (const { counted, runs } of groups) {
      for (const instruction of runs > 0 ? counted : []) {
        this.total += runs;
        add(this.byInstruction, instruction, runs);
        add(this.byOp, instruction.op, runs);
        add(this.byFunction, blockOf(instruction).function, runs);
      }
    }
  }
}

function add<K>(counts: Map<K, number>, key: K, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}
