/** The type of a record follows from the values in its fields, which grow as the analysis runs. */
import { isRecordClass } from '../../../ir/types/records.ts';
import { partsOf, type Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type { Atom, Atoms } from './atoms.ts';
import type { Cell } from './cell.ts';
import type { Flow } from './flow.ts';
import type { Verdict } from './partial-types.ts';

/** The place of each field, if the atom is a record. */
export function recordFieldsOf({ module, atoms }: Flow, atom: Atom): Cell[] | undefined {
  if (atom.kind !== 'instance' || !isRecordClass(module.types, atom.cls)) return undefined;
  return module.fieldsOf(atom.cls).map((field) => atoms.field(atom, field));
}

/** Whether the values of an atom pass a test for a type. Until the fixed point, cells must be `read` by the worklist. */
export function verdictOn(
  flow: Flow,
  atom: Atom,
  type: Type,
  read = (cell: Cell): Atoms => cell.atoms,
): Verdict {
  const verdict = flow.partial.isInstance(atom, type);
  const tested = type.kind === 'Nullable' ? type.inner : type;
  if (verdict !== 'maybe' || tested.kind !== 'Tuple' || flow.partial.shallow(tested) !== tested)
    return verdict;
  const verdicts = recordFieldsOf(flow, atom)?.map((cell, index) => {
    const part = at(partsOf(tested), index);
    const [only, other] = new Set(read(cell).map((value) => verdictOn(flow, value, part, read)));
    return only && !other ? only : 'maybe';
  });
  if (!verdicts) return verdict;
  return verdicts.includes('never') ? 'never' : verdicts.includes('maybe') ? 'maybe' : 'always';
}
