import { anyType, bindRest, freshVariables, narrower } from './choose-types.ts';
import { expression } from './expressions.ts';
import type { ClassModel, Local, Operation, Scope } from './scope.ts';
import { freshHeader, functionText, type Header, operationOf } from './statements.ts';
import * as types from './types.ts';
import { type Bindings, spell, substitute } from './types.ts';
import { freshLocals, simpleValue, spellLocals } from './values.ts';

interface Method {
  readonly header: Header;
  /** What the first declaration could call. An override calls no more, which keeps calls free of cycles. */
  readonly operations: readonly Operation[];
}

export interface DeclaredClass extends ClassModel {
  readonly text: string;
  /** What the class adds to the program. */
  readonly operations: readonly Operation[];
  /** With the inherited ones, in terms of its own variables. */
  readonly fields: readonly Local[];
  readonly methods: readonly Method[];
  /** It narrows parameters with `covariant`, and so is no one's supertype. */
  readonly narrows: boolean;
}

interface Inheritance {
  readonly supertype: types.Named;
  readonly isExtended: boolean;
  readonly superParameters: readonly types.Type[];
  readonly fields: readonly Local[];
  readonly methods: readonly Method[];
}

export function declareClass(outer: Scope, earlier: readonly DeclaredClass[]): DeclaredClass {
  const { random, program } = outer;
  const variables = freshVariables(outer, 2);
  const scope = { ...outer, variables };
  const parent = inherit(scope, earlier);
  const type = types.named(program.freshName('C'), variables, parent ? [parent.supertype] : []);
  const own = [
    ...variables.filter((each) => !each.isPhantom),
    ...random.several(0, 2, () => anyType(scope, 1)),
  ].map((held): Local => ({ name: program.freshName('f'), type: held, isMutable: random.chance(0.7) }));
  const fields = [...(parent?.fields ?? []), ...own];
  const lines = constructorLines(scope, type, own, parent);

  const typeHoles = variables.length > 0 ? `<${variables.map(({ name }) => `%${name}`).join(', ')}>` : '';
  const creation = (name: string): Operation => ({
    variables,
    parameters: own.map((field) => field.type),
    result: type,
    template: `${type.name}${typeHoles}${name}(${own.map((_, index) => `#${index}`).join(', ')})`,
  });
  const create = creation('');
  program.classes.push({ type, variables, create });

  const operations = [creation('.make'), ...own.flatMap((field) => accessors(type, variables, field))];
  const inside = (callable: readonly Operation[]): Scope => ({
    ...scope,
    locals: [...scope.locals, ...fields, { name: 'this', type }],
    operations: callable,
    depth: 1,
  });
  const narrows = parent !== undefined && random.chance(0.25);
  const methods = [...(parent?.methods ?? [])];
  const mixedIn: string[] = [];
  const usesMixin = parent?.isExtended && !narrows && random.chance(0.4);
  for (const { header, operations: callable } of methods) {
    if (parent?.isExtended && random.chance(0.4)) continue;
    const narrowed = header.parameters.map((each) => (narrows ? narrower(scope, each) : each));
    const options = { isCovariant: narrows, callsSuper: (parent?.isExtended ?? false) && random.chance(0.3) };
    if (usesMixin)
      mixedIn.push(
        functionText({ ...inside(callable), locals: [...scope.locals, ...fields] }, header, options),
      );
    else lines.push(functionText(inside(callable), { ...header, parameters: narrowed }, options));
  }
  for (let count = random.between(1, 3); count > 0; count--) {
    const callable = [...scope.operations, ...operations];
    const header = freshHeader(scope, program.freshName('m'));
    lines.push(functionText(inside(callable), header));
    methods.push({ header, operations: callable });
    operations.push(operationOf(header, type), operationOf(header, type, header.extra !== undefined));
  }
  if (random.chance(0.3)) {
    const lazy = { name: program.freshName('f'), type: anyType(scope), isMutable: true };
    lines.push(`late ${spellLocals([lazy])} = ${expression(inside([]), lazy.type)};`);
    operations.push(...accessors(type, variables, lazy));
    fields.push(lazy);
  }
  const [key] = own;
  if (key && program.emphasisOn('equality') > 0 && random.chance(0.5)) {
    lines.push(
      `bool operator ==(Object other) { tick(); return other is ${spell(type)} && other.${key.name} == ${key.name}; }`,
      'int get hashCode => 1;',
      `String toString() => '(\${text(${key.name}, 1)})';`,
    );
  }
  const clause = parent ? ` ${parent.isExtended ? 'extends' : 'implements'} ${spell(parent.supertype)}` : '';
  const parameters = types.spellParameters(variables);
  const application = usesMixin ? ` with M${spell(type)}` : '';
  let text = `class ${type.name}${parameters}${clause}${application} {\n${lines.join('\n')}\n}`;
  if (usesMixin) {
    const needed = own.map((field) => `abstract ${field.isMutable ? '' : 'final '}${spellLocals([field])};`);
    text += `\nmixin M${type.name}${parameters} on ${spell(parent.supertype)} {\n${[...needed, ...mixedIn].join('\n')}\n}`;
  }
  return { type, variables, create, text, operations, fields, methods, narrows };
}

function inherit(scope: Scope, earlier: readonly DeclaredClass[]): Inheritance | undefined {
  const parent = scope.random.pickIfAny(earlier.filter(({ narrows }) => !narrows));
  const bindings: Bindings = new Map();
  if (!parent || scope.random.chance(0.2) || !bindRest(scope, parent.variables, bindings)) return undefined;
  const supertype = types.substituteNamed(parent.type, bindings);
  // A class's variable may not be contravariant in its supertype.
  if (spell(supertype).includes('Function')) return undefined;
  return {
    supertype,
    isExtended: scope.random.chance(0.7),
    superParameters: parent.create.parameters.map((each) => substitute(each, bindings)),
    fields: parent.fields.map((field) => ({ ...field, type: substitute(field.type, bindings) })),
    methods: parent.methods.map((method) => ({
      ...method,
      header: inheritedHeader(method.header, bindings),
    })),
  };
}

function inheritedHeader(header: Header, outer: Bindings): Header {
  const bindings = new Map(outer);
  const variables = header.variables.map((each) => {
    const copy = { ...each };
    bindings.set(each, copy);
    copy.bound = each.bound && substitute(each.bound, bindings);
    return copy;
  });
  const parameters = header.parameters.map((each) => substitute(each, bindings));
  return { ...header, variables, parameters, result: substitute(header.result, bindings) };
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

function accessors(receiver: types.Named, variables: readonly types.Variable[], field: Local): Operation[] {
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
