import type { ClassDef, Constant, Field, Instruction, Module, PassContext } from 'reifold/passes';
import {
  Allocate,
  allocationParts,
  definePass,
  FieldGet,
  FieldSet,
  GlobalGet,
  GlobalSet,
  isRecordClass,
  memoized,
} from 'reifold/passes';

/**
 * Removes the fields and globals that nothing reads, with their stores, and answers the reads of a
 * field that only ever holds one constant.
 *
 *   class Node { final key; var color }            class Node { final key }
 *   %n = Allocate Node %key, 0               =>    %n = Allocate Node %key
 *   FieldSet Node.color %n, 1
 *
 * It needs `main` or an export. A field that a constant has stays, since it may be all that tells two constants apart.
 * So do those of a record, which make its type.
 */
export default definePass({
  name: 'prune-fields',
  summary: 'removes the fields and globals that are never read or always hold the same constant',
  bestAfter: { shake: 'reads in unreachable functions keep a field' },
  runOnModule(module, cx) {
    if (!module.main && module.exports.size === 0) return;
    const instructions = [...module.functions.values()].flatMap((fn) => fn.instructions());
    const uses = new Map<Field, Instruction[]>();
    for (const instruction of instructions) {
      const { field, class: cls } = instruction.data;
      const touched = instruction.is(Allocate) && cls ? module.allFieldsOf(cls) : field ? [field] : [];
      for (const each of touched) memoized(uses, each, () => []).push(instruction);
    }
    const inConstants = fieldsOfConstants(module, instructions);
    for (const cls of module.classes.values()) {
      if (isRecordClass(cx.types, cls)) continue;
      for (const field of module.fieldsOf(cls))
        if (!inConstants.has(field)) pruneField(field, uses.get(field) ?? [], cx);
    }
    const read = new Set(instructions.filter((each) => each.is(GlobalGet)).map(({ data }) => data.global));
    for (const store of instructions) {
      if (store.is(GlobalSet) && !read.has(store.data.global)) cx.remove(store, 'the global is never read');
    }
  },
});

function inputIndex(
  module: Module,
  allocation: Instruction<{ readonly class: ClassDef }>,
  field: Field,
): number {
  return (
    (allocationParts(allocation).descriptor ? 1 : 0) +
    module.allFieldsOf(allocation.data.class).indexOf(field)
  );
}

function pruneField(field: Field, uses: readonly Instruction[], cx: PassContext): void {
  const { module } = cx;
  const loads = uses.filter((use) => use.is(FieldGet));
  const stored = new Set(
    uses.flatMap((use) =>
      use.is(Allocate) ? use.input(inputIndex(module, use, field)) : use.is(FieldSet) ? use.input(1) : [],
    ),
  );
  const [only] = stored;
  const constant = stored.size === 1 && only?.kind === 'constant' ? only : undefined;
  if (loads.length > 0 && !constant) return;
  const name = `${field.owner.name}.${field.name}`;
  cx.rewrite(
    uses[0] ?? module,
    loads.length > 0 ? `${name} is always the same` : `${name} is never read`,
    (edit) => {
      for (const use of uses) {
        if (use.is(Allocate)) edit.removeInput(use, inputIndex(module, use, field));
        else if (constant && use.is(FieldGet)) edit.replace(use, constant);
        else edit.remove(use);
      }
      edit.prune(() => {
        const kept = module.fieldsOf(field.owner).filter((other) => other !== field);
        module.setFields(field.owner, kept);
      });
    },
  );
}

function fieldsOfConstants(module: Module, instructions: readonly Instruction[]): Set<Field> {
  const constants = new Set<Constant>([
    ...instructions.flatMap(({ inputs }) => inputs.filter((input) => input.kind === 'constant')),
    ...[...module.globals.values()].map(({ initial }) => initial),
    ...[...module.functions.values()].flatMap(({ parameters }) =>
      parameters.flatMap((each) => each.defaultValue ?? []),
    ),
  ]);
  const classes = new Set<ClassDef>();
  for (const { info, parts } of constants) {
    if (info.kind === 'instance') classes.add(info.instanceType.class);
    for (const part of parts) constants.add(part);
  }
  return new Set([...classes].flatMap((cls) => module.allFieldsOf(cls)));
}
