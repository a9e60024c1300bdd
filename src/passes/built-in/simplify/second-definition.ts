import { type Block, blockOf } from '../../../ir/block.ts';
import type { Instruction, Value } from '../../../ir/instruction.ts';
import { at } from '../../../support/fault.ts';
import type { Editor } from '../../framework/editor.ts';

/** Keeps the work for one value, and the phis that it needs, within a constant. */
const MOST_BLOCKS = 48;

/** Where a value is needed outside the block that defines it. */
export interface LiveRange {
  readonly definition: Instruction;
  /** `block` is where the input is read: for a phi, the predecessor that gives it. */
  readonly uses: readonly { readonly user: Instruction; readonly index: number; readonly block: Block }[];
  /** The blocks that it is live into. */
  readonly blocks: ReadonlySet<Block>;
}

/** Gives nothing for a value that lives too long. */
export function liveRangeOf(definition: Instruction): LiveRange | undefined {
  const home = blockOf(definition);
  const uses = [...new Set(definition.usedBy)].flatMap((user) =>
    user.inputs.flatMap((input, index) => {
      if (input !== definition) return [];
      const block = user.op.isPhi ? at(blockOf(user).predecessors, index) : blockOf(user);
      return block === home ? [] : [{ user, index, block }];
    }),
  );
  const blocks = new Set(uses.map(({ block }) => block));
  for (const block of blocks) {
    for (const predecessor of block.predecessors) if (predecessor !== home) blocks.add(predecessor);
    if (blocks.size > MOST_BLOCKS) return undefined;
  }
  return { definition, uses, blocks };
}

/**
 * Restores SSA form after `detour` has opened a way round the definition, with `second` in its place.
 * Every join in the range gets a phi; the next sweep removes those that choose nothing.
 */
export function mergeDefinitions(edit: Editor, range: LiveRange, detour: Block, second: Value): void {
  const { definition } = range;
  const joins = [...range.blocks].filter(({ predecessors }) => predecessors.length > 1);
  const phis = joins.map((join) => edit.insertPhi(join, [], definition.type));
  const defined = new Map<Block, Value>(phis.map((phi) => [blockOf(phi), phi]));
  defined.set(blockOf(definition), definition).set(detour, second);
  const valueIn = (block: Block): Value => defined.get(block) ?? valueIn(at(block.predecessors, 0));
  for (const phi of phis) {
    phi.name = definition.name;
    for (const predecessor of blockOf(phi).predecessors) phi.addInput(valueIn(predecessor));
  }
  for (const { user, index, block } of range.uses) edit.setInput(user, index, valueIn(block));
}
