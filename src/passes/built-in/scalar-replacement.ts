import type { Editor, Field, Instruction, InstructionOf, Module, Value } from 'reifold/passes';
import {
  Allocate,
  allocationParts,
  at,
  definePass,
  FieldGet,
  FieldSet,
  memoized,
  Refine,
} from 'reifold/passes';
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
 * are merged only to be taken apart.
 */
export default definePass({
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
    const writes = new Map<Instruction, Value>([
      [allocation, at(allocationParts(allocation).fields, fields.indexOf(field))],
    ]);
    for (const store of own) if (store.is(FieldSet)) writes.set(store, store.input(1));
    const variable = edit.ssaVariable(field.name, module.types.dynamic, writes);
    for (const load of own) if (load.is(FieldGet)) edit.replace(load, variable.valueAt(load));
    for (const store of own) if (store.is(FieldSet)) edit.remove(store);
  }
  for (const alias of aliases) edit.remove(alias);
}
