import type { Instruction, Value } from '../../instruction.ts';
import { expandClass } from '../../layout.ts';
import { Allocate, FieldGet, FieldSet, NewList } from '../../ops/index.ts';
import type { ClassDef } from '../../types/declarations.ts';
import { allocationParts } from '../../values.ts';
import { firstMistake, type Mistake, unless } from '../mistake.ts';
import { allocationMistake } from '../references.ts';
import type { FunctionCheck } from '../verification.ts';
import {
  countMistake,
  flowMistake,
  instanceMistake,
  isErased,
  kindMistake,
  type Rule,
  rule,
} from './rule.ts';

export const objectRules: readonly Rule[] = [
  rule(Allocate, (allocation, check) => {
    const cls = allocation.data.class;
    const { module } = check.verification;
    const expanded = expandClass(module, cls);
    const isGeneric = cls.typeParameters.length > 0;
    const fieldCount = expanded.layout.kind === 'Struct' ? expanded.layout.fields.length : 0;
    const miscount = countMistake(allocation.inputs, (isGeneric ? 1 : 0) + fieldCount, 'input');
    const mistake =
      allocationMistake(module, cls) ??
      (miscount && `${miscount}: ${isGeneric ? 'a descriptor and ' : ''}each field`);
    if (mistake) return mistake;
    const { descriptor, fields } = allocationParts(allocation);
    const needsNone = !descriptor || (isErased(descriptor) && expanded.descriptor.kept.length === 0);
    return (
      (needsNone ? undefined : flowMistake(check, descriptor, expanded.descriptor.type)) ??
      valuesMistake(check, fields) ??
      exactTypeMistake(allocation, cls)
    );
  }),

  rule(NewList, (list, check) => {
    const [descriptor, ...elements] = list.inputs;
    const { List } = check.types.core;
    return (
      (isErased(descriptor) ? undefined : flowMistake(check, descriptor, check.types.descriptor(List))) ??
      valuesMistake(check, elements) ??
      exactTypeMistake(list, List)
    );
  }),

  // In code that never runs, a right rewrite may bring an object whose class only implements the field's.
  rule(FieldGet, ({ data, inputs: [receiver] }, check) => instanceMistake(check, receiver, data.field.owner)),

  rule(
    FieldSet,
    ({ data: { field }, inputs: [receiver] }, check) =>
      unless(field.mutable, 'the field is not mutable') ?? instanceMistake(check, receiver, field.owner),
  ),
];

function valuesMistake(check: FunctionCheck, values: readonly Value[]): Mistake {
  return firstMistake(values, (value) => kindMistake(check, value, 'value'));
}

/** Passes take the class in an allocation's type to be exact. */
function exactTypeMistake({ type }: Instruction, cls: ClassDef): Mistake {
  return type.kind === 'Interface' && type.class === cls
    ? undefined
    : `its type must be of the class ${cls.name}`;
}
