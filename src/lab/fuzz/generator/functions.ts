import { anyType, freshVariables } from './choose-types.ts';
import { value } from './expressions.ts';
import type { Declaration, Header, Operation, Scope } from './scope.ts';
import { block } from './statements.ts';
import * as types from './types.ts';
import { spell, substitute } from './types.ts';
import { freshLocals, spellLocals } from './values.ts';

export function freshHeader(scope: Scope, name: string): Header {
  const { random } = scope;
  const variables = random.chance(0.5) ? freshVariables(scope, 'function') : [];
  const inside = { ...scope, locals: [], variables: [...scope.variables, ...variables] };
  const parameters = [
    ...variables.filter((each) => !each.isPhantom),
    ...random.several(0, 2, () => anyType(inside)),
  ];
  const extra = random.chance(0.2) ? random.pick(['optional', 'named'] as const) : undefined;
  return { name, variables, parameters, result: anyType(inside), extra };
}

/** A call that leaves the extra parameter out, or else passes it. */
function operationOf(header: Header, receiver?: types.Named, passesExtra = false): Operation {
  const { name, variables, result, extra } = header;
  const parameters = passesExtra ? [...header.parameters, types.int()] : header.parameters;
  const holes = parameters.map((_, index) =>
    index === header.parameters.length && extra === 'named' ? `extra: #${index}` : `#${index}`,
  );
  const typeHoles = variables.length > 0 ? `<${variables.map((each) => `%${each.name}`).join(', ')}>` : '';
  const callee = `${receiver ? '@.' : ''}${name}${typeHoles}`;
  return {
    variables: [...(receiver?.arguments.filter((each) => each.kind === 'variable') ?? []), ...variables],
    receiver,
    parameters,
    result,
    template: `${callee}(${holes.join(', ')})`,
    header,
    tearOff: passesExtra ? undefined : callee,
  };
}

/** The ways to call a function or a method. */
export function operationsOf(header: Header, receiver?: types.Named): Operation[] {
  return [operationOf(header, receiver), ...(header.extra ? [operationOf(header, receiver, true)] : [])];
}

/** The header as a class has it that gives these arguments to the class that declares it. */
export function inheritedHeader(header: Header, outer: types.Bindings): Header {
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

/** Overrules the inliner, so that code meets its callers' or stays apart from it whatever its size. */
function inliningPragma({ program }: Scope): string {
  if (program.uses('always inline', 0.4)) return "@pragma('reifold:always-inline') ";
  return program.uses('never inline', 0.25) ? "@pragma('reifold:never-inline') " : '';
}

export function declareFunction(scope: Scope): Declaration {
  const header = freshHeader(scope, scope.program.freshName('fn'));
  return { text: functionText(scope, header), operations: operationsOf(header) };
}

/** A function that calls anything may reach itself: through an override, a function value or a lazy iterable. */
function fuelFor(body: string, { variables }: Header): string {
  // Each round of polymorphic recursion may double a record, and with it the time to test its type.
  if (variables.length > 0 && /(?<!super)\.m\d+</.test(body)) return 'fuel -= 30;\ntick();\n';
  return /[\w)>]\(/.test(body.replace(/\b(show|print|C\d+)\(/g, '')) ? 'tick();\n' : '';
}

export function functionText(
  scope: Scope,
  header: Header,
  { isCovariant = false, callsSuper = false, isLocal = false } = {},
): string {
  const { random } = scope;
  const { name, variables, result, extra } = header;
  const parameters = freshLocals(scope, header.parameters);
  const declared = parameters.map((each) => `${isCovariant ? 'covariant ' : ''}${spellLocals([each])}`);
  const optional = `int extra = ${random.between(0, 9)}`;
  if (extra) declared.push(extra === 'named' ? `{${optional}}` : `[${optional}]`);
  const inside: Scope = {
    ...scope,
    locals: [...scope.locals, ...parameters, ...(extra ? [{ name: 'extra', type: types.int() }] : [])],
    variables: [...scope.variables, ...variables],
    returns: result,
    loops: [],
  };
  const inherited = `super.${name}${types.spellArguments(variables)}(${parameters.map((each) => each.name).join(', ')})`;
  const finish = (last: Scope): string => `return ${callsSuper ? inherited : value(last, result)};`;
  const body = block(inside, random.pick([0, 1, 1, 2, 2]), finish);
  const fuel = fuelFor(body, header);
  // A caller that skips a check shows only where the parameter is held to its type.
  const tests = parameters
    .filter(() => isCovariant || scope.program.uses('parameter tests', 0.1))
    .map((each) => `print(id<${spell(each.type)}>(${each.name}) is ${spell(each.type)});\n`);
  return `${isLocal ? '' : inliningPragma(scope)}${spell(result)} ${name}${types.spellParameters(variables)}(${declared.join(', ')}) {\n${fuel}${tests.join('')}${body}\n}`;
}
