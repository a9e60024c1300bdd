/**
 * Sends an edge straight to where a branch would send it, when the edge decides the condition.
 *
 *   join: c = Phi [a: false] [b: x]      // `a` now jumps to `no`
 *         Branch c yes no
 *
 * The edge gets its own copy of the few instructions before the branch. A loop's header is never
 * passed, so the graph stays reducible.
 */

import type { Block } from '../../../ir/block.ts';
import { isObservable } from '../../../ir/effects.ts';
import { foldIntrinsic } from '../../../ir/fold.ts';
import type { Instruction, Value } from '../../../ir/instruction.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { Branch, Intrinsic, Is, Refine } from '../../../ir/ops/index.ts';
import { primitiveOf, unrefined } from '../../../ir/values.ts';
import { at } from '../../../support/fault.ts';
import type { Editor } from '../../framework/editor.ts';
import { loopHeaders, phiInputs, valueOnEdge } from './blocks.ts';
import { decideIdentical } from './identical.ts';
import { type LiveRange, liveRangeOf, mergeDefinitions } from './second-definition.ts';
import type { Simplifier } from './simplifier.ts';
import { decideIs } from './type-tests.ts';

const MOST_COPIED = 6;
const FARTHEST_BRANCH = 8;

export function threadJumps(s: Simplifier): void {
  const blocks = s.blocks();
  const headers = loopHeaders(blocks);
  for (const block of blocks) {
    if (block.last?.op !== Branch || !block.first?.op.isPhi || headers.has(block)) continue;
    const body = block.instructions().slice(block.phis().length, -1);
    const isCheap = ({ effects }: Instruction): boolean => !isObservable(effects) && !effects.allocates;
    if (body.length <= MOST_COPIED && body.every(isCheap)) threadThrough(block, body, s);
  }
}

function threadThrough(block: Block, body: readonly Instruction[], s: Simplifier): void {
  for (const from of [...block.predecessors]) {
    if (block.predecessors.length === 1) return;
    const holds = conditionOnEdge(from, block, body, s);
    if (holds === undefined) continue;
    const ranges = [...block.phis(), ...body].map(liveRangeOf);
    if (!ranges.every((range) => range !== undefined)) return;
    const target = block.successor(holds ? 0 : 1);
    s.needsWholeSweep = true;
    s.reshape(block.terminator, `on one way in, the condition is always ${holds}`, (edit) =>
      bypass(edit, { from, block, target }, body, ranges),
    );
  }
}

function conditionOnEdge(
  from: Block,
  block: Block,
  body: readonly Instruction[],
  s: Simplifier,
): boolean | undefined {
  const known = new Map<Value, Value | undefined>();
  const onEdge = (value: Value): Value | undefined => {
    if (known.has(value)) return known.get(value);
    const incoming = valueOnEdge(value, from, block);
    const holds = incoming.type === s.types.bool ? outcomeBefore(incoming, from, block) : undefined;
    return holds === undefined ? incoming : s.constants.primitive(holds);
  };
  for (const instruction of body) {
    const inputs = instruction.inputs.map(onEdge);
    const areKnown = inputs.every((input) => input !== undefined);
    known.set(instruction, areKnown ? resultOf(instruction, inputs, s) : undefined);
  }
  const condition = onEdge(block.terminator.input(0));
  const holds = condition && primitiveOf(condition);
  return typeof holds === 'boolean' ? holds : undefined;
}

/** Which way a branch on the condition went, if one lies on the only way to the edge. */
function outcomeBefore(condition: Value, from: Block, to: Block): boolean | undefined {
  for (let above = from, below = to, steps = 0; steps < FARTHEST_BRANCH; steps++) {
    const { terminator } = above;
    if (terminator.is(Branch) && terminator.input(0) === condition) return above.successor(0) === below;
    if (above.predecessors.length !== 1) break;
    below = above;
    above = at(above.predecessors, 0);
  }
  return undefined;
}

/** An existing value that the instruction would give on these inputs. */
function resultOf(instruction: Instruction, inputs: readonly Value[], s: Simplifier): Value | undefined {
  const constant = (holds: boolean | undefined): Value | undefined =>
    holds === undefined ? undefined : s.constants.primitive(holds);
  if (instruction.is(Refine)) return inputs[0];
  if (instruction.is(Is)) return constant(decideIs(s.cx, at(inputs, 0), at(inputs, 1)));
  if (!instruction.is(Intrinsic)) return undefined;
  const row = instruction.data.intrinsic;
  return row === languageIntrinsics.identical
    ? constant(decideIdentical(s.cx, at(inputs, 0), at(inputs, 1)))
    : foldIntrinsic(s.cx.module, row, inputs.map(unrefined));
}

interface Route {
  readonly from: Block;
  readonly block: Block;
  readonly target: Block;
}

function bypass(
  edit: Editor,
  { from, block, target }: Route,
  body: readonly Instruction[],
  ranges: readonly LiveRange[],
): void {
  const copies = new Map<Value, Value>();
  const copyOf = (value: Value): Value => copies.get(value) ?? value;
  const detour = edit.splitEdge(from, block);
  const end = detour.terminator;
  for (const phi of block.phis())
    copies.set(phi, edit.refine(end, valueOnEdge(phi, detour, block), phi.type));
  for (const original of body) {
    const copy = edit.insert(end, original.op, original.data, original.inputs.map(copyOf), original.type);
    copy.span = original.span;
    copies.set(original, copy);
  }
  const passed = phiInputs(block, target).map(copyOf);
  edit.reshape(block.function, () => {
    detour.redirect(block, target);
    for (const [index, phi] of target.phis().entries()) phi.addInput(at(passed, index));
    return [];
  });
  for (const range of ranges) mergeDefinitions(edit, range, detour, copyOf(range.definition));
}
