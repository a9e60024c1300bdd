import type { Constant } from '../../ir/constants.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { ClassDef } from '../../ir/types/declarations.ts';
import { partsOf, type Type } from '../../ir/types/type.ts';
import type { Reachability } from './reachability.ts';

/** The classes that reachable code names in any way, with all that their declarations name. */
export function mentionedClasses(reached: Reachability): Set<ClassDef> {
  const classes = new Set(reached.instantiated);
  const types = new Set<Type>();
  for (const fn of reached.functions) collectFromFunction(fn, classes, types);
  for (const global of reached.globals) types.add(global.type);
  for (const constant of reached.constants) for (const type of typesIn(constant)) types.add(type);

  const expanded = new Set<ClassDef>();
  const expand = (cls: ClassDef): void => {
    if (expanded.has(cls)) return;
    expanded.add(cls);
    for (const supertype of cls.directSupertypes) types.add(supertype);
    for (const { type } of [...cls.typeParameters, ...cls.fields]) types.add(type);
  };
  for (const cls of classes) expand(cls);
  for (const type of types) {
    if (type.kind === 'Interface') expand(type.class);
    if (type.kind === 'Descriptor' && type.describes) expand(type.describes);
    if (type.kind === 'Variable') types.add(type.variable.bound);
    if (type.kind === 'Variable' && type.variable.owner) expand(type.variable.owner);
    for (const part of partsOf(type)) types.add(part);
  }
  return expanded;
}

function collectFromFunction(fn: IrFunction, classes: Set<ClassDef>, types: Set<Type>): void {
  types.add(fn.resultType);
  for (const { type } of [...fn.parameters, ...fn.variablesInScope()]) types.add(type);
  for (const { type, data } of fn.instructions()) {
    types.add(type);
    if (data.template) types.add(data.template);
    const cls = data.class ?? data.field?.owner ?? data.variable?.owner;
    if (cls) classes.add(cls);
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
      return info.typeArguments;
    default:
      return [type];
  }
}
