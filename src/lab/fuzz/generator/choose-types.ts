import { narrower } from './related-types.ts';
import type { Operation, Scope } from './scope.ts';
import type { Bindings, Type, Variable } from './types.ts';
import * as types from './types.ts';

/** A type of which the scope can make a value. Those already in use come first, so that values meet. */
export function anyType(scope: Scope, depth = 2): Type {
  const { random, program } = scope;
  const local = random.pickIfAny(scope.locals);
  if (local && depth > 1 && random.chance(0.35)) return local.type;
  const inScope = random.pickIfAny(scope.variables);
  if (inScope && random.chance(0.35)) return inScope.isPhantom ? types.nullable(inScope) : inScope;
  if (depth <= 0 || random.chance(0.35)) {
    const { int, num, double, string, bool, object, top } = types;
    return random.pick([int, int, int, int, num, num, double, string, string, bool, object, top])();
  }
  const inner = (): Type => anyType(scope, depth - 1);
  const cls = random.pickIfAny(program.classes);
  const bindings: Bindings = new Map();
  if (cls && random.chance(0.5) && bindRest(scope, cls.variables, bindings, depth - 1))
    return types.substitute(cls.type, bindings);
  const shapes: Readonly<Record<string, () => Type>> = {
    list: () => types.list(inner()),
    listOfInts: () => types.list(types.int()),
    nullable: () => types.nullable(inner()),
    signature: () => types.signature(random.several(0, 2, inner), inner()),
    iterable: () => types.iterable(inner()),
    pair: () => types.pair(inner(), inner()),
    tag: () => types.tag(inner()),
    set: () => types.set(inner()),
    map: () => types.map(inner(), inner()),
    ...(program.isAsynchronous && {
      future: () => types.future(inner()),
      futureOr: () => types.futureOr(inner()),
      stream: () => types.stream(inner()),
    }),
  };
  return random.weighted(Object.entries(shapes), ([name]) => program.emphasisOn(name))[1]();
}

/** Chooses arguments for the variables that have none, and tells whether all are within their bounds. */
export function bindRest(
  scope: Scope,
  variables: readonly Variable[],
  bindings: Bindings,
  depth = 1,
): boolean {
  const fits = (each: Variable): boolean =>
    !each.bound || types.isSubtype(types.substitute(each, bindings), types.substitute(each.bound, bindings));
  for (const each of variables.filter((candidate) => !bindings.has(candidate))) {
    const bound = each.bound?.kind === 'variable' ? bindings.get(each.bound) : undefined;
    for (const candidate of [anyType(scope, depth), anyType(scope, 0), bound ?? types.num()]) {
      bindings.set(each, candidate);
      if (fits(each)) break;
    }
  }
  return variables.every(fits);
}

/** Type arguments under which `pattern`, a type in terms of the operation's variables, is a subtype of `goal`. */
export function solve(
  scope: Scope,
  { variables }: Operation,
  pattern: Type,
  goal: Type,
): Bindings | undefined {
  const bindings: Bindings = new Map();
  types.match(pattern, goal, variables, bindings);
  if (scope.random.chance(0.4)) {
    for (const [each, type] of bindings) bindings.set(each, narrower(scope, type));
  }
  const isSolved =
    bindRest(scope, variables, bindings) && types.isSubtype(types.substitute(pattern, bindings), goal);
  return isSolved ? bindings : undefined;
}

/** A type that is built from the scope's variables, if it has any. */
export function openType(scope: Scope): Type {
  const { random, variables } = scope;
  if (variables.length === 0) return anyType(scope, 1);
  const part = (): Type => {
    const chosen = random.pick(variables);
    return chosen.isPhantom ? types.nullable(chosen) : chosen;
  };
  return random.pick([
    part,
    () => types.list(part()),
    () => types.list(part()),
    () => types.nullable(part()),
    () => types.pair(part(), part()),
    () => types.tag(random.pick([types.list(part()), part()])),
    () => anyType(scope),
  ])();
}

/** Names recur, as they do in real programs. Those of classes never hide those of their methods. */
const NAMES = { class: ['T', 'U'], function: ['R', 'S', 'V', 'W'] };

export function freshVariable(scope: Scope, owner: keyof typeof NAMES, isPhantom = false): Variable {
  const free = NAMES[owner].find((name) => scope.variables.every((each) => each.name !== name));
  return types.variable(free ?? scope.program.freshName('T'), isPhantom);
}

/** Type parameters for a declaration. A bound may be the parameter's own `Comparable`, or another parameter. */
export function freshVariables(scope: Scope, owner: keyof typeof NAMES): Variable[] {
  const { random } = scope;
  const variables = [...scope.variables];
  return random.several(random.chance(0.85) ? 1 : 0, 2, () => {
    const fresh = freshVariable({ ...scope, variables }, owner, random.chance(0.25));
    const outer = variables.filter((each) => !each.isPhantom);
    if (random.chance(owner === 'class' ? 0.2 : 0.35))
      fresh.bound = random.pick([types.num(), types.object(), types.comparable(fresh), ...outer, ...outer]);
    variables.push(fresh);
    return fresh;
  });
}
