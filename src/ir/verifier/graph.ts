import type { Block } from '../block.ts';
import type { Instruction } from '../instruction.ts';
import { counted } from '../text/wording.ts';
import { firstMistake, type Mistake } from './mistake.ts';
import type { FunctionCheck } from './verification.ts';

/** Checks blocks and edges, and tells whether they are sound enough to ask about dominance. */
export function checkGraph(check: FunctionCheck): boolean {
  const { problems } = check.verification;
  const problemsBefore = problems.length;
  const blocks = check.function.blocks();
  const sources = new Map<Block, Set<Block>>(blocks.map((block) => [block, new Set()]));
  for (const block of blocks) for (const successor of block.successors) sources.get(successor)?.add(block);
  for (const [block, from] of sources) {
    const mistake = linkMistake(block) ?? edgeMistake(check, block, from, sources);
    if (mistake) check.report(`${check.printer.label(block)} ${mistake}`, block.last);
    else checkOrder(check, block);
  }
  return problems.length === problemsBefore;
}

function linkMistake(block: Block): Mistake {
  let previous: Instruction | undefined;
  for (let next = block.first; next; next = next.next) {
    if (next.block !== block || next.previous !== previous) return 'has a broken list of instructions';
    previous = next;
  }
  if (block.last !== previous) return 'has a broken list of instructions';
  return previous?.op.isTerminator ? undefined : 'does not end in a terminator';
}

function edgeMistake(
  check: FunctionCheck,
  block: Block,
  sources: ReadonlySet<Block>,
  reachable: ReadonlyMap<Block, unknown>,
): Mistake {
  const { successors, predecessors, terminator } = block;
  const wanted = terminator.op.successorCount;
  if (successors.length !== wanted) return `has ${counted(successors.length, 'successor')}, not ${wanted}`;
  if (successors.some((successor) => successor.function !== check.function))
    return 'leads into another function';
  if (new Set(successors).size < successors.length) return 'has two edges to the same block';
  if (block === check.function.entry && sources.size > 0) return 'is the entry, so no edge may lead to it';
  const stray = firstMistake(predecessors, (from) => {
    if (!reachable.has(from)) return 'has a predecessor that is unreachable';
    return sources.has(from) ? undefined : `lists ${check.printer.label(from)}, which does not lead to it`;
  });
  if (stray || (new Set(predecessors).size === sources.size && predecessors.length === sources.size))
    return stray;
  return 'must list each block that leads to it once';
}

function checkOrder(check: FunctionCheck, block: Block): void {
  for (let next = block.first; next; next = next.next) {
    if (next.op.isTerminator && next.next) check.report('a terminator must come last in its block', next);
    if (!next.op.isPhi) continue;
    if (next.previous && !next.previous.op.isPhi) check.report('phis must come first in their block', next);
    const wanted = block.predecessors.length;
    if (wanted === 0) check.report('the entry can have no phis', next);
    else if (next.inputs.length !== wanted)
      check.report(`its block has ${counted(wanted, 'predecessor')}`, next);
  }
}
