import { bindRest, openType } from './choose-types.ts';
import { freshHeader, functionText, inheritedHeader } from './functions.ts';
import { nearby } from './related-types.ts';
import type { Header, Local, Operation, Scope } from './scope.ts';
import * as types from './types.ts';
import { type Bindings, spell, substitute } from './types.ts';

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
  const isOpen = ({ bound }: types.Variable): boolean => !bound && scope.random.chance(0.9);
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

/**
 * A small method that reports on the type arguments of its class, and has those of the supertypes do the same.
 * Once they are inlined, one function reads an object's arguments as each of its classes sees them.
 */
export function witnessMethod(
  scope: Scope,
  inherited: readonly Method[],
): Method & { readonly text: string } {
  const { random, program } = scope;
  const name = program.freshName('witness');
  const own = scope.variables.map((each) => {
    const type = random.chance(0.75) ? each : openType(scope);
    const asList = `<${spell(type)}>[] is List<${spell(nearby(scope, type))}>`;
    return random.pick([
      `x is ${spell(type)}`,
      asList,
      `typeOf<${spell(type)}>()`,
      each.name,
      each.name,
      each.name,
    ]);
  });
  const above = inherited.flatMap(({ header }) => (isWitness(header) ? `${header.name}(x)` : []));
  const report = [...own, ...above].map((each) => `\${${each}}`).join(' ');
  return {
    header: { name, variables: [], parameters: [types.top()], result: types.string(), extra: undefined },
    operations: [],
    text: `${random.chance(0.85) ? "@pragma('reifold:always-inline') " : ''}String ${name}(Object? x) => '${report}';`,
  };
}

export function isWitness({ name }: Header): boolean {
  return name.startsWith('witness');
}
