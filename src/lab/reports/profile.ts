import type { Instruction } from '../../ir/instruction.ts';
import type { Counts } from '../../ir/interpreter/index.ts';
import { languageIntrinsics } from '../../ir/intrinsics/language.ts';
import { As, Catch, Is, TypeInfoExpression } from '../../ir/ops/index.ts';
import { memoized } from '../../support/memoized.ts';

export interface Cost {
  instructions: number;
  typesBuilt: number;
  subtypeTests: number;
  allocations: number;
}

/** What a run executed. Both lists start with what ran most. */
export interface Profile {
  readonly total: Cost;
  readonly byKind: readonly { readonly kind: string; readonly instructions: number }[];
  readonly byFunction: readonly ({ readonly function: string } & Cost)[];
}

const nothing = (): Cost => ({ instructions: 0, typesBuilt: 0, subtypeTests: 0, allocations: 0 });

export function profileOf(counts: Counts): Profile {
  const total = nothing();
  const byFunction = new Map<string, Cost>();
  for (const [instruction, runs] of counts.byInstruction) {
    charge(total, instruction, runs);
    charge(memoized(byFunction, instruction.block?.function.name ?? '', nothing), instruction, runs);
  }
  const mostFirst = (a: { instructions: number }, b: { instructions: number }): number =>
    b.instructions - a.instructions;
  return {
    total,
    byKind: [...counts.byOp]
      .map(([{ name }, instructions]) => ({ kind: name, instructions }))
      .sort(mostFirst),
    byFunction: [...byFunction].map(([name, cost]) => ({ function: name, ...cost })).sort(mostFirst),
  };
}

function charge(cost: Cost, instruction: Instruction, runs: number): void {
  const { op, data, effects } = instruction;
  cost.instructions += runs;
  if (op === TypeInfoExpression) cost.typesBuilt += runs;
  if (op === Is || op === As || data.intrinsic === languageIntrinsics.isSubtype) cost.subtypeTests += runs;
  if (effects.allocates && op !== Catch) cost.allocations += runs;
}
