import { bindRest, openType } from './choose-types.ts';
import { freshHeader, functionText, inheritedHeader } from './functions.ts';
import type { Header, Local, Operation, Scope } from './scope.ts';
import * as types from './types.ts';
import { type Bindings, substitute } from './types.ts';

export interface Method {
  readonly header: Header;
  /** What the first declaration could call. An override calls no more, which keeps calls free of cycles. */
  readonly operations: readonly Operation[];
}

/** A class or a mixin, with its members and the inherited ones, in terms of its own variables. */
export interface Interface {
  readonly type: types.Named;
  readonly variables: readonly types.Variable[];
  readonly fields: readonly Local[];
  readonly methods: readonly Method[];
}

export interface Supertype extends Omit<Interface, 'variables'> {
  readonly bindings: Bindings;
}

/** Gives arguments to a class or a mixin, most often in terms of the scope's variables. */
export function asSupertype(
  scope: Scope,
  { type, variables, fields, methods }: Interface,
): Supertype | undefined {
  const isOpen = ({ bound }: types.Variable): boolean => !bound && scope.random.chance(0.7);
  const bindings: Bindings = new Map(variables.filter(isOpen).map((each) => [each, openType(scope)]));
  if (!bindRest(scope, variables, bindings)) return undefined;
  const supertype = types.substituteNamed(type, bindings);
  // A class's variable may not be contravariant in its supertype.
  if (types.spell(supertype).includes('Function')) return undefined;
  return {
    type: supertype,
    bindings,
    fields: fields.map((field) => ({ ...field, type: substitute(field.type, bindings) })),
    methods: methods.map((method) => ({ ...method, header: inheritedHeader(method.header, bindings) })),
  };
}

/** The scope of a member's body. */
export function within(scope: Scope, self: types.Type, fields: readonly Local[]): Scope {
  return { ...scope, locals: [...scope.locals, ...fields, { name: 'this', type: self }], depth: 1 };
}

export function freshMethod(inside: Scope): Method & { readonly text: string } {
  const header = freshHeader(inside, inside.program.freshName('m'));
  return { header, operations: inside.operations, text: functionText(inside, header) };
}

export function accessors(
  receiver: types.Named,
  variables: readonly types.Variable[],
  field: Local,
): Operation[] {
  const read: Operation = {
    variables,
    receiver,
    parameters: [],
    result: field.type,
    template: `@.${field.name}`,
  };
  return field.isMutable
    ? [read, { ...read, parameters: [field.type], template: `(@.${field.name} = #0)` }]
    : [read];
}
