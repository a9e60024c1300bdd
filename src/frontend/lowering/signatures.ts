/** How arguments meet parameters. In the IR both go: types, positional values, named values by name. */
import type { Value } from '../../ir/instruction.ts';
import type { Shape } from '../../ir/selector.ts';
import type { TypeVariable } from '../../ir/types/declarations.ts';
import { byName, type Type } from '../../ir/types/type.ts';

/** What a parameter asks of callers. */
export interface Formal {
  readonly name: string;
  readonly isNamed: boolean;
  readonly isRequired: boolean;
  readonly type: Type;
}

export interface Formals {
  readonly typeParameters: readonly TypeVariable[];
  /** In source order. */
  readonly parameters: readonly Formal[];
}

/** The evaluated arguments of a call. Its type arguments become values only if the callee takes them. */
export interface Actuals {
  readonly typeArguments: readonly Type[];
  readonly positional: readonly Value[];
  readonly named: ReadonlyMap<string, Value>;
}

/** The dynamic selector of `f.call(x)`. That of `f(x)` is `call`, and finds a method but no getter. */
export const WRITTEN_CALL = 'call@written';

export function memberNameOf({ name }: { readonly name: string }): string {
  return name === WRITTEN_CALL ? 'call' : name;
}

const NO_NAMED: ReadonlyMap<string, Value> = new Map();

export function positional(values: readonly Value[], typeArguments: readonly Type[] = []): Actuals {
  return { typeArguments, positional: values, named: NO_NAMED };
}

/** Each parameter with its index in the source, in the order in which they are passed. */
export function inPassingOrder<F extends Formal>(parameters: readonly F[]): [F, number][] {
  const indexed = parameters.map((parameter, index): [F, number] => [parameter, index]);
  if (!parameters.at(-1)?.isNamed) return indexed;
  return [
    ...indexed.filter(([{ isNamed }]) => !isNamed),
    ...indexed.filter(([{ isNamed }]) => isNamed).sort(([a], [b]) => byName(a, b)),
  ];
}

export function shapeOf({ typeArguments, positional, named }: Actuals): Shape {
  return {
    typeCount: typeArguments.length,
    positionalCount: positional.length,
    names: [...named.keys()].sort(),
  };
}

/** The shape of a call that leaves nothing out. */
export function fullShape({ typeParameters, parameters }: Formals): Shape {
  const names = parameters.filter(({ isNamed }) => isNamed).map(({ name }) => name);
  return {
    typeCount: typeParameters.length,
    positionalCount: parameters.length - names.length,
    names: names.sort(),
  };
}

export function isPassed(parameter: Formal, index: number, shape: Shape): boolean {
  return parameter.isNamed ? shape.names.includes(parameter.name) : index < shape.positionalCount;
}

/** A call may leave out all of the type arguments, if it is dynamic. */
export function accepts(formals: Formals, shape: Shape): boolean {
  const full = fullShape(formals);
  return (
    (shape.typeCount === 0 || shape.typeCount === full.typeCount) &&
    shape.positionalCount <= full.positionalCount &&
    shape.names.every((name) => full.names.includes(name)) &&
    formals.parameters.every((parameter, index) => !parameter.isRequired || isPassed(parameter, index, shape))
  );
}

/** The arguments of a call that passes `valueFor` each parameter, where that gives one. */
export function actualsFor<F extends Formal>(
  parameters: readonly F[],
  typeArguments: readonly Type[],
  valueFor: (parameter: F, index: number) => Value | undefined,
): Actuals {
  const positional: Value[] = [];
  const actuals = { typeArguments, positional, named: new Map<string, Value>() };
  for (const [parameter, index] of inPassingOrder(parameters)) {
    const value = valueFor(parameter, index);
    if (value && parameter.isNamed) actuals.named.set(parameter.name, value);
    else if (value) actuals.positional.push(value);
  }
  return actuals;
}

/** For the names of generated functions: `<1>(2,color)`. */
export function formatShape({ typeCount, positionalCount, names }: Shape): string {
  return `${typeCount > 0 ? `<${typeCount}>` : ''}(${[positionalCount, ...names].join()})`;
}

export function typesOf(variables: readonly TypeVariable[]): Type[] {
  return variables.map(({ type }) => type);
}
