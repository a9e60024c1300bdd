/** Declared functions: top-level and local ones, methods, accessors and operators. */
import type { FunctionDeclaration, Identifier } from '../ast.ts';
import { parseDeclarationBody } from './bodies.ts';
import { assignmentOperators, binaryOperators, eatDeclarableOperator } from './operators.ts';
import { type ParameterOwner, parseParameters } from './parameters.ts';
import type { Parser } from './parser.ts';
import { parseTypeParameters } from './types.ts';
import type { DeclarationHead } from './variables.ts';

type Form = FunctionDeclaration['form'];

/** Which form of function starts at the name, if any does. `get`, `set` and `operator` are names too. */
export function functionFormAt(p: Parser): Form | undefined {
  if (!p.at('identifier')) return undefined;
  const next = p.peek(1).kind;
  if (p.atWord('get') && next === 'identifier') return 'getter';
  if (p.atWord('set') && next === 'identifier') return 'setter';
  if (p.atWord('operator')) {
    const isCompound = next !== '=' && assignmentOperators.has(next);
    const isSymbol = binaryOperators.has(next) || isCompound || ['[', '~', '!', '++', '--'].includes(next);
    if (next === '<' ? p.at('(', 2) : isSymbol) return 'operator';
  }
  return next === '(' || next === '<' ? 'function' : undefined;
}

export function parseLocalFunction(p: Parser, head: DeclarationHead): FunctionDeclaration {
  head.modifiers.allowOnly([], 'a local function');
  p.enter();
  return p.leave(requireBody(p, parseFunction(p, head, 'function', 'function')));
}

export function requireBody(p: Parser, declaration: FunctionDeclaration): FunctionDeclaration {
  const { body, isExternal, name } = declaration;
  if (body.kind === 'EmptyBody' && !isExternal)
    p.error('missing-body', name.span, `'${name.name}' needs a body`);
  return declaration;
}

export function parseFunction(
  p: Parser,
  head: DeclarationHead,
  form: Form,
  owner: ParameterOwner,
): FunctionDeclaration {
  if (form !== 'function') p.advance();
  let name = form === 'operator' ? parseOperatorName(p) : p.identifier();
  const typeParameters = parseTypeParameters(p);
  if (form === 'getter' && p.at('(')) p.error('parameter-count', name.span, 'a getter has no parameter list');
  const parameters = form === 'getter' && !p.at('(') ? [] : parseParameters(p, owner);
  if (form === 'operator' && name.name === '-' && parameters.length === 0) name = { ...name, name: 'unary-' };
  const body = parseDeclarationBody(p);
  const declaration: FunctionDeclaration = {
    kind: 'FunctionDeclaration',
    span: p.spanFrom(head.first),
    annotations: head.annotations,
    form,
    isStatic: head.modifiers.has('static'),
    isExternal: head.modifiers.has('external'),
    returnType: head.type,
    name,
    typeParameters,
    parameters,
    body,
  };
  checkShape(p, declaration);
  return declaration;
}

function parseOperatorName(p: Parser): Identifier {
  const first = p.peek();
  const name = eatDeclarableOperator(p) ?? p.expected('an operator that a class can declare');
  return { kind: 'Identifier', span: p.spanFrom(first), name };
}

function checkShape(
  p: Parser,
  { form, name, typeParameters, parameters, body, isExternal }: FunctionDeclaration,
): void {
  if (isExternal && body.kind !== 'EmptyBody')
    p.error('external-body', name.span, "an external function can't have a body");
  if (form === 'function') return;
  const what = form === 'operator' ? `the operator '${name.name}'` : `a ${form}`;
  if (typeParameters[0])
    p.error('misplaced-type-parameters', typeParameters[0].span, `${what} can't have type parameters`);
  if (form === 'getter') return;
  if (form === 'setter' && body.kind === 'BlockBody' && body.isGenerator) {
    p.error('generator-body', name.span, "a setter can't be a generator");
  } else if (form === 'setter' && body.kind !== 'EmptyBody' && body.isAsync) {
    p.error('async-setter', name.span, "a setter can't be 'async'");
  }
  const count = name.name === '~' || name.name === 'unary-' ? 0 : name.name === '[]=' ? 2 : 1;
  if (parameters.length !== count) {
    p.error(
      'parameter-count',
      name.span,
      `${what} takes ${['no parameters', 'one parameter', 'two parameters'][count]}`,
    );
  } else if (parameters.some(({ position }) => position !== 'positional')) {
    p.error('parameter-count', name.span, `${what} can't have optional or named parameters`);
  }
}
