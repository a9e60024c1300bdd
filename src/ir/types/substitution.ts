import { at, fault } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import type { TypeVariable } from './declarations.ts';
import type { TypeStore } from './store.ts';
import type { FunctionParts, InterfaceType, SignatureInfo, SignatureType, Type } from './type.ts';
import { isUnion, simplerUnion } from './unions.ts';

export type Substitution = ReadonlyMap<TypeVariable, Type>;

/** Pairs each variable with the argument in its position. */
export function bind(
  variables: readonly TypeVariable[],
  typeArguments: readonly Type[],
): Map<TypeVariable, Type> {
  return new Map(variables.map((variable, index) => [variable, at(typeArguments, index)]));
}

/** Replaces variables, all at once. Those that `substitution` does not name stay. */
export function substitute(types: TypeStore, type: Type, substitution: Substitution): Type {
  if (!type.hasVariables || substitution.size === 0) return type;
  return replaceVariables(types, type, (variable) => substitution.get(variable));
}

/** Replaces the parameters of `instance`'s class with its arguments. */
export function substituteArguments(types: TypeStore, type: Type, instance: InterfaceType): Type {
  if (!type.hasVariables) return type;
  const { typeParameters } = instance.class;
  return replaceVariables(types, type, (variable) => {
    const index = typeParameters.indexOf(variable);
    return index < 0 ? undefined : instance.arguments[index];
  });
}

/** Replaces the variables that `replacementOf` answers for. Types are DAGs, so each shared part is rebuilt once. */
export function replaceVariables(
  types: TypeStore,
  type: Type,
  replacementOf: (variable: TypeVariable) => Type | undefined,
): Type {
  let done: Map<Type, Type> | undefined;
  const visit = (part: Type): Type => {
    if (!part.hasVariables) return part;
    if (part.kind === 'Variable') return replacementOf(part.variable) ?? part;
    if (part === type) return mapParts(types, part, visit);
    done ??= new Map();
    const result = done.get(part) ?? mapParts(types, part, visit);
    done.set(part, result);
    return result;
  };
  return visit(type);
}

/** The type of a function that is generic in `variables`, which `parts` and their bounds may mention. */
export function functionType(
  types: TypeStore,
  variables: readonly TypeVariable[],
  parts: FunctionParts,
): SignatureType {
  if (variables.length === 0) return types.signature({ ...parts, bounds: [] });
  const close = rewriter(types, (part, depth) => {
    if (part.kind !== 'Variable') return part.hasVariables ? undefined : part;
    const index = variables.indexOf(part.variable);
    if (index < 0) return part;
    return isOnlyNever(part.variable, variables)
      ? types.never
      : types.intern({ kind: 'Bound', depth, index });
  });
  const bounds = variables.map(({ bound }) => close(bound, 0));
  return types.signature(mapSignature(parts, bounds, (part) => close(part, 0)));
}

/** The plain function type that results from passing `typeArguments` to a generic one. */
export function instantiate(
  types: TypeStore,
  signature: SignatureType,
  typeArguments: readonly Type[],
): SignatureType {
  if (signature.bounds.length === 0) return signature;
  return types.signature(mapSignature(signature, [], opener(types, typeArguments)));
}

/** The bounds of a generic function type, with `typeArguments` in place of its parameters. */
export function boundsFor(
  types: TypeStore,
  signature: SignatureType,
  typeArguments: readonly Type[],
): Type[] {
  return signature.bounds.map(opener(types, typeArguments));
}

/** Fresh variables that stand for the type parameters of `signature`, with their bounds. */
export function freshVariables(
  types: TypeStore,
  signature: SignatureType,
  nameOf: (index: number) => string = (index) => `T${index + 1}`,
): TypeVariable[] {
  const variables = signature.bounds.map((_, index) => types.newVariable(nameOf(index)));
  const typeArguments = variables.map(({ type }) => type);
  for (const [index, bound] of boundsFor(types, signature, typeArguments).entries()) {
    at(variables, index).bound = bound;
  }
  return variables;
}

/** What is known of a type that a variable stands for. Equal ends mean that it is known exactly. */
export interface TypeRange {
  readonly lower: Type;
  readonly upper: Type;
}

/**
 * A supertype (or, for `lower`, a subtype) of `type` that is free of the variables which `rangeOf`
 * answers for, whatever they stand for within their ranges. With `T` below `num`, the upper
 * approximation of `T Function(T)` is `num Function(Never)`.
 */
