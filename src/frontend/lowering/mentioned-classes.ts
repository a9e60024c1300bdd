import type { Constant } from '../../ir/constants.ts';
import type { Module } from '../../ir/module.ts';
import type { ClassDef } from '../../ir/types/declarations.ts';
import { partsOf, type Type } from '../../ir/types/type.ts';

/** Adds to a module every class that its functions, globals and classes mention, if only as a type. */
export function declareMentionedClasses(module: Module): void {
  // Each of these is walked while it grows.
  const constants = new Set<Constant>();
  const types = new Set<Type>();
  const mention = (cls: ClassDef | undefined): void => {
    if (cls) types.add(module.types.thisType(cls));
  };

  for (const cls of module.classes.values()) mention(cls);
  for (const { type, initial } of module.globals.values()) {
    types.add(type);
    constants.add(initial);
  }
  for (const fn of module.functions.values()) {
    types.add(fn.resultType);
    for (const variable of fn.variablesInScope()) types.add(variable.type);
    for (const { type, defaultValue } of fn.parameters) {
      types.add(type);
      if (defaultValue) constants.add(defaultValue);
    }
    for (const { type, data, inputs } of fn.instructions()) {
      types.add(type);
      if (data.template) types.add(data.template);
      mention(data.class ?? data.field?.owner);
      for (const input of inputs) if (input.kind === 'constant') constants.add(input);
    }
  }
  for (const constant of constants) {
    for (const type of typesIn(constant)) types.add(type);
    for (const part of constant.parts) constants.add(part);
  }

  const seen = new Set(Object.values(module.types.core));
  for (const type of types) {
    for (const part of partsOf(type)) types.add(part);
    if (type.kind === 'Variable') {
      types.add(type.variable.bound);
      mention(type.variable.owner);
    }
    if (type.kind !== 'Interface' || seen.has(type.class)) continue;
    const cls = type.class;
    seen.add(cls);
    module.classes.set(cls.name, cls);
    mention(cls);
    for (const supertype of cls.directSupertypes) types.add(supertype);
    for (const field of cls.fields) types.add(field.type);
  }
}

function typesIn({ info, type }: Constant): readonly Type[] {
  switch (info.kind) {
    case 'type':
    case 'descriptor':
      return [info.value];
    case 'closure':
      return [type, ...info.defaults];
    case 'instantiation':
      return [type, ...info.typeArguments];
    default:
      return [type];
  }
}
