// Mixins, abstract classes, enums and extensions.
import { anyType, freshVariable, openType } from './choose-types.ts';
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
