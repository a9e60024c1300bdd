// The code that puts the declarations to use.
import { anyBindings, apply, applyDynamically } from './calls.ts';
import { anyType } from './choose-types.ts';
import { genericClosure, tearOffFacts } from './closures.ts';
import { observe, polymorphicCall, testLadder, widenedAlias } from './observations.ts';
import type { Operation, Scope } from './scope.ts';
import { block, guarded } from './statements.ts';
import * as types from './types.ts';
import { freshLocals, simpleValue, spellLocals } from './values.ts';

/** A function of random statements, and the calls that run it. */
export function declareScenario(outer: Scope): { readonly text: string; readonly calls: string } {
  const { random, program } = outer;
  const parameters = freshLocals(outer, [types.int(), types.bool()]);
  let scope = { ...outer, locals: [...outer.locals, ...parameters] };
  const lines: string[] = [];
  for (const fresh of freshLocals(
    outer,
    random.several(1, 3, () => anyType(outer)),
  )) {
    lines.push(`${spellLocals([fresh])} = ${simpleValue(scope, fresh.type)};`);
    scope = { ...scope, locals: [...scope.locals, { ...fresh, isMutable: true }] };
  }
  const showAll = ({ locals }: Scope): string =>
    locals.flatMap(({ name, isMutable }) => (isMutable ? `show(${name});` : [])).join('\n');
  lines.push(block(scope, random.between(2, 4), showAll));
  const name = program.freshName('scenario');
  return {
    text: `void ${name}(${spellLocals(parameters)}) {\n${lines.join('\n')}\n}`,
    calls: `for (int n = 0; n < 3; n++) {\nfuel = 100;\n${guarded(`${name}(n, n == 1);`)}\n}`,
  };
}

/** Uses every function and method, with several choices of types, so that next to no code is dead. */
export function exercise(outer: Scope): string {
  const scope = { ...outer, depth: 0 };
  const { random } = scope;
  const uses = scope.operations
    .filter(({ header }) => header !== undefined || random.chance(0.25))
    .flatMap((operation) => {
      const shared = random.chance(0.8) && polymorphicCall(scope, operation);
      const more = shared ? random.between(0, 1) : random.between(1, operation.variables.length > 0 ? 3 : 1);
      return [shared, ...random.several(more, more, () => use(scope, operation))];
    });
  const tests = random.several(0, 2, () =>
    random.pick([testLadder, testLadder, widenedAlias, widenedAlias, genericClosure])(scope),
  );
  // Under a handler of its own function, much that can throw is left alone.
  const protect = (text: string): string =>
    random.chance(0.6) ? `attempt(() {\n${text}\n});` : guarded(text);
  return [
    'fuel = 300;',
    ...[
      ...uses,
      ...tests,
      ...scope.program.abstractMembers.map((each) => polymorphicCall(scope, each)),
    ].flatMap((text) => (text ? protect(text) : [])),
  ].join('\n');
}

function use(scope: Scope, operation: Operation): string | undefined {
  const bindings = anyBindings(scope, operation);
  if (!bindings) return undefined;
  const facts = scope.program.uses('tear-offs', 0.12) && tearOffFacts(scope, operation);
  if (facts) return facts;
  // Only a dynamic call can break the bound of a function's type parameter.
  const hasBounds = operation.header?.variables.some(({ bound }) => bound !== undefined);
  const dynamic =
    scope.program.uses('dynamic', hasBounds ? 0.5 : 0.2) && applyDynamically(scope, operation, bindings);
  if (dynamic) return `show(${dynamic});`;
  const type = types.substitute(operation.result, bindings);
  return observe(scope, { text: apply(scope, operation, bindings), type });
}
