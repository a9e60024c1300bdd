import { type Block, blockOf } from '../../ir/block.ts';
import type { Instruction, InstructionOf, Value } from '../../ir/instruction.ts';
import type { Module } from '../../ir/module.ts';
import { Allocate, FieldGet, FieldSet, Phi, Refine } from '../../ir/ops/index.ts';
import type { Field } from '../../ir/types/declarations.ts';
import { allocationParts } from '../../ir/values.ts';
import { at } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import type { Editor } from '../framework/editor.ts';
import { definePass } from '../framework/pass.ts';
import { splitRecordPhis } from './scalar-replacement/record-phis.ts';

/**
 * Turns the fields of an object that never leaves its function into SSA values. After inlining, this is
 * what makes an iterator a loop counter, and the cell of a captured variable a plain variable.
 *
 *   %it = Allocate Counter 0                  b1: %n = Phi 0, %next
 *   b1: %n = FieldGet Counter.n %it     =>        %next = Intrinsic num.add %n, 1
 *       %next = Intrinsic num.add %n, 1
 *       FieldSet Counter.n %it, %next
 *
 * An object that is passed, returned, stored, compared or merged in a phi stays, but for records that
 * are merged only to be taken apart. The phis that it adds are not all needed; `simplify` removes the others.
 */
export const scalarReplacement = definePass({
  name: 'scalar-replacement',
  summary: 'turns the fields of objects that do not escape into SSA values',
  bestAfter: { inline: 'an object escapes into every call that is left' },
  run(fn, cx) {
    splitRecordPhis(fn, cx);
    // Last first, so that an object is freed from the one that holds it before its own turn comes.
    for (const allocation of [...fn.instructionsOf(Allocate)].reverse()) {
      const uses = usesOf(cx.module, allocation);
      if ('escape' in uses) {
        cx.missed(allocation, `the ${allocation.data.class.name} escapes into a ${uses.escape.op.name}`);
      } else {
        cx.rewrite(allocation, 'the object does not escape', (edit) =>
          dissolve(cx.module, allocation, uses, edit),
        );
      }
    }
  },
});

interface Uses {
  readonly aliases: ReadonlySet<Instruction>;
  readonly accesses: ReadonlyMap<Field, ReadonlySet<Instruction>>;
}

function usesOf(
  module: Module,
  allocation: InstructionOf<typeof Allocate>,
): Uses | { readonly escape: Instruction } {
  const aliases = new Set<Instruction>([allocation]);
  const accesses = new Map<Field, Set<Instruction>>();
  const ownFields = module.allFieldsOf(allocation.data.class);
  for (const alias of aliases) {
    for (const user of alias.usedBy) {
      const isAccess = user.is(FieldGet) || (user.is(FieldSet) && user.input(1) !== alias);
      const { field } = user.data;
      if (user.is(Refine)) aliases.add(user);
      else if (isAccess && field && ownFields.includes(field))
        memoized(accesses, field, () => new Set()).add(user);
      else return { escape: user };
    }
  }
  return { aliases, accesses };
}

function dissolve(
  module: Module,
  allocation: InstructionOf<typeof Allocate>,
  { aliases, accesses }: Uses,
  edit: Editor,
): void {
  const fields = module.allFieldsOf(allocation.data.class);
  for (const [field, own] of accesses) {
    // A store in front of the allocation stands for the first value, and follows that value if it is replaced.
    const initial = at(allocationParts(allocation).fields, fields.indexOf(field));
    const first = edit.insert(allocation, FieldSet, { field }, [allocation, initial]);
    const stores = new Set([first, ...[...own].filter((access) => access.is(FieldSet))]);
    const finder = new ValueFinder(field, stores, edit);
    for (const load of own) if (load.is(FieldGet)) edit.replace(load, finder.before(load));
    for (const store of stores) edit.remove(store);
  }
  for (const alias of aliases) edit.remove(alias);
}

/** Finds the value that the stores to one field leave at a place, adding phis where they meet. */
class ValueFinder {
  readonly #field: Field;
  readonly #stores: ReadonlySet<Instruction>;
  readonly #edit: Editor;
  /** A store or a phi. */
  readonly #atEntry = new Map<Block, Instruction>();
  readonly #storeBlocks: ReadonlySet<Block>;
  readonly #unfilled: Instruction[] = [];

  constructor(field: Field, stores: ReadonlySet<Instruction>, edit: Editor) {
    this.#field = field;
    this.#stores = stores;
    this.#edit = edit;
    this.#storeBlocks = new Set([...stores].map(blockOf));
  }

  before(position: Instruction): Value {
    const [only, other] = this.#stores;
    if (only && !other) return only.input(1);
    const source = this.#sourceBefore(position);
    for (let phi = this.#unfilled.pop(); phi !== undefined; phi = this.#unfilled.pop()) {
      for (const { terminator } of blockOf(phi).predecessors)
        phi.addInput(valueLeftBy(this.#sourceBefore(terminator)));
    }
    return valueLeftBy(source);
  }

  #sourceBefore(position: Instruction): Instruction {
    const passed: Block[] = [];
    let found: Instruction | undefined;
    for (let end = position; !found; ) {
      const block = blockOf(end);
      found = this.#lastStoreBefore(end) ?? this.#atEntry.get(block);
      if (found) break;
      passed.push(block);
      if (block.predecessors.length > 1) found = this.#newPhi(block);
      else end = at(block.predecessors, 0).terminator;
    }
    for (const block of passed) this.#atEntry.set(block, found);
    return found;
  }

  #lastStoreBefore(end: Instruction): Instruction | undefined {
    if (!this.#storeBlocks.has(blockOf(end))) return undefined;
    let previous = end.previous;
    while (previous && !this.#stores.has(previous)) previous = previous.previous;
    return previous;
  }

  #newPhi(block: Block): Instruction {
    const phi = this.#edit.insert(block.first ?? block.terminator, Phi, {}, []);
    phi.name = this.#field.name;
    this.#unfilled.push(phi);
    return phi;
  }
}

function valueLeftBy(source: Instruction): Value {
  return source.is(Phi) ? source : source.input(1);
}
