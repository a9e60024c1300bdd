import { bindRest, solve } from './choose-types.ts';
import { exactly, expression, untyped } from './expressions.ts';
import { wider } from './related-types.ts';
import type { Operation, Scope, Typed } from './scope.ts';
import * as types from './types.ts';
import { type Bindings, spell, substitute, type Type } from './types.ts';
import { fill } from './values.ts';

/** Type arguments for an operation: most often those that let a variable at hand be its receiver. */
export function anyBindings(scope: Scope, { receiver, variables }: Operation): Bindings | undefined {
  const bindings: Bindings = new Map();
  if (receiver?.kind === 'named' && scope.random.chance(0.7)) {
    const seen = scope.random.pickIfAny(
      scope.locals.flatMap((each) => types.seenAs(each.type, receiver.name) ?? []),
    );
    if (seen) types.match(receiver, seen, variables, bindings);
  }
  return bindRest(scope, variables, bindings) ? bindings : undefined;
}

export function anyCall(scope: Scope, operation = anyOperation(scope)): Typed | undefined {
  const bindings = anyBindings(scope, operation);
  return (
    bindings && { text: apply(scope, operation, bindings), type: substitute(operation.result, bindings) }
  );
}

/** Uses a member of the value's class, or of a supertype. */
export function callOn(
  scope: Scope,
  { text, type }: Typed,
  operations = [...scope.operations, ...scope.library, ...scope.program.abstractMembers],
): Typed | undefined {
  const members = operations.flatMap((operation) => {
    const { receiver } = operation;
    const seen = receiver?.kind === 'named' && types.seenAs(type, receiver.name);
    return seen ? [{ operation, receiver, seen }] : [];
  });
  if (members.length === 0) return undefined;
  const { operation, receiver, seen } = scope.random.weighted(members, (each) =>
    each.operation.header ? 5 : each.operation.parameters.length > 0 ? 3 : 1,
  );
  const bindings: Bindings = new Map();
  types.match(receiver, seen, operation.variables, bindings);
  if (!bindRest(scope, operation.variables, bindings)) return undefined;
  const wanted = substitute(receiver, bindings);
  if (!types.isSubtype(seen, wanted)) return undefined;
  const args = operation.parameters.map((each) => expression(scope, substitute(each, bindings)));
  return {
    text: fill(operation.template, bindings, `id<${spell(wanted)}>(${text})`, args),
    type: substitute(operation.result, bindings),
  };
}

function anyOperation({ random, operations, library }: Scope): Operation {
  return random.pick(operations.length > 0 && random.chance(0.55) ? operations : library);
}

function find(scope: Scope, type: Type): [Operation, Bindings] | undefined {
  for (let attempt = 0; attempt < 8; attempt++) {
    const operation = anyOperation(scope);
    // These fit any goal, and would crowd out the rest.
    if (operation.result.kind === 'variable' && scope.random.chance(0.6)) continue;
    const bindings = solve(scope, operation, operation.result, type);
    if (bindings) return [operation, bindings];
  }
  return undefined;
}

export function apply(
  scope: Scope,
  { receiver, parameters, template }: Operation,
  bindings: Bindings,
): string {
  const target = receiver ? exactly(scope, substitute(receiver, bindings)) : '';
  const args = parameters.map((each) => expression(scope, substitute(each, bindings)));
  return fill(template, bindings, target, args);
}

export function call(scope: Scope, type: Type): string | undefined {
  const found = find(scope, type);
  return found && apply(scope, ...found);
}

export function dynamicCall(scope: Scope, type: Type): string | undefined {
  const found = find(scope, type);
  const text = found && applyDynamically(scope, ...found);
  // An assignment has the type of its value, which may be the wrong one.
  return text && `id<${spell(type)}>(id<dynamic>(${text}))`;
}

/** Its arguments and type arguments may be wrong, in type or in number. */
export function applyDynamically(scope: Scope, operation: Operation, bindings: Bindings): string | undefined {
  const { random } = scope;
  const { receiver, parameters, header, isStatic } = operation;
  if (isStatic || !(receiver ?? header)) return undefined;
  const target = receiver ? untyped(scope, substitute(receiver, bindings), 'dynamic') : '';
  const args = parameters.map((parameter) => {
    const expected = substitute(parameter, bindings);
    // dart2js throws another error than Dart does for a number's wrong operand.
    const isWrong = random.chance(0.2) && !(receiver && types.isSubtype(receiver, types.num()));
    return expression(scope, isWrong ? wider(scope, expected) : expected);
  });
  let { template } = operation;
  const given = new Map(bindings);
  if (header) {
    if (!receiver || random.chance(0.5)) template = template.replace(/^(@\.)?\w+/, 'id<dynamic>($&)');
    if (random.chance(0.15)) template = template.replace(/<%.*?>/, random.pick(['', '', '<int>']));
    if (random.chance(0.1)) template = template.replace(/\(#0(, )?/, random.pick(['(', '(0, #0$1']));
    for (const each of header.variables)
      if (random.chance(each.bound ? 0.6 : 0.3))
        given.set(each, wider(scope, substitute(each.bound ?? each, bindings)));
  }
  return fill(template, given, target, args);
}

export function tearOff(scope: Scope, type: Type): string | undefined {
  if (type.kind !== 'signature') return undefined;
  for (const operation of scope.operations.toReversed()) {
    const { receiver, parameters, result, tearOff: template } = operation;
    const bindings = template && solve(scope, operation, types.signature(parameters, result), type);
    if (!template || !bindings) continue;
    return `(${fill(template, bindings, receiver ? exactly(scope, substitute(receiver, bindings)) : '', [])})`;
  }
  return undefined;
}
