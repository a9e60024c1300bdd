import type {
  ConstructorName,
  FunctionType,
  FunctionTypeParameter,
  Identifier,
  NamedType,
  RecordType,
  RecordTypeField,
  TypeAnnotation,
  TypeParameter,
} from '../ast.ts';
import { isReserved } from '../lexer/token.ts';
import { parseAnnotations } from './annotations.ts';
import { startsConditional } from './expressions.ts';
import {
  canNameType,
  noMatch,
  skipReturnType,
  skipType,
  skipTypeArguments,
  startsFunctionType,
} from './lookahead.ts';
import { parseModifiers } from './modifiers.ts';
import { checkPublicName, isRequiredParameter, type Position, parseParameterGroups } from './parameters.ts';
import type { Parser } from './parser.ts';

/** After `is` and `as`, a final `?` may belong to a conditional expression instead. */
export function parseType(p: Parser, inExpression = false): TypeAnnotation {
  p.enter();
  const type = startsFunctionType(p, p.index) ? undefined : parseSimpleType(p, inExpression);
  return p.leave(type && !startsFunctionType(p, p.index) ? type : parseFunctionType(p, type, inExpression));
}

/** The type before the name in a declaration, where it may be left out. */
export function parseOptionalType(p: Parser): TypeAnnotation | undefined {
  const next = p.tokenAt(skipType(p, p.index));
  if (next.kind === 'identifier' || (isReserved(next) && next.kind !== 'in')) return parseType(p);
  // With no name after it, `Function` is itself the name: `int Function(int x) => x`.
  if (startsFunctionType(p, skipReturnType(p, p.index))) return parseSimpleType(p, false);
  // No name looks like this, so the type's own error is the one to report.
  const isBrokenType = p.at('void') || p.at('(') || p.at('?', 1) || (p.at('<', 1) && p.peek(1).partner < 0);
  return isBrokenType && !p.atWord('operator') ? parseType(p) : undefined;
}

function eatQuestion(p: Parser, inExpression: boolean): boolean {
  if (!p.at('?')) return false;
  if (inExpression && !startsFunctionType(p, p.index + 1) && startsConditional(p, p.index)) return false;
  return p.eat('?');
}

function parseSimpleType(p: Parser, inExpression: boolean): NamedType | RecordType {
  if (p.at('(')) return parseRecordType(p, inExpression);
  if (p.at('void')) {
    const name = p.word();
    if (p.eat('?')) p.error('nullable-void', name.span, "'void' can't be followed by '?'");
    return {
      kind: 'NamedType',
      span: name.span,
      prefix: undefined,
      name,
      typeArguments: undefined,
      isNullable: false,
    };
  }
  const type = parseNamedType(p, inExpression);
  return eatQuestion(p, inExpression) ? { ...type, span: p.spanFrom(type.span), isNullable: true } : type;
}

/** `prefix.Name<Arguments>`, with no `?`. In an expression, a `<` may be a comparison: `a as int < 2`. */
export function parseNamedType(p: Parser, inExpression = false): NamedType {
  if (!canNameType(p.peek())) p.expected('a type');
  const first = p.identifier();
  let prefix: Identifier | undefined;
  let name = first;
  if (p.at('.') && p.at('identifier', 1)) {
    p.advance();
    prefix = first;
    name = p.identifier();
  }
  const isComparison = inExpression && skipTypeArguments(p, p.index) === noMatch;
  const typeArguments = isComparison ? undefined : parseOptionalTypeArguments(p);
  return { kind: 'NamedType', span: p.spanFrom(first.span), prefix, name, typeArguments, isNullable: false };
}

export function parseConstructorName(p: Parser): ConstructorName {
  const type = parseNamedType(p);
  const name = p.eat('.') ? p.identifierOrNew() : undefined;
  if (name && p.at('<')) {
    p.fail(
      'constructor-type-arguments',
      p.spanOf(p.peek()),
      "type arguments go after the class's name, not the constructor's",
    );
  }
  return { kind: 'ConstructorName', span: p.spanFrom(type.span), type, name };
}

