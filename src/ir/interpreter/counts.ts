import type { IrFunction } from '../function.ts';
import type { Instruction } from '../instruction.ts';
import type { Op } from '../ops/op.ts';
import type { Code } from './code.ts';

/** How often things ran, exactly. What never ran has no entry. */
export class Counts {
  readonly total: number = 0;
  readonly byInstruction = new Map<Instruction, number>();
  readonly byOp = new Map<Op, number>();
  readonly byFunction = new Map<IrFunction, number>();

  /** @internal */
  constructor(codes: Iterable<Code>) {
    for (const code of codes) {
      for (const { counted, runs } of code.steps) {
        for (const instruction of runs > 0 ? counted : []) {
          this.total += runs;
          add(this.byInstruction, instruction, runs);
          add(this.byOp, instruction.op, runs);
          add(this.byFunction, code.function, runs);
        }
      }
    }
  }
}

function add<K>(counts: Map<K, number>, key: K, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}
