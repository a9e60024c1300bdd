// Statements that print what they see of values and of types.
import { callOn } from './calls.ts';
import { anyType, bindRest, openType } from './choose-types.ts';
import { exactly, typeTest, value } from './expressions.ts';
import { narrower, nearby, wider } from './related-types.ts';
import { type Local, type Operation, type Scope, shallow, type Typed } from './scope.ts';
import * as types from './types.ts';
import { isNamed, spell, type Type } from './types.ts';
import { simpleValue } from './values.ts';

/** Prints a value, or what its members give, or the answer to a test of it. */
export function observe(scope: Scope, { text, type }: Typed, depth = 2): string {
  const { random, program } = scope;
  if (isNamed(type, 'int', 'num', 'double', 'bool', 'String')) return `print(${text});`;
  if (program.uses('test of a result', 0.3))
    return `print(id<Object?>(${text}) is ${spell(nearby(scope, type))});`;
  // The library's private classes are free to differ.
  const isOwn =
    isNamed(type, 'Tag') ||
    program.classes.some((cls) => isNamed(type, cls.type.name) && !cls.isExtensionType);
  if (isOwn && program.uses('runtimeType', 0.3)) return `print(${text}.runtimeType);`;
  if (isNamed(type, 'Future')) return `watch(${text});`;
  if (isNamed(type, 'FutureOr')) return `watch(Future<Object?>.value(${text}));`;
  if (isNamed(type, 'Stream')) return `follow(${text});`;
  if (depth > 0 && type.kind === 'signature') {
    const args = type.parameters.map((each) => simpleValue(scope, each)).join(', ');
    return observe(scope, { text: `${text}(${args})`, type: type.result }, depth - 1);
  }
  const used = depth > 0 && random.chance(0.4) ? callOn({ ...scope, depth: 0 }, { text, type }) : undefined;
  return used ? observe(scope, used, depth - 1) : `show(${text});`;
}

export function showValue(scope: Scope): string {
  const type = anyType(scope);
  return observe(scope, { text: exactly(shallow(scope), type), type });
}

export function showTest(scope: Scope): string {
  return `print(${typeTest(shallow(scope), types.bool())});`;
}

export function showType(scope: Scope): string {
  const { random, variables } = scope;
  const type =
    variables.length > 1 && random.chance(0.3)
      ? types.map(random.pick(variables), openType(scope))
      : openType(scope);
  const other = (): string => spell(nearby(scope, type));
  return random.pick([
    () => `print(typeOf<${spell(type)}>());`,
    () => `print(typeOf<${spell(type)}>());`,
    () => `print(typeOf<${spell(type)}>() == typeOf<${other()}>());`,
    () => `print(<${spell(type)}>[] is List<${other()}>);`,
    () => `print(id<Object?>(${simpleValue(scope, anyType(scope, 1))}) is ${spell(type)});`,
  ])();
}

/** Calls a member of a variable, or of `this`, whose code may then meet the caller's. */
export function memberCall(scope: Scope): string | undefined {
  const { random, locals } = scope;
  const self = locals.find(({ name }) => name === 'this');
  const local = self && random.chance(0.6) ? self : random.pickIfAny(locals);
  const used = local && callOn({ ...scope, depth: 0 }, { text: local.name, type: local.type });
  return used && observe(scope, used);
}

/** Uses a value at a wider type than its own, where stores need their checks, and then at its own. */
export function widenedAlias(scope: Scope): string | undefined {
  const { random, program } = scope;
  const type = random
    .several(4, 4, () => anyType(scope))
    .find((each) => each.kind === 'named' && each.arguments.length > 0);
  if (!type) return undefined;
  const name = program.freshName('v');
  const plain = { ...scope, depth: 0 };
  const store = callOn(plain, { text: name, type: wider(scope, wider(scope, type)) });
  if (!store) return undefined;
  const declaration = `final ${spell(type)} ${name} = ${value(scope, type)};`;
  return [declaration, `${store.text};`, observe(scope, { text: name, type })].join('\n');
}

/** One place uses a member of objects of several classes and type arguments, through a supertype of them all. */
export function polymorphicCall(scope: Scope, operation: Operation): string | undefined {
  const { program } = scope;
  const shared = operation.receiver;
  if (shared?.kind !== 'named' || operation.isStatic) return undefined;
  const variables = program.classes.find(({ type }) => type.name === shared.name)?.variables ?? [];
  const widest = shared.arguments.map((_, index) => variables[index]?.bound ?? types.top());
  if (widest.some(types.hasVariables)) return undefined;
  const type = types.named(shared.name, widest);
  const classes = program.classes.flatMap((cls) => (cls.variables.length > 0 ? [cls, cls] : cls));
  const values = classes.flatMap((cls) => {
    const bindings: types.Bindings = new Map();
    const isMember = types.seenAs(cls.type, shared.name) && bindRest(scope, cls.variables, bindings);
    return isMember ? simpleValue(scope, types.substitute(cls.type, bindings)) : [];
  });
  const name = program.freshName('v');
  const used = values.length > 1 && callOn(scope, { text: name, type }, [operation]);
  if (!used) return undefined;
  return `for (final ${name} in <${spell(type)}>[${values.join(', ')}]) {\n${observe(scope, used)}\n}`;
}

/** Tests and casts of one variable, each under the outcomes of the others, for several values. */
export function testLadder(scope: Scope, subject?: Local): string {
  const { random, program } = scope;
  const local = subject ?? (random.chance(0.4) ? random.pickIfAny(scope.locals) : undefined);
  const type = local?.type ?? wider(scope, anyType(scope));
  const actual = random.several(2, 4, () => narrower(scope, type));
  const name = program.freshName('v');
  const tested = (): string => {
    const near: Type = random.pick([type, ...actual]);
    if (near.kind === 'variable' && random.chance(0.5)) return spell(types.list(anyType(scope, 1)));
    return spell(random.chance(0.4) ? near : nearby(scope, near));
  };
  const test = (): string =>
    random.pick([
      () => `${name} is ${tested()}`,
      () => `${name} is ${tested()}`,
      () => `${name} is! ${tested()}`,
      () => `${name} ${random.pick(['==', '!='])} null`,
      () => `identical(${name}, ${random.chance(0.5) ? name : simpleValue(scope, type)})`,
    ])();
  const answer = (depth: number): string => {
    if (depth > 0 && random.chance(0.8)) return `((${test()}) ? ${answer(depth - 1)} : ${answer(depth - 1)})`;
    return random.chance(0.15) ? `((${name} as ${tested()}) is ${tested()})` : `${random.between(0, 99)}`;
  };
  const lines = random.several(1, 2, () => `print(${answer(random.between(2, 3))});`).join('\n');
  if (local) return `final ${spell(type)} ${name} = ${local.name};\n${lines}`;
  const values = actual.map((each) => simpleValue(scope, each)).join(', ');
  return `for (final ${name} in <${spell(type)}>[${values}]) {\n${lines}\n}`;
}
