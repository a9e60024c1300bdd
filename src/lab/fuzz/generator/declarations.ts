// Mixins, abstract classes, enums, extensions and extension types.
import { anyType, freshVariable, openType } from './choose-types.ts';
import { expression } from './expressions.ts';
import { operationsOf } from './functions.ts';
import { accessors, freshMethod, type Interface, within, witnessMethod } from './members.ts';
import type { Declaration, Operation, Scope } from './scope.ts';
import * as types from './types.ts';
import { spell } from './types.ts';
import { spellLocals } from './values.ts';

/** A mixin, or an abstract class. Its members become operations of each class that is built on it. */
export function declareBase(
  outer: Scope,
  keyword: 'mixin' | 'abstract class' | 'sealed class',
): Declaration & Interface {
  const variable = freshVariable(outer, 'class', true);
  const scope = { ...outer, variables: [variable] };
  const type = types.named(outer.program.freshName(keyword === 'mixin' ? 'M' : 'B'), [variable]);
  const field = {
    name: outer.program.freshName('f'),
    type: types.nullable(openType(scope)),
    isMutable: true,
  };
  const method = outer.program.uses('witnesses', 0.5)
    ? witnessMethod(scope, [])
    : freshMethod(within(scope, types.object(), [field]));
  outer.program.abstractMembers.push(
    ...accessors(type, [variable], field),
    ...operationsOf(method.header, type),
  );
  const text = `${keyword} ${spell(type)} {\n${spellLocals([field])};\n${method.text}\n}`;
  return { type, variables: [variable], fields: [field], methods: [method], text, operations: [] };
}

export function declareEnum(scope: Scope): Declaration {
  const { program, random } = scope;
  const type = types.named(program.freshName('E'));
  const field = { name: program.freshName('f'), type: types.nullable(types.num()) };
  const values = random.several(2, 3, () => program.freshName('e'));
  const operation = (template: string, result: types.Type, ...parameters: types.Type[]): Operation => ({
    variables: [],
    receiver: template.includes('@') ? type : undefined,
    template,
    result,
    parameters,
  });
  for (const name of values)
    program.classes.push({ type, variables: [], create: operation(`${type.name}.${name}`, type) });
  const method = freshMethod(within(scope, type, [field, { name: 'index', type: types.int() }]));
  const constants = values.map((name) => `${name}(${random.pick(['null', '0', '1', '2.5'])})`).join(', ');
  const result = anyType(scope, 1);
  const cases = values.map((name, index) => `${type.name}.${name} => #${index}`).join(', ');
  return {
    text: `enum ${type.name} {\n${constants};\nfinal ${spellLocals([field])};\nconst ${type.name}(this.${field.name});\n${method.text}\n}`,
    operations: [
      ...accessors(type, [], field),
      ...operationsOf(method.header, type),
      operation('@.index', types.int()),
      operation('@.toString()', types.string()),
      operation(`${type.name}.values[#0]`, type, types.int()),
      {
        ...operation(`id<${spell(result)}>(switch (@) { ${cases} })`, result, ...values.map(() => result)),
        isStatic: true,
      },
    ],
  };
}

export function declareExtension(outer: Scope): Declaration {
  const { program, random } = outer;
  const variable = freshVariable(outer, 'class');
  const scope = { ...outer, variables: [variable] };
  const name = program.freshName('X');
  const receiver = openType(scope);
  const { header, text } = freshMethod(within(scope, receiver, []));
  // Without the extension's name, its type argument is inferred from the receiver.
  const isInferred = spell(receiver) === `List<${variable.name}>` && random.chance(0.7);
  const target = isInferred ? '@' : `${name}<%${variable.name}>(@)`;
  return {
    text: `extension ${name}<${variable.name}> on ${spell(receiver)} {\n${text}\n}`,
    operations: operationsOf(header).map((operation) => ({
      ...operation,
      variables: [variable, ...operation.variables],
      receiver,
      template: `${target}.${operation.template}`,
      tearOff: operation.tearOff && `${target}.${operation.tearOff}`,
      isStatic: true,
    })),
  };
}

/** It becomes a type like any class, so its values reach fields, tests, casts and type arguments. */
export function declareExtensionType(outer: Scope): Declaration {
  const { program, random } = outer;
  const variables = random.chance(0.75) ? [freshVariable(outer, 'class')] : [];
  const scope = { ...outer, variables };
  const chosen = openType(scope);
  // A variable may not be contravariant in the representation.
  const held = variables.length > 0 && spell(chosen).includes('Function') ? types.int() : chosen;
  const field = { name: program.freshName('f'), type: held };
  const implemented = random.chance(0.65) ? implementable(scope, held) : undefined;
  const name = program.freshName('X');
  const type = { ...types.named(name, variables, implemented ? [implemented] : []), isOpaque: !implemented };

  const parameters = [...variables, held].map((each) => ({ name: program.freshName('p'), type: each }));
  const creation = (suffix: string, operands: readonly types.Type[]): Operation => ({
    variables,
    parameters: operands,
    result: type,
    template: `${name}${variables.map((each) => `<%${each.name}>`).join('')}${suffix}(${operands.map((_, index) => `#${index}`).join(', ')})`,
  });
  const inside = { ...scope, locals: parameters, depth: 1 };
  const maker = `${name}.make(${spellLocals(parameters)}) : ${field.name} = log<${spell(held)}>(tick(), ${expression(inside, held)});`;
  const create = creation('', [held]);
  program.classes.push({ type, variables, create, isExtensionType: true });

  const methods = [
    freshMethod(within(scope, type, [field])),
    ...(program.uses('witnesses', 0.5) ? [witnessMethod(scope, [])] : []),
  ];
  const members = [
    ...accessors(type, variables, field),
    ...methods.flatMap(({ header }) => operationsOf(header, type)),
  ];
  const clause = implemented ? ` implements ${spell(implemented)}` : '';
  return {
    text: `extension type ${spell(type)}(${spellLocals([field])})${clause} {\n${[maker, ...methods.map(({ text }) => text)].join('\n')}\n}`,
    operations: [
      creation(
        '.make',
        parameters.map((each) => each.type),
      ),
      ...members.map((each) => ({ ...each, isStatic: true })),
    ],
  };
}

/** A type that an extension type over `held` may implement. */
function implementable({ random }: Scope, held: types.Type): types.Named | undefined {
  if (!types.isSubtype(held, types.object())) return undefined;
  if (held.kind !== 'named' || types.isNamed(held, 'Pair', 'FutureOr')) return types.object();
  return random.pick([held, ...types.ancestorsOf(held), types.object()]);
}
