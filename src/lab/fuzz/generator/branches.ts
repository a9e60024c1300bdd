import { anyType } from './choose-types.ts';
import { condition, untyped, value } from './expressions.ts';
import { deeper, type Scope, shallow } from './scope.ts';
import { block, body } from './statements.ts';
import * as types from './types.ts';
import { spell } from './types.ts';

export function jump(scope: Scope): string | undefined {
  const { random, returns, loops } = scope;
  const jumps = loops.flatMap((label) => [`break ${label}`, `continue ${label}`]);
  if (returns) jumps.push(`return ${value(scope, returns)}`);
  return jumps.length > 0 ? `if (${condition(scope)}) ${random.pick(jumps)};` : undefined;
}

export function ifElse(scope: Scope): string {
  return `if (${condition(scope)}) ${body(scope)}${scope.random.chance(0.5) ? ` else ${body(scope)}` : ''}`;
}

export function promotion(scope: Scope): string {
  const [name, type] = [scope.program.freshName('v'), anyType(scope)];
  const subject = untyped(shallow(scope), scope.random.chance(0.6) ? type : anyType(scope));
  return `final Object? ${name} = ${subject};\nif (${name} is ${spell(type)}) ${body(scope, { name, type })}`;
}

export function switchCases(scope: Scope): string {
  const cases = ['case 0:', 'case 1: case 3:', 'default:'].map((label) => `${label} ${body(deeper(scope))}`);
  return `switch (${value(scope, types.int())}) {\n${cases.join('\n')}\n}`;
}

export function tryStatement(scope: Scope): string {
  const { random } = scope;
  const caught = { name: scope.program.freshName('e'), type: anyType(scope, 1) };
  const canCatch = types.isSubtype(caught.type, types.object());
  const thrown = `if (${condition(scope)}) throw ${value(scope, canCatch ? caught.type : types.object())};`;
  const clauses = [
    canCatch && random.chance(0.3)
      ? ` on ${spell(caught.type)} catch (${caught.name}) ${body(scope, caught)}`
      : '',
    random.chance(0.6) ? ` catch (e) {\nshow(e);${random.chance(0.2) ? '\nrethrow;' : ''}\n}` : '',
  ].join('');
  const cleanUp = clauses === '' || random.chance(0.4) ? ` finally ${body(scope)}` : '';
  const statements = block(deeper(scope), random.between(1, 3), () => (random.chance(0.4) ? thrown : ''));
  return `try {\n${statements}\n}${clauses}${cleanUp}`;
}
