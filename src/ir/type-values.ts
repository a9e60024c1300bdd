import { at } from '../support/fault.ts';
import type { Instruction, Value } from './instruction.ts';
import { TypeInfoExpression, TypeInfoReadRaw, TypeInfoReadVariable } from './ops/index.ts';
import type { ClassDef, TypeVariable } from './types/declarations.ts';
import type { TypeStore } from './types/store.ts';
import { replaceVariables, substitute } from './types/substitution.ts';
import { freeVariables, type InterfaceType, partsOf, type Type } from './types/type.ts';
import { unrefined } from './values.ts';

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

/**
 * The static type that a run-time type or a descriptor is exactly, in the variables of its function,
 * if there is one. A read from the function's own receiver has one. A read from another object has
 * none, for that object's static type is only an upper bound.
 */
export function denotedType(types: TypeStore, value: Value): Type | undefined {
  const known = new Map<Value, Type | undefined>();
  const visit = (next: Value): Type | undefined => {
    if (!known.has(next)) known.set(next, compute(unrefined(next)));
    return known.get(next);
  };
  const compute = (next: Value): Type | undefined => {
    if (next.kind === 'parameter') return next.variable?.type;
    if (next.kind === 'constant') {
      return next.info.kind === 'type' || next.info.kind === 'descriptor' ? next.info.value : undefined;
    }
    if (next.is(TypeInfoReadVariable)) return argumentOfOwnReceiver(types, next.input(0), next.data.variable);
    if (!next.is(TypeInfoExpression)) return undefined;
    const fillers = next.inputs.map(visit);
    return fillers.every((type) => type !== undefined)
      ? fillHoles(types, next.data.template, fillers)
      : undefined;
  };
  return visit(value);
}

function argumentOfOwnReceiver(types: TypeStore, object: Value, variable: TypeVariable): Type | undefined {
  const receiver = unrefined(object);
  const { owner } = variable;
  if (receiver.kind !== 'parameter' || receiver.role !== 'receiver') return undefined;
  if (!owner || receiver.type.kind !== 'Interface') return undefined;
  const seen = types.asInstanceOf(receiver.type, owner);
  return seen && at(seen.arguments, owner.typeParameters.indexOf(variable));
}

/** Whether the class of a value alone decides if it has this type. */
export function isDecidedByClass(types: TypeStore, type: Type): boolean {
  const inner = type.kind === 'Nullable' ? type.inner : type;
  if (inner.kind === 'Interface' || inner.kind === 'Tuple')
    return partsOf(inner).every((part) => types.isTop(part));
  return inner.kind === 'Never' || types.isTop(inner);
}
