/** The API of functions that are known only as IR: each goes by its own name, and takes all its arguments in order. */
import type { IrFunction } from '../ir/function.ts';
import type { Value } from '../ir/instruction.ts';
import type { Module } from '../ir/module.ts';
import { externalRoots } from '../ir/roots.ts';
import type { ClassDef, TypeVariable } from '../ir/types/declarations.ts';
import { replaceVariables } from '../ir/types/substitution.ts';
import type { Type } from '../ir/types/type.ts';
import { at } from '../support/fault.ts';
import type { Api, ApiClass, Callable, Export, TypeParameter } from './model.ts';

/** Of the roots that have no export yet. */
export function apiOfRoots(module: Module): Api {
  const roots = externalRoots(module).filter(({ name }) => !module.exports.has(name));
  const describe = (def: ClassDef): ApiClass => ({
    def,
    typeParameters: typeParametersOf(module, def.typeParameters),
    construct: undefined,
    members: [],
  });
  return { exports: roots.map((root) => exportOf(module, root)), describe };
}

function exportOf(module: Module, root: IrFunction): Export {
  const { name, span } = root;
  if (root.kind !== 'plain')
    return { kind: 'refused', name, span, reason: 'it is the function of a closure' };
  if (root.isGenerator) return { kind: 'refused', name, span, reason: 'it is a generator function' };
  const { List, Function: functions, Type: types } = module.types.core;
  const own = root.receiver?.type;
  if (own?.kind === 'Interface' && [List, functions, types].includes(own.class))
    return {
      kind: 'refused',
      name,
      span,
      reason: `its receiver must be a ${own.class.name} that Dart has made`,
    };
  return { kind: 'function', name, span, callable: callableOf(module, root) };
}

/** A receiver is the first argument. The other parameters are checked against its type arguments. */
function callableOf(module: Module, root: IrFunction): Callable {
  const { receiver, parameters } = root;
  const variables = parameters.flatMap(({ variable }) => variable ?? []);
  const own = receiver?.type.kind === 'Interface' ? receiver.type.class : undefined;
  // Any other receiver, such as a number, is converted as an argument is.
  const cls = own && module.classes.has(own.name) ? own : undefined;
  const inOrder = (inputs: readonly Value[]): readonly Value[] =>
    receiver && !cls ? [at(inputs, variables.length), ...inputs.toSpliced(variables.length, 1)] : inputs;
  const inScope = new Set([...variables, ...(cls?.typeParameters ?? [])]);
  const known = (type: Type): Type =>
    replaceVariables(module.types, type, (variable) =>
      inScope.has(variable) ? undefined : module.types.dynamic,
    );
  return {
    title: root.name,
    span: root.span,
    receiver: cls,
    typeParameters: typeParametersOf(module, variables),
    parameters: parameters
      .filter(({ role }) => role === 'value' || (role === 'receiver' && !cls))
      .map(({ name, type }, index) => ({
        name: name ?? `argument${index + 1}`,
        type: known(type),
        isNamed: false,
      })),
    result: known(root.resultType),
    isGetter: false,
    invoke: (b, inputs, type) => b.call(root, inOrder(inputs), type),
  };
}

function typeParametersOf({ types }: Module, variables: readonly TypeVariable[]): TypeParameter[] {
  return variables.map((variable) => ({
    variable,
    defaultType: types.isTop(variable.bound)
      ? types.dynamic
      : replaceVariables(types, variable.bound, () => types.dynamic),
  }));
}
