// Types near another one, with which a test, a cast or a covariant store could go either way.
import { at } from '../../../support/fault.ts';
import { anyType, bindRest } from './choose-types.ts';
import type { Scope } from './scope.ts';
import * as types from './types.ts';
import { type Bindings, isNamed, isSubtype, type Named, type Type } from './types.ts';

type Change = (scope: Scope, type: Type) => Type;

/** A subtype of which the scope can make a value, perhaps the type itself. */
export function narrower(scope: Scope, type: Type): Type {
  const { random } = scope;
  const orSame = (candidate: Type | undefined): Type =>
    candidate && isSubtype(candidate, type) ? candidate : type;
  switch (type.kind) {
    case 'variable':
      return orSame(random.pickIfAny(scope.variables.filter(({ isPhantom }) => !isPhantom)));
    case 'nullable':
      if (random.chance(0.1)) return types.named('Null');
      return type.inner.kind === 'variable' && type.inner.isPhantom ? type : narrower(scope, type.inner);
    case 'signature':
      return changeSignature(scope, type, wider, narrower);
    case 'named':
      if (type.name === 'num') return random.pick([types.int, types.double])();
      if (type.name === 'Object') return orSame(anyType(scope, 1));
      if (type.name === 'Comparable') return orSame(type.arguments[0]);
      if (type.name === 'Iterable') return types.list(narrower(scope, at(type.arguments, 0)));
      if (type.name === 'FutureOr') {
        const value = narrower(scope, at(type.arguments, 0));
        return random.pick([value, types.future(value), types.futureOr(value)]);
      }
      return orSame(random.chance(0.5) ? relative(scope, type) : changeArguments(scope, type, narrower));
  }
}

/** A supertype of which the scope can make a value, perhaps the type itself. */
export function wider(scope: Scope, type: Type): Type {
  const { random, program } = scope;
  if (random.chance(0.1)) return types.nullable(type);
  if (program.isAsynchronous && program.uses('futureOr', 0.1))
    return types.futureOr(types.seenAs(type, 'Future')?.arguments[0] ?? type);
  if (type.kind === 'signature') return changeSignature(scope, type, narrower, wider);
  if (type.kind === 'nullable') return types.nullable(wider(scope, type.inner));
  if (type.kind === 'named' && type.name !== 'Comparable') {
    const hasValues = (each: Named): boolean =>
      isNamed(each, 'num', 'Iterable') || program.classes.some((cls) => cls.type.name === each.name);
    const above = random.pickIfAny(type.supertypes.filter(hasValues));
    if (above && random.chance(0.5)) return above;
    if (type.arguments.length > 0) return changeArguments(scope, type, wider);
  }
  return isSubtype(type, types.object()) && random.chance(0.6) ? types.object() : types.top();
}

/** A type to test a value of `type` for. The scope may have no value of it. */
export function nearby(scope: Scope, type: Type): Type {
  const { random } = scope;
  const inScope = random.pickIfAny(scope.variables);
  if (inScope && random.chance(0.2)) return inScope;
  if (random.chance(0.2)) return type;
  if (type.kind === 'signature') return changeSignature(scope, type, nearby, nearby);
  if (type.kind === 'named' && random.chance(0.5)) {
    const ancestor = random.pick(types.ancestorsOf(type));
    if (ancestor.arguments.length > 0) return changeArguments(scope, ancestor, nearby);
  }
  return random.pick([narrower, narrower, narrower, wider, wider, () => anyType(scope, 1)])(scope, type);
}

/** A subclass, with arguments that are likely to make it a subtype. */
function relative(scope: Scope, type: Named): Type | undefined {
  const cls = scope.random.pickIfAny(
    scope.program.classes.filter((each) => types.seenAs(each.type, type.name)),
  );
  if (!cls) return changeArguments(scope, type, narrower);
  const bindings: Bindings = new Map();
  types.match(cls.type, type, cls.variables, bindings);
  return bindRest(scope, cls.variables, bindings, 0) ? types.substitute(cls.type, bindings) : undefined;
}

function changeSignature(scope: Scope, type: types.Signature, parameter: Change, result: Change): Type {
  const maybe = (change: Change, part: Type): Type => (scope.random.chance(0.5) ? change(scope, part) : part);
  return types.signature(
    type.parameters.map((each) => maybe(parameter, each)),
    maybe(result, type.result),
  );
}

/** Gives the type itself if the new arguments break a bound. */
function changeArguments(scope: Scope, type: Named, change: Change): Named {
  const changed = type.arguments.map((each) => (scope.random.chance(0.75) ? change(scope, each) : each));
  const cls = scope.program.classes.find((each) => each.type.name === type.name);
  if (!cls) {
    const supertypes = isNamed(type, 'List', 'Set') ? [types.iterable(at(changed, 0))] : [];
    return changed.length > 0 ? types.named(type.name, changed, supertypes) : type;
  }
  const bindings: Bindings = new Map(cls.variables.map((each, index) => [each, at(changed, index)]));
  return bindRest(scope, cls.variables, bindings) ? types.substituteNamed(cls.type, bindings) : type;
}
