/**
 * Decides from its form alone whether an expression can be constant. The rule holds for the branches that
 * evaluation never takes too, and for the initializers of a const constructor that nothing calls.
 */

import type { Type } from '../../ir/types/type.ts';
import { contains } from '../../ir/types/type.ts';
import type { LanguageVersion } from '../syntax/language-version.ts';
import type { Expression, LocalVariable } from '../tree/index.ts';
import { fail, failQuietly } from './failure.ts';
import { isConstantOperator } from './operators.ts';

/** What an expression may mention besides constants. */
export interface Allowance {
  readonly variables: Set<LocalVariable>;
  readonly typeVariables: boolean;
  /** Where type variables are allowed, it decides whether they are as values too. */
  readonly version?: LanguageVersion;
}

/** Fails at the first part that cannot be constant. Constant objects and collections are `Constant` nodes. */
export function requireConstantForm(expression: Expression, allowance: Allowance): void {
  requireParts(expression, operandsOf(expression, allowance), allowance);
}

/** The same, for the root of a constant context, which may create an object or a collection. */
export function requireConstantRoot(root: Expression): void {
  const allowance: Allowance = { variables: new Set(), typeVariables: false };
  requireParts(root, createdFrom(root) ?? operandsOf(root, allowance), allowance);
}

function requireParts(expression: Expression, operands: readonly Expression[], allowance: Allowance): void {
  const { version } = allowance;
  for (const type of typesOf(expression)) {
    if (contains(type, 'Error')) failQuietly();
    if (type.hasVariables && !allowance.typeVariables) {
      fail('not-constant', expression.span, "a constant can't depend on a type parameter");
    }
    if (
      type.hasVariables &&
      expression.kind === 'TypeLiteral' &&
      version?.has('typeParametersInConstants') === false
    ) {
      const { id, message, notes } = version.complaint('typeParametersInConstants');
      fail(id, expression.span, message, notes);
    }
  }
  for (const operand of operands) requireConstantForm(operand, allowance);
}

function createdFrom(root: Expression): readonly Expression[] | undefined {
  switch (root.kind) {
    case 'New':
      if (!root.target.isConst) {
        fail('not-constant', root.span, "this constructor is not 'const', so it can't make a constant", [
          { message: 'it is declared here', span: root.target.span },
        ]);
      }
      return root.arguments.map(({ value }) => value);
    case 'ListLiteral':
    case 'SetLiteral':
      return root.elements;
    case 'MapLiteral':
      return root.entries.flatMap(({ key, value }) => [key, value]);
    default:
      return undefined;
  }
}

/** The types that the value depends on. */
function typesOf(expression: Expression): readonly Type[] {
  switch (expression.kind) {
    case 'New':
    case 'Instantiation':
      return expression.typeArguments;
    case 'ListLiteral':
    case 'SetLiteral':
      return [expression.elementType];
    case 'MapLiteral':
      return [expression.keyType, expression.valueType];
    case 'TypeLiteral':
      return [expression.denoted];
    case 'Is':
      return [expression.tested];
    case 'As':
      return [expression.type];
    default:
      return [];
  }
}

export function memberName(
  expression: { readonly name: string } | { readonly member: { readonly name: string } },
): string {
  return 'member' in expression ? expression.member.name : expression.name;
}

function operandsOf(expression: Expression, allowance: Allowance): readonly Expression[] {
  switch (expression.kind) {
    case 'Constant':
    case 'StaticTearOff':
    case 'TypeLiteral':
      return [];
    case 'LocalGet':
      return allowance.variables.has(expression.variable) ? [] : refuse(expression);
    case 'StaticCall': {
      const { name, owner, library } = expression.target;
      const isIdentical = name === 'identical' && !owner && library.isPlatform;
      return isIdentical ? expression.arguments.map(({ value }) => value) : refuse(expression);
    }
    case 'InstanceGet':
    case 'DynamicGet':
      return memberName(expression) === 'length' ? [expression.receiver] : refuse(expression);
    case 'InstanceCall':
    case 'DynamicCall':
      if (!isConstantOperator(memberName(expression))) refuse(expression);
      return [expression.receiver, ...expression.arguments.map(({ value }) => value)];
    case 'Equals':
      return [expression.left, expression.right];
    case 'IsNull':
    case 'Not':
    case 'Is':
    case 'As':
    case 'Instantiation':
      return [expression.operand];
    case 'Logical':
      return expression.operands;
    case 'RecordLiteral':
      return expression.fields.map(({ value }) => value);
    case 'Interpolation':
      return expression.parts;
    case 'Conditional':
      return [...expression.arms.flatMap(({ condition, body }) => [condition, body]), expression.otherwise];
    case 'NullGuard':
      for (const { variable } of expression.guards) allowance.variables.add(variable);
      return [...expression.guards.map(({ value }) => value), expression.value];
    case 'Let': {
      const values = expression.statements.map((statement) => {
        if (statement.kind !== 'Declare' || !statement.value) refuse(expression);
        allowance.variables.add(statement.variable);
        return statement.value;
      });
      return [...values, expression.value];
    }
    default:
      return refuse(expression);
  }
}

export function refuse(expression: Expression): never {
  if (expression.kind === 'Invalid') failQuietly();
  fail('not-constant', expression.span, `a constant is needed here, but ${whyNotConstant(expression)}`);
}

function whyNotConstant(expression: Expression): string {
  switch (expression.kind) {
    case 'LocalGet':
      return `'${expression.variable.name}' is not declared 'const'`;
    case 'StaticGet':
      return `'${expression.target.name}' is ${expression.target.kind === 'variable' ? "not declared 'const'" : 'a getter'}`;
    case 'StaticCall':
      return `a call of '${expression.target.name}' is not constant`;
    case 'InstanceCall':
    case 'DynamicCall':
    case 'SuperCall':
      return `a call of '${memberName(expression)}' is not constant`;
    case 'InstanceGet':
    case 'DynamicGet':
    case 'SuperGet':
      return `reading '${memberName(expression)}' of an object is not constant`;
    case 'RecordGet':
      return "reading a record's field is not constant";
    case 'Representation':
      return 'reading the representation of an extension type is not constant';
    case 'New':
      return "this object is not created with 'const'";
    case 'ListLiteral':
    case 'SetLiteral':
    case 'MapLiteral':
      return "this collection is not marked 'const'";
    case 'FunctionLiteral':
      return 'a closure is never constant';
    default:
      return 'this expression is not constant';
  }
}
