import { anyType, freshVariables } from './choose-types.ts';
import { expression } from './expressions.ts';
import { functionText, operationsOf } from './functions.ts';
import {
  accessors,
  asSupertype,
  freshMethod,
  type Interface,
  isWitness,
  type Supertype,
  within,
  witnessMethod,
} from './members.ts';
import { narrower } from './related-types.ts';
import type { ClassModel, Declaration, Local, Operation, Scope } from './scope.ts';
import * as types from './types.ts';
import { spell, substitute } from './types.ts';
import { freshLocals, simpleValue, spellLocals } from './values.ts';

export interface DeclaredClass extends ClassModel, Declaration, Interface {
  /** It narrows parameters with `covariant`, and so is no one's supertype. */
  readonly narrows: boolean;
}

interface Inheritance extends Supertype {
  readonly isExtended: boolean;
  readonly superParameters: readonly types.Type[];
}

export function declareClass(
  outer: Scope,
  earlier: readonly DeclaredClass[],
  mixins: readonly Interface[],
  base?: Interface,
): DeclaredClass {
  const { random, program } = outer;
  const variables = random.chance(base ? 0.7 : earlier.length > 0 ? 0.15 : 0)
    ? []
    : freshVariables(outer, 'class');
  const scope = { ...outer, variables };
  const name = program.freshName('C');
  const extended = base && asSupertype(scope, base);
  const parent = extended ? { ...extended, isExtended: true, superParameters: [] } : inherit(scope, earlier);
  const unused = random.pickIfAny(
    mixins.filter((each) => !parent || !types.seenAs(parent.type, each.type.name)),
  );
  const mixin = unused && asSupertype(scope, unused);
  const comparable =
    !parent && program.uses('F-bounded class', 0.3)
      ? types.comparable(types.named(name, variables))
      : undefined;
  const type = types.named(
    name,
    variables,
    [parent?.type, mixin?.type, comparable].flatMap((each) => each ?? []),
  );
  const own = [
    ...variables.filter((each) => !each.isPhantom),
    ...random.several(0, 1, () => anyType(scope, 1)),
  ].map((held): Local => ({ name: program.freshName('f'), type: held, isMutable: random.chance(0.7) }));
  const fields = [...(parent?.fields ?? []), ...(mixin?.fields ?? []), ...own];
  const lines = constructorLines(scope, type, own, parent);

  const typeHoles = variables.length > 0 ? `<${variables.map((each) => `%${each.name}`).join(', ')}>` : '';
  const creation = (constructorName: string): Operation => ({
    variables,
    parameters: own.map((field) => field.type),
    result: type,
    template: `${name}${typeHoles}${constructorName}(${own.map((_, index) => `#${index}`).join(', ')})`,
  });
  const create = creation('');
  program.classes.push({ type, variables, create });

  const operations = [
    creation('.make'),
    ...[...own, ...(mixin?.fields ?? [])].flatMap((field) => accessors(type, variables, field)),
    ...(mixin?.methods ?? []).flatMap(({ header }) => operationsOf(header, type)),
  ];
  const inside = (callable: readonly Operation[]): Scope => ({
    ...within(scope, type, fields),
    operations: callable,
  });
  const narrows = parent !== undefined && random.chance(0.35);
  const methods = [...(parent?.methods ?? [])];
  // A mixin `on` the superclass may hold the overrides.
  const mixedIn: string[] = [];
  const usesOnClause = parent?.isExtended && !narrows && !mixin && program.uses('on clause', 0.3);
  for (const { header, operations: callable } of methods) {
    if (parent?.isExtended && (isWitness(header) || random.chance(0.5))) continue;
    const parameters = header.parameters.map((each) =>
      narrows && !isWitness(header) ? narrower(scope, each) : each,
    );
    const options = { isCovariant: narrows, callsSuper: (parent?.isExtended ?? false) && random.chance(0.5) };
    if (usesOnClause)
      mixedIn.push(
        functionText({ ...inside(callable), locals: [...scope.locals, ...fields] }, header, options),
      );
    else lines.push(functionText(inside(callable), { ...header, parameters }, options));
  }
  methods.push(...(mixin?.methods ?? []));
  if (comparable) {
    const header = {
      name: 'compareTo',
      variables: [],
      parameters: [type],
      result: types.int(),
      extra: undefined,
    };
    lines.push(functionText(inside([]), header));
    methods.push({ header, operations: [] });
  }
  const hasWitness =
    parent?.methods.some(({ header }) => isWitness(header)) || program.uses('witnesses', 0.9);
  for (let count = random.between(1, 2); count > 0; count--) {
    const method =
      hasWitness && count === 1
        ? witnessMethod(scope, methods)
        : freshMethod(inside([...scope.operations, ...operations]));
    lines.push(method.text);
    methods.push(method);
    operations.push(...operationsOf(method.header, type));
  }
  if (program.uses('late field', 0.2)) {
    const lazy = { name: program.freshName('f'), type: anyType(scope), isMutable: true };
    lines.push(`late ${spellLocals([lazy])} = ${expression(inside([]), lazy.type)};`);
    operations.push(...accessors(type, variables, lazy));
    fields.push(lazy);
  }
  const [key] = own;
  if (key && program.uses('equality', 0.2)) {
    lines.push(
      `bool operator ==(Object other) { tick(); return other is ${spell(type)} && other.${key.name} == ${key.name}; }`,
      'int get hashCode => 1;',
      `String toString() => '(\${text(${key.name}, 1)})';`,
    );
  }
  const parameters = types.spellParameters(variables);
  const clauses = [
    parent?.isExtended && `extends ${spell(parent.type)}`,
    usesOnClause ? `with M${spell(type)}` : mixin && `with ${spell(mixin.type)}`,
    parent?.isExtended === false && `implements ${spell(parent.type)}`,
    comparable && `implements ${spell(comparable)}`,
  ];
  let text = `${[`class ${name}${parameters}`, ...clauses].filter(Boolean).join(' ')} {\n${lines.join('\n')}\n}`;
  if (usesOnClause) {
    const needed = own.map((field) => `abstract ${field.isMutable ? '' : 'final '}${spellLocals([field])};`);
    text += `\nmixin M${name}${parameters} on ${spell(parent.type)} {\n${[...needed, ...mixedIn].join('\n')}\n}`;
  }
  return { type, variables, create, text, operations, fields, methods, narrows };
}

