/** Declares local variables, constants and functions. */
import { functionType } from '../../../ir/types/substitution.ts';
import type { Type } from '../../../ir/types/type.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import { LocalVariable } from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { requireConstant } from '../expressions/constants.ts';
import { check, infer } from '../expressions/expression.ts';
import { checkFunctionLiteral } from '../expressions/functions.ts';
import type { Name } from '../expressions/members.ts';
import type { FlowValue } from '../flow/facts.ts';
import { declaredBy } from '../flow/writes.ts';
import { checkAnnotations } from '../members/annotations.ts';
import { declare, temporary } from '../nodes.ts';
import type { Local, LocalConstant } from '../scope.ts';
import type { TypeSystem } from '../types/type-system.ts';
import { quoteType } from '../wording.ts';

/** Brings the names that `statements` declare into the current scope, where they can't be used yet. */
export function announce(cx: Context, statements: readonly ast.Statement[]): void {
  for (const declaration of declaredBy(statements)) {
    const { name, span } = declaration;
    if (cx.version.isWildcard(name)) continue;
    const earlier = cx.scope.own.get(name);
    if (earlier && earlier.kind !== 'typeParameter') {
      const notes = [{ message: 'the first is here', span: earlier.declaration.span }];
      cx.error('duplicate-name', span, `'${name}' is declared twice in this scope`, { notes });
    } else {
      cx.scope.own.set(name, { kind: 'upcoming', declaration });
    }
  }
}

export function declareLocal(
  cx: Context,
  declaration: ast.Identifier,
  variable: LocalVariable,
  isFunction = false,
): Local {
  const local: Local = { kind: 'local', declaration, variable, frame: cx.frame, isFunction, isUsed: false };
  bindName(cx, local);
  return local;
}

/** The type of a variable that has only an initializer of type `value`. */
export function typeInferredFrom(system: TypeSystem, value: Type): Type {
  return value === system.types.null ? system.types.dynamic : system.demote(value);
}

/** Checks the initializer of any variable, local or not. */
export function checkInitializer(
  cx: Context,
  name: Name,
  declared: Type | undefined,
  initializer: ast.Expression,
): Checked {
  if (!declared) return infer(cx, initializer);
  return check(cx, initializer, {
    type: declared,
    use: 'assigned',
    origin: () => ({ message: `'${name.name}' has the type ${quoteType(declared)}`, span: name.span }),
  });
}

export function checkVariables(cx: Context, node: ast.VariableDeclaration): tree.Declare[] {
  checkAnnotations(cx, node.annotations);
  const declared = node.type && cx.resolveType(node.type);
  return node.variables.flatMap((declarator) => {
    const { name, initializer } = declarator;
    const variable = new LocalVariable(name.name, declared ?? cx.types.dynamic, name.span);
    variable.isFinal = node.isFinal;
    variable.isLate = node.isLate;
    variable.isReassigned = node.isLate;
    if (!initializer) {
      declareLocal(cx, name, variable);
      cx.flow.declare(name, false);
      return [declare(variable, undefined)];
    }
    const checkValue = (): Checked => {
      const value = checkInitializer(cx, name, declared, initializer);
      variable.type = declared ?? typeInferredFrom(cx.system, value.type);
      return value;
    };
    if (node.isConst) {
      const value = requireConstant(cx, cx.withConstness(true, checkValue).node);
      const typed = value.kind === 'Constant' ? { ...value, type: variable.type } : value;
      bindName(cx, { kind: 'localConstant', declaration: name, value: typed });
      return [];
    }
    const { value, statements } = node.isLate
      ? checkLateInitializer(cx, declarator, variable, checkValue)
      : checkEagerInitializer(variable, checkValue());
    declareLocal(cx, name, variable);
    cx.flow.initialize(name, value, declared, node.isFinal);
    return statements;
  });
}

export function checkLocalFunction(cx: Context, node: ast.FunctionDeclaration): tree.Statement {
  checkAnnotations(cx, node.annotations);
  const { name } = node;
  const literal = checkFunctionLiteral(cx, node, cx.system.unknown);
  const variable = new LocalVariable(name.name, literal.type, name.span);
  variable.isFinal = true;
  declareLocal(cx, name, variable, true);
  return declare(variable, literal.node);
}

interface Initialization {
  readonly value: FlowValue;
  readonly statements: tree.Declare[];
}

function checkEagerInitializer(variable: LocalVariable, value: Checked): Initialization {
  return { value, statements: [declare(variable, value.node)] };
}

function checkLateInitializer(
  cx: Context,
  declarator: ast.VariableDeclarator,
  variable: LocalVariable,
  checkValue: () => Checked,
): Initialization {
  const { span } = declarator;
  const { node, type, captures } = cx.inFrame(declarator, () => ({
    ...checkValue(),
    captures: cx.frame.captures,
  }));
  const closure: tree.FunctionLiteral = {
    kind: 'FunctionLiteral',
    name: variable.name,
    self: undefined,
    typeParameters: [],
    parameters: [],
    returnType: variable.type,
    coroutine: undefined,
    body: { kind: 'Return', value: node, span },
    captures: [...captures],
    type: functionType(cx.types, [], { positional: [], requiredCount: 0, named: [], result: variable.type }),
    span,
  };
  variable.lateInitializer = temporary(closure.type, span);
  return {
    value: { type },
    statements: [declare(variable.lateInitializer, closure), declare(variable, undefined)],
  };
}

function bindName(cx: Context, local: Local | LocalConstant): void {
  const { name } = local.declaration;
  if (!cx.version.isWildcard(name)) cx.scope.own.set(name, local);
}
