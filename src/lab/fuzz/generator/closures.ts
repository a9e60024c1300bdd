import { anyBindings } from './calls.ts';
import { anyType, freshVariable } from './choose-types.ts';
import { exactly, value } from './expressions.ts';
import { inheritedHeader } from './functions.ts';
import { testLadder } from './observations.ts';
import { nearby } from './related-types.ts';
import { deeper, type Header, type Operation, type Scope } from './scope.ts';
import { block, body } from './statements.ts';
import * as types from './types.ts';
import { spell } from './types.ts';
import { fill, simpleValue, spellLocals } from './values.ts';

/** Its type argument comes from polymorphic recursion, where an analysis has to lose track. */
export function genericClosure(scope: Scope): string {
  const { random, program } = scope;
  const variable = freshVariable(scope, 'function');
  const parameter = { name: program.freshName('p'), type: variable };
  const inside = { ...scope, variables: [...scope.variables, variable], returns: undefined, loops: [] };
  const type = anyType(scope, 1);
  const closure = `<${variable.name}>(${spellLocals([parameter])}) {\n${testLadder(inside, parameter)}\n${block(deeper(inside, parameter, parameter), 1)}\n}`;
  return `nest<${spell(type)}>(${random.pick([0, 1, 6, 6])}, ${value(scope, type)}, ${closure});`;
}

/** The closures run after the loop, and each has its own counter. */
export function capturingLoop(scope: Scope): string {
  const [closures, counter] = [scope.program.freshName('v'), scope.program.freshName('i')];
  const inside = { ...scope, returns: undefined, loops: [] };
  const closure = `() ${body(inside, { name: counter, type: types.int(), isMutable: true })}`;
  return `final ${closures} = <void Function()>[];
for (int ${counter} = 0; ${counter} < 2; ${counter}++) ${closures}.add(${closure});
for (final run in ${closures}) run();`;
}

/** The closure outlives the code that makes it, with the variables and the types that it captures. */
export function escapingClosure(scope: Scope): string {
  const closure = `() ${body({ ...scope, returns: undefined, loops: [] })}`;
  return `far<void Function()>(${closure})();`;
}

/** Compares a function's tear-offs and instantiations, and tests their types. */
export function tearOffFacts(scope: Scope, operation: Operation): string | undefined {
  const { random, program } = scope;
  const { header, receiver, tearOff } = operation;
  const [bindings, others] = [anyBindings(scope, operation), anyBindings(scope, operation)];
  if (!header || !tearOff || !bindings || !others || operation.isStatic) return undefined;
  const owner = receiver && { name: program.freshName('v'), type: types.substitute(receiver, bindings) };
  const lines = owner ? [`${spellLocals([owner])} = ${exactly(deeper(scope), owner.type)};`] : [];
  const twin = owner && program.freshName('v');
  if (owner) lines.push(`final ${spell(owner.type)} ${twin} = ${simpleValue(scope, owner.type)};`);
  const generic = `${owner ? `${owner.name}.` : ''}${header.name}`;
  const instantiated = (chosen: types.Bindings): string => fill(tearOff, chosen, owner?.name ?? '', []);
  const hidden = (text: string): string => `${random.pick(['id', 'far'])}<Object>(${text})`;
  const second = owner ? instantiated(bindings) : instantiated(random.pick([bindings, others]));
  const declared = inheritedHeader(header, bindings);
  const applied = {
    ...header,
    variables: [],
    parameters: header.parameters.map((each) => types.substitute(each, bindings)),
    result: types.substitute(header.result, bindings),
  };
  const facts = [
    () => `${hidden(instantiated(bindings))} == ${hidden(second)}`,
    () => `${hidden(generic)} == ${hidden(random.pick([generic, second]))}`,
    () => `${hidden(generic)} is ${nearbySignature(scope, declared)}`,
    () => `${hidden(second)} is ${nearbySignature(scope, applied)}`,
  ];
  // The same method of another object is another function, even if it never looks at `this`.
  if (twin) lines.push(`print(${hidden(generic)} == ${hidden(`${twin}.${header.name}`)});`);
  return [...lines, ...random.several(2, 3, () => `print(${random.pick(facts)()});`)].join('\n');
}

function nearbySignature(scope: Scope, { variables, parameters, result, extra }: Header): string {
  const { random } = scope;
  const vary = (type: types.Type): string => spell(random.chance(0.7) ? type : nearby(scope, type));
  const spelled = parameters.map(vary);
  if (extra && random.chance(0.7))
    spelled.push(random.pick(['int', '[int]', '{int extra}', '{required int extra}', '{num extra}']));
  const bounded = variables.map((each) =>
    !each.bound && random.chance(0.2) ? { ...each, bound: types.object() } : each,
  );
  return `${vary(result)} Function${types.spellParameters(bounded)}(${spelled.join(', ')})`;
}