export function parseTypeArguments(p: Parser): TypeAnnotation[] {
  p.expect('<');
  const types = p.commaSeparated(parseType);
  p.expect('>');
  return types;
}

export function parseOptionalTypeArguments(p: Parser): TypeAnnotation[] | undefined {
  return p.at('<') ? parseTypeArguments(p) : undefined;
}

export function parseTypeParameters(p: Parser): TypeParameter[] {
  if (!p.eat('<')) return [];
  const parameters = p.commaSeparated(parseTypeParameter);
  p.expect('>');
  return parameters;
}

function parseTypeParameter(p: Parser): TypeParameter {
  const annotations = parseAnnotations(p);
  const name = p.typeIdentifier('a type parameter');
  const bound = p.eat('extends') ? parseType(p) : undefined;
  if (bound?.kind === 'NamedType' && bound.name.name === 'void') {
    p.error('void-bound', bound.span, "'void' can't be a bound");
  }
  return { kind: 'TypeParameter', span: p.spanFrom(name.span), annotations, name, bound };
}

/** One `Function(...)` or more, each the return type of the next. */
function parseFunctionType(
  p: Parser,
  returnType: TypeAnnotation | undefined,
  inExpression: boolean,
): FunctionType {
  const keyword = p.advance();
  const typeParameters = parseTypeParameters(p);
  const parameters = parseParameterGroups(p, (position) => parseFunctionTypeParameter(p, position));
  const isNullable = eatQuestion(p, inExpression);
  const span = p.spanFrom(returnType?.span ?? keyword);
  const type: FunctionType = {
    kind: 'FunctionType',
    span,
    returnType,
    typeParameters,
    parameters,
    isNullable,
  };
  if (!startsFunctionType(p, p.index)) return type;
  p.enter();
  return p.leave(parseFunctionType(p, type, inExpression));
}

function parseFunctionTypeParameter(p: Parser, position: Position): FunctionTypeParameter {
  const annotations = parseAnnotations(p);
  const first = p.peek();
  const modifiers = parseModifiers(p);
  modifiers.allowOnly(['required'], 'a parameter of a function type');
  const isRequired = isRequiredParameter(p, position, modifiers);
  const type = parseType(p);
  const name = position === 'named' || p.at('identifier') ? p.identifier("the parameter's name") : undefined;
  if (name && position === 'named') checkPublicName(p, name);
  if (p.at('=')) p.fail('default-value', p.spanOf(p.peek()), "a function type can't have default values");
  return {
    kind: 'FunctionTypeParameter',
    span: p.spanFrom(first),
    annotations,
    position,
    isRequired,
    type,
    name,
  };
}

function parseRecordType(p: Parser, inExpression: boolean): RecordType {
  p.require('records');
  const open = p.expect('(');
  const positional: RecordTypeField[] = [];
  let named: RecordType['named'] = [];
  while (!p.at(')') && !p.at('{')) {
    positional.push(parseRecordTypeField(p));
    if (p.eat(',')) continue;
    if (!p.at(')')) p.expected("',' or ')'");
    if (positional.length === 1) {
      p.error(
        'record-needs-comma',
        p.spanFrom(open),
        "a record type with one positional field needs a ',' after it",
      );
    }
  }
  if (p.eat('{')) {
    if (p.at('}')) p.expected('a named field');
    named = p.listUntil('}', () => {
      const field = parseRecordTypeField(p);
      return { ...field, name: field.name ?? p.expected("the field's name") };
    });
  }
  p.expect(')');
  const isNullable = eatQuestion(p, inExpression);
  return { kind: 'RecordType', span: p.spanFrom(open), positional, named, isNullable };
}

function parseRecordTypeField(p: Parser): RecordTypeField {
  const annotations = parseAnnotations(p);
  const type = parseType(p);
  const name = p.at('identifier') ? p.identifier() : undefined;
  return { kind: 'RecordTypeField', span: p.spanFrom(type.span), annotations, type, name };
}
