import type { Expression, FunctionType, Identifier, Parameter, TypeAnnotation } from '../ast.ts';
import { reservedWords } from '../lexer/token.ts';
import { parseAnnotations } from './annotations.ts';
import { parseExpression } from './expressions.ts';
import { type Modifiers, parseModifiers } from './modifiers.ts';
import type { Parser } from './parser.ts';
import { parseOptionalType, parseTypeParameters } from './types.ts';

export type Position = Parameter['position'];

/** Whose parameters they are. `signature` is for the older ways to write a function type. */
export type ParameterOwner = 'instance method' | 'generative constructor' | 'function' | 'signature';

/** `(a, b, [c])` or `(a, b, {c})`. */
export function parseParameterGroups<T>(p: Parser, parseOne: (position: Position) => T): T[] {
  p.expect('(');
  const parameters: T[] = [];
  while (!p.at(')') && !p.at('[') && !p.at('{')) {
    parameters.push(parseOne('positional'));
    if (!p.eat(',') && !p.at(')')) p.expected("',' or ')'");
  }
  if (p.eat(')')) return parameters;
  const isNamed = p.advance().kind === '{';
  const closer = isNamed ? '}' : ']';
  if (p.at(closer)) p.expected('a parameter');
  const optional = p.listUntil(closer, () => parseOne(isNamed ? 'named' : 'optional'));
  p.expect(')');
  return parameters.concat(optional);
}

export function parseParameters(p: Parser, owner: ParameterOwner): Parameter[] {
  return parseParameterGroups(p, (position) => parseParameter(p, position, owner));
}

function parseParameter(p: Parser, position: Position, owner: ParameterOwner): Parameter {
  const annotations = parseAnnotations(p);
  const first = p.peek();
  const modifiers = parseModifiers(p);
  modifiers.allowOnly(['required', 'covariant', 'final', 'var'], 'a parameter');
  if (modifiers.has('covariant') && owner !== 'instance method') {
    p.error(
      'misplaced-modifier',
      p.spanOf(first),
      "only a parameter of a class's instance method can be 'covariant'",
    );
  }
  const isRequired = isRequiredParameter(p, position, modifiers);
  let type = parseOptionalType(p);
  checkVarOrType(p, modifiers, type);
  const receiver = parseReceiver(p, owner);
  if (receiver === 'super' && modifiers.has('var')) {
    p.error('misplaced-modifier', p.spanOf(first), "a 'super.' parameter can't be marked 'var'");
  }
  const name = p.identifier("a parameter's name");
  const publicName = position === 'named' ? publicNameOf(p, name, receiver) : name.name;
  if (p.at('(') || p.at('<')) {
    if (modifiers.declaresVariable) {
      p.error(
        'misplaced-modifier',
        p.spanOf(first),
        "a parameter written as a function can't be 'final' or 'var'",
      );
    }
    type = parseSignature(p, type, name);
  }
  const defaultValue = parseDefaultValue(p, position, isRequired, owner);
  return {
    kind: 'Parameter',
    span: p.spanFrom(first),
    annotations,
    position,
    isRequired,
    isCovariant: modifiers.has('covariant'),
    isFinal: modifiers.has('final'),
    receiver,
    type,
    name,
    publicName,
    defaultValue,
  };
}

export function checkVarOrType(p: Parser, modifiers: Modifiers, type: TypeAnnotation | undefined): void {
  if (type && modifiers.has('var'))
    p.error('var-and-type', type.span, "write either 'var' or a type, not both");
}

export function isRequiredParameter(p: Parser, position: Position, modifiers: Modifiers): boolean {
  if (position === 'named') return modifiers.has('required');
  if (modifiers.has('required')) {
    p.error('misplaced-modifier', p.spanOf(p.peek(-1)), "only a named parameter can be marked 'required'");
  }
  return position === 'positional';
}

function parseReceiver(p: Parser, owner: ParameterOwner): Parameter['receiver'] {
  const token = p.peek();
  if (token.kind !== 'this' && token.kind !== 'super') return undefined;
  if (token.kind === 'super') p.require('superParameters');
  p.advance();
  p.expect('.');
  if (owner !== 'generative constructor') {
    p.error(
      'misplaced-initializing-parameter',
      p.spanOf(token),
      `only a generative constructor can have a '${token.kind}.' parameter`,
    );
  }
  return token.kind;
}

/** The part after the name in `int f<T>(T x)?`, as a function type. */
export function parseSignature(
  p: Parser,
  returnType: TypeAnnotation | undefined,
  name: Identifier,
): FunctionType {
  p.enter();
  const typeParameters = parseTypeParameters(p);
  const parameters = parseParameters(p, 'signature').map(
    ({ span, annotations, position, isRequired, type, name }) => ({
      kind: 'FunctionTypeParameter' as const,
      span,
      annotations,
      position,
      isRequired,
      type,
      name,
    }),
  );
  const isNullable = p.eat('?');
  const span = p.spanFrom((returnType ?? name).span);
  return p.leave({ kind: 'FunctionType', span, returnType, typeParameters, parameters, isNullable });
}

function publicNameOf(p: Parser, name: Identifier, receiver: Parameter['receiver']): string {
  if (receiver !== 'this' || !name.name.startsWith('_')) {
    checkPublicName(p, name);
    return name.name;
  }
  p.require('privateNamedParameters', p.peek(-1));
  const publicName = name.name.slice(1);
  if (!/^[A-Za-z$]/.test(publicName) || reservedWords.has(publicName)) {
    p.error(
      'private-named-parameter',
      name.span,
      `'${name.name}' can't be a named parameter: without its '_' it is no public name`,
    );
  }
  return publicName;
}

export function checkPublicName(p: Parser, { name, span }: Identifier): void {
  if (!name.startsWith('_')) return;
  p.error('private-named-parameter', span, "a named parameter can start with '_' only after 'this.'");
}

function parseDefaultValue(
  p: Parser,
  position: Position,
  isRequired: boolean,
  owner: ParameterOwner,
): Expression | undefined {
  if (!p.at('=') && !p.at(':')) return undefined;
  const mark = p.advance();
  const allowsColon = position === 'named' && !p.input.version.has('equalsBeforeDefaults');
  const report = (message: string): void => p.error('default-value', p.spanOf(mark), message);
  if (owner === 'signature') report("a function type can't have default values");
  else if (isRequired) report("a required parameter can't have a default value");
  else if (mark.kind === ':' && !allowsColon) report("a default value follows '=', not ':'");
  return parseExpression(p);
}
