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
  if (scope.random.chance(0.3)) {
    for (const [each, type] of bindings) bindings.set(each, narrower(scope, type));
  }
  const isSolved =
    bindRest(scope, variables, bindings) && types.isSubtype(types.substitute(pattern, bindings), goal);
  return isSolved ? bindings : undefined;
}

/** A subtype, perhaps the type itself. */
export function narrower(scope: Scope, type: Type): Type {
  if (type.kind === 'nullable')
    return scope.random.chance(0.1) ? types.named('Null') : narrower(scope, type.inner);
  if (types.isNamed(type, 'num')) return scope.random.pick([types.int, types.double])();
  if (type.kind === 'named' && types.isNamed(type, 'List', 'Iterable'))
    return types.list(narrower(scope, type.arguments[0] ?? type));
  const candidates = scope.random.several(3, 3, () => anyType(scope, 1));
  return candidates.find((candidate) => types.isSubtype(candidate, type)) ?? type;
}

/** A type for which a test of a value of `type` could go either way. */
export function nearby(scope: Scope, type: Type): Type {
  const { random } = scope;
  const inScope = random.pickIfAny(scope.variables);
  if (inScope && random.chance(0.25)) return inScope;
  if (random.chance(0.3)) return type;
  if (type.kind === 'signature') {
    const vary = (part: Type): Type => (random.chance(0.5) ? part : nearby(scope, part));
    return types.signature(type.parameters.map(vary), vary(type.result));
  }
  if (type.kind === 'named' && type.arguments.length > 0) {
    const related = scope.program.classes.filter(
      (cls) => types.seenAs(cls.type, type.name) ?? types.seenAs(type, cls.type.name),
    );
    const cls = random.pickIfAny(related);
    if (!cls)
      return types.named(
        type.name,
        type.arguments.map((argument) => nearby(scope, argument)),
      );
    const bindings: Bindings = new Map();
    if (random.chance(0.5)) types.match(cls.type, type, cls.variables, bindings);
    if (bindRest(scope, cls.variables, bindings)) return types.substitute(cls.type, bindings);
  }
  return random.chance(0.6) ? narrower(scope, type) : anyType(scope, 1);
}

/** Type parameters for a declaration. A bound may be the parameter's own `Comparable`, or one of `outer`. */
export function freshVariables(scope: Scope, most: number, outer: readonly Variable[] = []): Variable[] {
  const { random, program } = scope;
  return random.several(random.between(0, 1), most, () => {
    const fresh = types.variable(program.freshName('T'), random.chance(0.25));
    const bounds = [
      types.num(),
      types.object(),
      types.comparable(fresh),
      ...outer.filter((each) => !each.isPhantom),
    ];
    if (random.chance(0.3)) fresh.bound = random.pick(bounds);
    return fresh;
  });
}