export function approximate(
  types: TypeStore,
  type: Type,
  side: keyof TypeRange,
  rangeOf: (variable: TypeVariable) => TypeRange | undefined,
): Type {
  if (!type.hasVariables) return type;
  if (type.kind === 'Variable') return rangeOf(type.variable)?.[side] ?? type;
  const done: Record<keyof TypeRange, Map<Type, Type> | undefined> = { lower: undefined, upper: undefined };
  const visit = (part: Type, end: keyof TypeRange): Type => {
    if (!part.hasVariables) return part;
    if (part.kind === 'Variable') return rangeOf(part.variable)?.[end] ?? part;
    const result = done[end]?.get(part) ?? visitCompound(part, end);
    done[end] = (done[end] ?? new Map<Type, Type>()).set(part, result);
    return result;
  };
  const visitCompound = (part: Type, end: keyof TypeRange): Type => {
    if (part.kind !== 'Signature') return mapParts(types, part, (inner) => visit(inner, end));
    // Bounds are invariant, so no function type covers every choice for a variable inside one.
    if (part.bounds.some((bound) => visit(bound, 'lower') !== visit(bound, 'upper'))) {
      return end === 'upper' ? types.function : types.never;
    }
    const opposite = end === 'upper' ? 'lower' : 'upper';
    const bounds = part.bounds.map((bound) => visit(bound, end));
    return types.signature(
      mapSignature(
        part,
        bounds,
        (parameter) => visit(parameter, opposite),
        (result) => visit(result, end),
      ),
    );
  };
  return visitCompound(type, side);
}

/** `type` with `change` applied to each type directly inside it. */
export function mapParts(types: TypeStore, type: Type, change: (part: Type) => Type): Type {
  switch (type.kind) {
    case 'Interface':
      return types.interface(type.class, type.arguments.map(change));
    case 'Signature':
      return types.signature(mapSignature(type, type.bounds.map(change), change));
    case 'Tuple':
      return types.tuple(type.positional.map(change), mapNamed(type.named, change));
    case 'Nullable':
      return types.nullable(change(type.inner));
    case 'FutureOr': {
      const future = change(type.future);
      return future.kind === 'Interface' ? types.futureOr(future) : fault('a future is of no class');
    }
    case 'Struct':
      return types.intern({ kind: 'Struct', fields: mapNamed(type.fields, change) });
    case 'Array':
      return types.intern({ kind: 'Array', element: change(type.element) });
    case 'Intersection': {
      // The promotion is a fact about the variable, and goes with it.
      const left = change(type.variable.type);
      return left === type.variable.type
        ? types.intern({ kind: 'Intersection', variable: type.variable, bound: change(type.bound) })
        : left;
    }
    case 'Invariant':
      return types.intern({ kind: 'Invariant', inner: change(type.inner) });
    default:
      return type;
  }
}

/** The type as a running program has it, where equal types are one: `List<FutureOr<void>>` is `List<void>`. */
export function normalize<T extends Type>(
  types: TypeStore,
  root: T,
): T extends { kind: 'Interface' | 'Signature' } ? T : Type;
export function normalize(types: TypeStore, root: Type): Type {
  if (root.isNormal) return root;
  const done = new Map<Type, Type>();
  const visit = (type: Type): Type =>
    type.isNormal
      ? type
      : memoized(done, type, () => {
          const rebuilt = mapParts(types, type, visit);
          return (isUnion(rebuilt) && simplerUnion(types, rebuilt)) || rebuilt;
        });
  return visit(root);
}

export function mapSignature(
  parts: FunctionParts,
  bounds: readonly Type[],
  changeParameter: (type: Type) => Type,
  changeResult = changeParameter,
): Omit<SignatureInfo, 'kind'> {
  return {
    bounds,
    positional: parts.positional.map(changeParameter),
    requiredCount: parts.requiredCount,
    named: mapNamed(parts.named, changeParameter),
    result: changeResult(parts.result),
  };
}

function mapNamed<N extends { readonly type: Type }>(named: readonly N[], change: (type: Type) => Type): N[] {
  return named.map((entry) => ({ ...entry, type: change(entry.type) }));
}

function opener(types: TypeStore, typeArguments: readonly Type[]): (type: Type) => Type {
  const open = rewriter(types, (part, depth) => {
    if (part.looseDepth <= depth) return part;
    return part.kind === 'Bound' ? at(typeArguments, part.index) : undefined;
  });
  return (type) => open(type, 0);
}

/**
 * Rebuilds types from the leaves that `replace` answers for. `depth` counts the generic signatures
 * entered. Types are DAGs, so each shared part is rebuilt once.
 */
function rewriter(
  types: TypeStore,
  replace: (part: Type, depth: number) => Type | undefined,
): (type: Type, depth: number) => Type {
  const doneAtDepth: Map<Type, Type>[] = [];
  const visit = (type: Type, depth: number): Type => {
    const known = replace(type, depth) ?? doneAtDepth[depth]?.get(type);
    if (known) return known;
    const inner = type.kind === 'Signature' && type.bounds.length > 0 ? depth + 1 : depth;
    const result = mapParts(types, type, (part) => visit(part, inner));
    doneAtDepth[depth] = (doneAtDepth[depth] ?? new Map<Type, Type>()).set(type, result);
    return result;
  };
  return visit;
}

/** Whether the bounds of `variables` lead from `variable` to `Never`, which is then its normal form. */
function isOnlyNever(variable: TypeVariable, variables: readonly TypeVariable[]): boolean {
  let { bound } = variable;
  // A cycle of bounds may not have been reported yet.
  for (let steps = variables.length; steps > 1 && bound.kind === 'Variable'; steps--) {
    if (variables.includes(bound.variable)) bound = bound.variable.bound;
  }
  return bound.kind === 'Never';
}
