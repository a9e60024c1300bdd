/**
 * Replaces a load with the value that its place is known to hold: from an earlier load, a store, or the
 * allocation. The places are mutable fields, globals, and the lengths, elements and restrictions of lists.
 *
 *   FieldSet Point.x p 1
 *   FieldSet Point.y q 2          // another field, so it cannot be p's x
 *   x = FieldGet Point.x p        // becomes 1
 *
 * Where the ways into a block know different values, it makes a phi. It also drops a store of the value
 * that is already there. A call forgets everything, and a loop forgets what it may change.
 */

import type {
  Block,
  Editor,
  Instruction,
  LoopChanges,
  PassContext,
  Place,
  Type,
  Value,
} from 'reifold/passes';
import {
  aliasing,
  at,
  definePass,
  initialContents,
  isSamePlace,
  mayOverlap,
  placeRead,
  Refine,
  State,
  stateOverwrittenBy,
  storeOf,
  unrefined,
} from 'reifold/passes';

/** The oldest places are forgotten, which keeps the work for each instruction within a constant. */
const MOST_PLACES = 40;

/** How many levels of phis one load is worth. */
const DEEPEST_CHOICE = 3;

/** A phi that is made only if a load needs it. */
interface Choice {
  readonly kind: 'choice';
  readonly block: Block;
  readonly options: readonly Content[];
  readonly depth: number;
  phi?: Value;
}

type Content = Value | Choice;

/** Never changed in place, so blocks can share it. */
type Memory = readonly { readonly place: Place; readonly value: Content }[];

export default definePass({
  name: 'load-elimination',
  summary: 'reuses the values of fields, globals and list elements that were just loaded or stored',
  bestAfter: { inline: 'a call hides what it changes', gvn: 'objects are compared by their SSA value' },
  isIdempotent: true,
  run(fn, cx) {
    const loops = cx.get(aliasing, fn);
    const atEnd = new Map<Block, Memory>();
    for (const block of fn.blocks()) {
      const incoming = block.predecessors.map((from) => atEnd.get(from)).filter((m) => m !== undefined);
      let memory = memoryAtStart(block, incoming, loops.changesIn(block));
      for (const instruction of block.instructions()) memory = step(instruction, memory, cx);
      atEnd.set(block, memory);
    }
  },
});

/** `incoming` lacks the back edges of a loop. */
function memoryAtStart(block: Block, incoming: readonly Memory[], loop: LoopChanges): Memory {
  const [first = []] = incoming;
  const isLoop = incoming.length < block.predecessors.length;
  const kept = isLoop ? first.filter(({ place }) => !loop.affects(place.state, place.variable)) : first;
  if (incoming.every((memory) => memory === first)) return kept;
  return kept.flatMap((entry) => {
    const options = incoming.map((memory) => contentOf(entry.place, memory));
    if (options.every((option) => option === entry.value)) return [entry];
    if (isLoop || !options.every((option) => option !== undefined)) return [];
    const depth = 1 + options.reduce((most, o) => Math.max(most, o.kind === 'choice' ? o.depth : 0), 0);
    if (depth > DEEPEST_CHOICE) return [];
    return [{ place: entry.place, value: { kind: 'choice', block, options, depth } }];
  });
}

function step(instruction: Instruction, memory: Memory, cx: PassContext): Memory {
  if (instruction.is(Refine) && cx.types.isTop(instruction.input(0).type)) {
    // So that lazy storage, once it has been found set, is not tested again.
    const [loaded] = instruction.inputs;
    if (!memory.some(({ value }) => value === loaded)) return memory;
    return memory.map((entry) => (entry.value === loaded ? { ...entry, value: instruction } : entry));
  }
  const { changes, dependsOn, allocates } = instruction.effects;
  if (allocates && changes === State.none) return remember(memory, initialContents(instruction, cx.module));
  if (changes === State.none) return dependsOn === State.none ? memory : load(instruction, memory, cx);

  const store = storeOf(instruction);
  if (!store) {
    const changed = stateOverwrittenBy(instruction);
    return memory.filter(({ place }) => (place.state & changed) === State.none);
  }
  const present = contentOf(store.place, memory);
  if (present && present.kind !== 'choice' && unrefined(present) === unrefined(store.value)) {
    cx.remove(instruction, 'the place already holds this value');
    return memory;
  }
  return remember(
    memory.filter(({ place }) => !mayOverlap(place, store.place)),
    [store],
  );
}

function load(instruction: Instruction, memory: Memory, cx: PassContext): Memory {
  const place = placeRead(instruction);
  if (!place) return memory;
  const content = contentOf(place, memory);
  if (!content) return remember(memory, [{ place, value: instruction }]);
  // The load's own type may rest on a test that comes after the phis.
  const type = instruction.op.defaultType(instruction.data, cx.types);
  cx.rewrite(instruction, 'the value in this place is already known', (edit) =>
    edit.replace(instruction, valueFor(content, type, edit)),
  );
  return memory;
}

function valueFor(content: Content, type: Type, edit: Editor): Value {
  if (content.kind !== 'choice') return content;
  if (content.phi?.kind === 'instruction' && content.phi.block) return content.phi;
  const writes = new Map<Instruction, Value>();
  const choices = new Set([content]);
  for (const { block, options } of choices) {
    for (const [edge, option] of options.entries()) {
      if (option.kind === 'choice') choices.add(option);
      else writes.set(at(block.predecessors, edge).terminator, option);
    }
  }
  content.phi = edit
    .ssaVariable(undefined, type, writes)
    .valueAt(content.block.first ?? content.block.terminator);
  return content.phi;
}

function contentOf(place: Place, memory: Memory): Content | undefined {
  return memory.find((entry) => isSamePlace(entry.place, place))?.value;
}

function remember(memory: Memory, entries: Memory): Memory {
  return entries.length === 0 ? memory : [...memory, ...entries].slice(-MOST_PLACES);
}
