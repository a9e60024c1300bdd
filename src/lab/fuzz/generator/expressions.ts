import { call, dynamicCall, tearOff } from './calls.ts';
import { anyType } from './choose-types.ts';
import { narrower, nearby, wider } from './related-types.ts';
import { deeper, type Production, produce, type Scope, shallow } from './scope.ts';
import * as types from './types.ts';
import { isNamed, isSubtype, spell, type Type } from './types.ts';
import { freshLocals, instance, simpleValue, spellLocals } from './values.ts';

/** An expression whose static type is a subtype of `type`, and which can stand as an operand. */
export function expression(scope: Scope, type: Type): string {
  if (scope.depth <= 0 || scope.random.chance(0.15)) return simpleValue(scope, type);
  const inner = deeper(scope);
  const productions: Production<[Type]>[] = [
    [4, construction],
    [3, lambda],
    [2, tearOff],
    [3, generator],
    [0.5, switchExpression],
    [2, conditional],
    [2, assignment],
    [1, logged],
    [1, opaque],
    [1, cast],
    [1, downcast],
    [1, dynamicCall],
    [1, ifNull],
    [0.5, nullCheck],
    [0.3, throwing],
    [4, typeTest],
    [3, logical],
    [2, equality],
  ];
  const called = scope.random.chance(0.55) ? call(inner, type) : undefined;
  return called ?? produce(inner, productions, type) ?? simpleValue(scope, type);
}

/** An expression of exactly this static type: a subtype could take less, or be promoted by a test. */
export function exactly(scope: Scope, type: Type): string {
  const local = scope.random.pickIfAny(scope.locals.filter((each) => spell(each.type) === spell(type)));
  if (local && scope.random.chance(0.7)) return local.name;
  const value = expression(scope, type);
  if (isNamed(type, 'int', 'bool', 'String')) return `(${value})`;
  return `${scope.program.uses('opaque receivers', 0.4) ? 'far' : 'id'}<${spell(type)}>(${value})`;
}

/** An expression for a statement. */
export function value(scope: Scope, type: Type): string {
  return expression(shallow(scope), type);
}

export function condition(scope: Scope): string {
  return value(scope, types.bool());
}

export function untyped(scope: Scope, type: Type, as = 'Object?'): string {
  return `id<${as}>(${expression(scope, type)})`;
}

/** Only a function value can close a cycle of calls, so each one that calls anything burns fuel. */
function lambda(scope: Scope, type: Type): string | undefined {
  if (type.kind !== 'signature') return undefined;
  const parameters = freshLocals(scope, type.parameters);
  const inside = { ...scope, locals: [...scope.locals, ...parameters] };
  return `((${spellLocals(parameters)}) { tick(); return ${expression(inside, type.result)}; })`;
}

function generator(scope: Scope, type: Type): string | undefined {
  const [element] = type.kind === 'named' && type.name === 'Iterable' ? type.arguments : [];
  if (!element) return undefined;
  const yields = `yield ${expression(scope, element)}; yield* ${expression(scope, type)};`;
  const body = scope.random.chance(0.5) ? yields : `try { ${yields} } finally { print(0); }`;
  return `id<${spell(type)} Function()>(() sync* { tick(); ${body} })()`;
}

function switchExpression(scope: Scope, type: Type): string {
  const subject = anyType(scope);
  const bound = {
    name: scope.program.freshName('v'),
    type: scope.random.chance(0.5) ? subject : narrower(scope, subject),
  };
  const inside = { ...scope, locals: [...scope.locals, bound] };
  const declared = `final ${spellLocals([bound])}`;
  const [pattern, value] = scope.random.pick([
    [declared, expression(scope, subject)],
    [`[${declared}, ...]`, expression(scope, types.list(subject))],
    [`(_, ${declared})`, expression(scope, types.pair(subject, subject))],
  ]);
  const cases = `${pattern} => ${expression(inside, type)}, _ => ${expression(scope, type)}`;
  return `id<${spell(type)}>(switch (id<Object?>(${value})) { ${cases} })`;
}

function construction(scope: Scope, type: Type): string | undefined {
  return type.kind === 'named' ? instance(scope, type, expression) : undefined;
}

function conditional(scope: Scope, type: Type): string {
  const text = `(${expression(scope, types.bool())} ? ${expression(scope, type)} : ${expression(scope, type)})`;
  return isNamed(type, 'int', 'bool') ? text : `id<${spell(type)}>${text}`;
}

export function assignment(scope: Scope, type: Type): string | undefined {
  const { random } = scope;
  const target = random.pickIfAny(
    scope.locals.filter((each) => each.isMutable && isSubtype(each.type, type)),
  );
  if (!target) return undefined;
  if (!isNamed(target.type, 'int')) return `(${target.name} = ${expression(scope, target.type)})`;
  if (random.chance(0.3)) return random.pick([`(${target.name}++)`, `(--${target.name})`]);
  return `(${target.name} ${random.pick(['=', '+=', '-=', '^='])} ${expression(scope, target.type)})`;
}

function logged(scope: Scope, type: Type): string {
  return `log<${spell(type)}>(${scope.random.between(10, 99)}, ${expression(scope, type)})`;
}

function opaque(scope: Scope, type: Type): string {
  return `far<${spell(type)}>(${expression(scope, type)})`;
}

function suspect(scope: Scope, type: Type): Type {
  return scope.random.chance(0.7) ? type : wider(scope, type);
}

function cast(scope: Scope, type: Type): string {
  return `(${untyped(scope, suspect(scope, type))} as ${spell(type)})`;
}

function downcast(scope: Scope, type: Type): string {
  return `id<${spell(type)}>(${untyped(scope, suspect(scope, type), 'dynamic')})`;
}

function ifNull(scope: Scope, type: Type): string {
  return `id<${spell(type)}>(${exactly(scope, types.nullable(type))} ?? ${expression(scope, type)})`;
}

function nullCheck(scope: Scope, type: Type): string | undefined {
  if (isNamed(type, 'Null')) return undefined;
  return `(id<${spell(types.nullable(type))}>(${expression(scope, types.nullable(type))})!)`;
}

function throwing(scope: Scope, type: Type): string {
  const [condition, thrown] = [types.bool(), types.object()].map((each) => expression(scope, each));
  return `id<${spell(type)}>(${condition} ? throw ${thrown} : ${expression(scope, type)})`;
}

export function typeTest(scope: Scope, type: Type): string | undefined {
  if (!isNamed(type, 'bool')) return undefined;
  const subject = anyType(scope);
  return `(${untyped(scope, subject)} is ${spell(nearby(scope, subject))})`;
}

function logical(scope: Scope, type: Type): string | undefined {
  if (!isNamed(type, 'bool')) return undefined;
  const { random } = scope;
  return `(${random.pick(['', '!'])}${expression(scope, type)} ${random.pick(['&&', '||'])} ${expression(scope, type)})`;
}

function equality(scope: Scope, type: Type): string | undefined {
  if (!isNamed(type, 'bool')) return undefined;
  const compared = anyType(scope);
  return `(id<${spell(compared)}>(${expression(scope, compared)}) == ${expression(scope, types.nullable(compared))})`;
}
