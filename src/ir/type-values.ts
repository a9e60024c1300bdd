import type { Instruction } from './instruction.ts';
import { TypeInfoExpression, TypeInfoReadRaw, TypeInfoReadVariable } from './ops/index.ts';
import type { ClassDef, TypeVariable } from './types/declarations.ts';
import type { TypeStore } from './types/store.ts';
import { replaceVariables, substitute } from './types/substitution.ts';
import { freeVariables, type InterfaceType, partsOf, type Type } from './types/type.ts';
import { withoutQuestionMark } from './types/unions.ts';

export function isTypeInstruction({ op }: Instruction): boolean {
  return op === TypeInfoExpression || op === TypeInfoReadVariable || op === TypeInfoReadRaw;
}

export interface Template {
  readonly template: Type;
  /** The variable whose value fills each hole. */
  readonly variables: readonly TypeVariable[];
}

/** The canonical `COMPLETE` form of a type: `Map<K, List<K>>` is `Map<$0, List<$0>>` over `K`. */
export function templateOf(types: TypeStore, type: Type): Template {
  const variables = freeVariables(type);
  const holes = new Map(variables.map((variable, index) => [variable, types.hole(index).type]));
  return { template: substitute(types, type, holes), variables };
}

/** The template of an `INSTANCE` expression: `C<$0, ..., $n>`. */
export function instanceTemplate(types: TypeStore, cls: ClassDef): InterfaceType {
  return types.interface(
    cls,
    cls.typeParameters.map((_, index) => types.hole(index).type),
  );
}

export function fillHoles(types: TypeStore, template: Type, fillers: readonly Type[]): Type {
  return replaceVariables(types, template, ({ hole }) => (hole === undefined ? undefined : fillers[hole]));
}

/** Whether the class of a value alone decides if it has this type. */
export function isDecidedByClass(types: TypeStore, type: Type): boolean {
  const inner = withoutQuestionMark(type);
  if (inner.kind === 'Interface' || inner.kind === 'Tuple')
    return partsOf(inner).every((part) => types.isTop(part));
  return inner.kind === 'Never' || types.isTop(inner);
}
