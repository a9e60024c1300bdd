import type { Parameter } from '../instruction.ts';
import type { TypeVariable } from '../types/declarations.ts';
import { firstMistake, type Mistake, unless } from './mistake.ts';
import type { FunctionCheck } from './verification.ts';

/** The kinds of parameter, in the order in which they must come. */
const PLACES = ['capture', 'receiver', 'type', 'required', 'optional', 'named'] as const;

/** Checks the header of a function. */
export function checkParameters(check: FunctionCheck): void {
  const { parameters, resultType, isGenerator, kind } = check.function;
  const { references } = check.verification;
  for (const [index, parameter] of parameters.entries()) {
    const mistake =
      references.valueType(parameter.type, check.inScope) ??
      roleMistake(check, parameter) ??
      closureOnlyMistake(check, parameter) ??
      orderMistake(parameters[index - 1], parameter);
    if (mistake) check.report(`the parameter ${check.printer.value(parameter)}: ${mistake}`);
  }
  const variables = parameters.flatMap(({ variable }) => variable ?? []);
  check.report(
    references.type(resultType, check.inScope) ??
      unless(!isGenerator || kind === 'plain', 'a closure cannot be a generator function') ??
      unless(new Set(parameters).size === parameters.length, 'a parameter is listed twice') ??
      unless(new Set(variables).size === variables.length, 'two parameters give the same type variable') ??
      unless(parameters.filter(({ role }) => role === 'receiver').length <= 1, 'it has two receivers') ??
      firstMistake(check.inScope, (variable) => variableMistake(check, variable)),
  );
}

function variableMistake(check: FunctionCheck, variable: TypeVariable): Mistake {
  const { references } = check.verification;
  if (variable.owner) return references.class(variable.owner);
  if (variable.hole !== undefined) return `the hole ${variable.name} cannot be a variable of a function`;
  // A bound may name a class's variable from anywhere.
  const stray = references
    .variablesOf(variable.bound)
    .find((other) => !other.owner && !check.inScope.has(other));
  if (stray) return `the bound of ${variable.name} mentions ${stray.name}, which is not in scope`;
  return references.structure(variable.type) ?? references.structure(variable.bound);
}

function roleMistake(check: FunctionCheck, { role, type, variable, isCaptured }: Parameter): Mistake {
  const { types } = check;
  if (role === 'type')
    return unless(!!variable && type === types.type, 'it needs a variable, and the type Type');
  if (variable) return 'only a type parameter has a variable';
  if (role === 'value') return undefined;
  if (check.function.kind !== 'plain' && !isCaptured) return 'the receiver of a closure must be captured';
  const isThisType =
    type === types.nullableObject || (type.kind === 'Interface' && type === types.thisType(type.class));
  return unless(isThisType, "a receiver's type must be a class over its own type parameters");
}

function closureOnlyMistake(check: FunctionCheck, parameter: Parameter): Mistake {
  const { role, isCaptured, label, defaultValue } = parameter;
  const isOptionalOrNamed = label !== undefined || defaultValue !== undefined;
  if (check.function.kind === 'plain') {
    return unless(!isCaptured && !isOptionalOrNamed, 'a plain function has no captures, labels or defaults');
  }
  if (isOptionalOrNamed && (isCaptured || role !== 'value')) return 'it can have no label or default';
  return defaultValue && check.verification.references.constant(defaultValue);
}

function placeOf({ isCaptured, role, label, defaultValue }: Parameter): (typeof PLACES)[number] {
  if (isCaptured) return 'capture';
  if (role !== 'value') return role;
  return label !== undefined ? 'named' : defaultValue ? 'optional' : 'required';
}

function orderMistake(previous: Parameter | undefined, parameter: Parameter): Mistake {
  if (!previous) return undefined;
  const [before, place] = [placeOf(previous), placeOf(parameter)];
  if (PLACES.indexOf(before) > PLACES.indexOf(place)) return `the order must be ${PLACES.join(', ')}`;
  if (before === 'optional' && place === 'named') return 'it cannot follow an optional positional one';
  const isSorted = previous.label === undefined || previous.label < (parameter.label ?? '');
  return unless(isSorted, 'labels must be distinct and sorted');
}
