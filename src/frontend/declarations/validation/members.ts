/** The rules that a function or a variable must follow on its own. */

import type { Context } from '../context.ts';
import { checkParameterNames } from '../duplicates.ts';
import type { FunctionElement, MemberElement, ParameterElement, VariableElement } from '../elements.ts';
import { admitsNull } from '../types/tests.ts';
import { nounFor, quoteType } from '../wording.ts';

export function validateMember(context: Context, member: MemberElement): void {
  if (member.kind !== 'variable') {
    validateFunction(context, member);
    return;
  }
  member.declaredType;
  if (member.isStatic && needsInitializing(context, member)) reportUninitialized(context, member);
}

function validateFunction(context: Context, member: FunctionElement): void {
  const { diagnostics, types } = context;
  const { returnType, parameters, ast } = member;
  checkParameterNames(diagnostics, ast.parameters, member.library.version);
  if (!member.isAbstract && !member.isExternal) checkDefaults(context, parameters);
  const mustBeVoid = member.kind === 'setter' || member.name === '[]=';
  if (mustBeVoid && returnType !== types.void && returnType !== context.errorType) {
    const subject = member.kind === 'setter' ? 'a setter' : "the operator '[]='";
    diagnostics.error(
      'non-void-setter',
      ast.returnType?.span,
      `the return type of ${subject} must be 'void'`,
    );
  }
}

/** An optional parameter with no default starts as null. */
export function checkDefaults(context: Context, parameters: readonly ParameterElement[]): void {
  for (const parameter of parameters) {
    const { name, span, type, isNamed } = parameter;
    if (parameter.isRequired || hasDefault(parameter) || admitsNull(context.types, type)) continue;
    const message = `the optional parameter '${name}' needs a default value, because ${quoteType(type)} can't be null`;
    const help = `give it a default value${isNamed ? ", mark it 'required'" : ''} or make its type nullable`;
    context.diagnostics.error('missing-default', span, message, { help });
  }
}

function hasDefault(parameter: ParameterElement): boolean {
  let next: ParameterElement | undefined = parameter;
  while (next && !next.defaultValue) next = next.superParameter;
  return next !== undefined;
}

/** Whether it is a mistake to leave `variable` as its declaration leaves it. */
export function needsInitializing(context: Context, variable: VariableElement): boolean {
  if (variable.initializer || variable.isLate || variable.isExternal) return false;
  return variable.isFinal || !admitsNull(context.types, variable.type);
}

export function reportUninitialized(context: Context, variable: VariableElement): void {
  const reason = variable.isFinal ? 'it is final' : `${quoteType(variable.type)} can't be null`;
  const message = `the ${nounFor(variable)} '${variable.name}' must be initialized, because ${reason}`;
  const help = `give it a value${variable.isStatic ? '' : ' here or in a constructor'}, or mark it 'late'`;
  context.diagnostics.error('uninitialized-variable', variable.span, message, { help });
}