function inherit(scope: Scope, earlier: readonly DeclaredClass[]): Inheritance | undefined {
  const parent = scope.random.pickIfAny(earlier.filter(({ narrows }) => !narrows));
  const supertype = parent && scope.random.chance(0.9) && asSupertype(scope, parent);
  if (!supertype) return undefined;
  return {
    ...supertype,
    isExtended: scope.random.chance(0.75),
    superParameters: parent.create.parameters.map((each) => substitute(each, supertype.bindings)),
  };
}

function constructorLines(
  scope: Scope,
  type: types.Named,
  own: readonly Local[],
  parent?: Inheritance,
): string[] {
  const parameters = freshLocals(
    scope,
    own.map((field) => field.type),
  );
  const names = parameters.map(({ name }) => name);
  const inside = { ...scope, locals: parameters, depth: -3 };
  const implemented = parent && !parent.isExtended ? parent.fields : [];
  const initializers = [
    ...own.map(({ name }, index) => `${name} = ${names[index]}`),
    ...implemented.map((field) => `${field.name}_ = ${simpleValue(inside, field.type)}`),
  ];
  if (parent?.isExtended)
    initializers.push(`super(${parent.superParameters.map((each) => simpleValue(inside, each)).join(', ')})`);
  const factoryBody = scope.random.pick([`= ${spell(type)}`, `=> ${spell(type)}(${names.join(', ')})`]);
  return [
    ...own.map((field) => `${field.isMutable ? '' : 'final '}${spellLocals([field])};`),
    ...implemented.flatMap(({ name, type: held }) => [
      `${spell(held)} ${name}_;`,
      `${spell(held)} get ${name} => log(1, ${name}_);`,
      `set ${name}(${spell(held)} value) => ${name}_ = value;`,
    ]),
    `${type.name}(${spellLocals(parameters)})${initializers.length > 0 ? ` : ${initializers.join(', ')}` : ''};`,
    `factory ${type.name}.make(${spellLocals(parameters)}) ${factoryBody};`,
  ];
}
