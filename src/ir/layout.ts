import { at } from '../support/fault.ts';
import type { Module } from './module.ts';
import type { ClassDef, TypeVariable } from './types/declarations.ts';
import { substituteArguments } from './types/substitution.ts';
import type { InterfaceType, Type } from './types/type.ts';

/** The shape of the run-time type that the instances of a class carry. */
export interface ClassDescriptor {
  /** The type of such a value in the IR. */
  readonly type: Type;
  /** The arguments that it holds. The others have been erased. */
  readonly kept: readonly TypeVariable[];
  /** The generic supertypes, which follow from `kept` and can be cached beside them. */
  readonly derived: readonly InterfaceType[];
}

export interface ExpandedClass {
  /** A `Struct` of every field, or the `Array` behind a `List`. */
  readonly layout: Type;
  readonly descriptor: ClassDescriptor;
}

export function expandClass(module: Module, cls: ClassDef): ExpandedClass {
  const { types } = module;
  const supertypes = types.supertypesOf(cls);
  const fields = module.allFieldsOf(cls).map(({ owner, name, type, mutable }) => ({
    name,
    type: substituteArguments(types, type, supertypes.get(owner) ?? types.thisType(owner)),
    mutable,
  }));
  return {
    layout: types.intern(
      cls === types.core.List
        ? { kind: 'Array', element: at(cls.typeParameters, 0).type }
        : { kind: 'Struct', fields },
    ),
    descriptor: {
      type: types.descriptor(cls),
      kept: cls.typeParameters.filter((variable) => !module.isErased(variable)),
      derived: [...supertypes.values()].filter((type) => type.class !== cls && type.arguments.length > 0),
    },
  };
}
