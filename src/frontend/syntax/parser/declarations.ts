/** Top-level declarations of types. */

import type { Annotation, Declaration, EnumValue, NamedType } from '../ast.ts';
import type { Token } from '../lexer/token.ts';
import { parseAnnotations } from './annotations.ts';
import { parseConstructorSuffix } from './constructors.ts';
import { skipBracket, startsBody } from './lookahead.ts';
import { checkMemberName, parseMembers, parseTopLevelMember } from './members.ts';
import { parseSignature } from './parameters.ts';
import type { Parser } from './parser.ts';
import { checkExtensionTypeAhead, parseRepresentation } from './representations.ts';
import { parseArguments } from './selectors.ts';
import { parseOptionalType, parseOptionalTypeArguments, parseType, parseTypeParameters } from './types.ts';

const classModifiers: ReadonlySet<string> = new Set([
  'abstract',
  'sealed',
  'final',
  'base',
  'interface',
  'mixin',
]);
const validClassModifiers = /^(?:sealed|(?:abstract ?)?(?:final|interface|base|(?:base )?mixin)?)$/;

/** The start of a type's declaration, up to and including its keyword. */
interface Opening {
  readonly first: Token;
  readonly annotations: readonly Annotation[];
  readonly modifiers: readonly string[];
}

export function parseDeclaration(p: Parser, annotations: readonly Annotation[]): Declaration {
  const first = p.peek();
  const modifiers: string[] = [];
  while (!p.at('string', modifiers.length) && classModifiers.has(p.peek(modifiers.length).text)) {
    modifiers.push(p.peek(modifiers.length).text);
  }
  const next = p.peek(modifiers.length).kind;
  if (next === 'class' || next === 'enum') {
    p.index += modifiers.length + 1;
    return (next === 'class' ? parseClass : parseEnum)(p, { first, annotations, modifiers });
  }
  const mixinKeyword = modifiers.indexOf('mixin');
  if (mixinKeyword >= 0 && p.at('identifier', mixinKeyword + 1)) {
    p.index += mixinKeyword + 1;
    return parseMixin(p, { first, annotations, modifiers: modifiers.slice(0, mixinKeyword) });
  }
  if (atExtension(p)) return parseExtension(p, annotations);
  if (atTypedef(p)) return parseTypedef(p, annotations);
  return parseTopLevelMember(p, annotations);
}

function checkModifiers(p: Parser, { first, modifiers }: Opening, valid: RegExp, keyword: string): void {
  const written = modifiers.join(' ');
  if (modifiers.some((modifier) => modifier !== 'abstract')) p.require('classModifiers', first);
  if (valid.test(written)) return;
  p.error(
    'conflicting-modifiers',
    p.spanOf(first),
    `there is no such declaration as '${written} ${keyword}'`,
  );
}

function parseSupertype(p: Parser): NamedType {
  const type = parseType(p);
  if (type.kind === 'NamedType' && !type.isNullable) return type;
  p.fail(
    'bad-supertype',
    type.span,
    type.isNullable ? "a supertype can't be nullable" : 'a supertype must be a class',
  );
}

function parseMixinsClause(p: Parser): NamedType[] {
  return p.eat('with') ? p.commaSeparated(parseSupertype) : [];
}

function parseInterfacesClause(p: Parser): NamedType[] {
  return p.eatWord('implements') ? p.commaSeparated(parseSupertype) : [];
}

function parseClass(p: Parser, opening: Opening): Declaration {
  const { first, annotations, modifiers } = opening;
  checkModifiers(p, opening, validClassModifiers, 'class');
  const name = p.typeIdentifier('a class');
  const typeParameters = parseTypeParameters(p);
  const isMixinApplication = p.eat('=');
  const superclass = isMixinApplication || p.eat('extends') ? parseSupertype(p) : undefined;
  if (superclass && p.at(','))
    p.fail('bad-supertype', p.spanOf(p.peek()), 'a class can extend only one class');
  if (isMixinApplication && !p.at('with')) p.expected("'with'");
  const mixins = parseMixinsClause(p);
  const interfaces = parseInterfacesClause(p);
  p.expect(isMixinApplication ? ';' : '{');
  const members = isMixinApplication ? () => [] : parseMembers(p, { kind: 'class', name: name.name });
  return {
    kind: 'ClassDeclaration',
    span: p.spanFrom(first),
    annotations,
    name,
    isAbstract: modifiers.includes('abstract'),
    modifier: (['sealed', 'final', 'base', 'interface'] as const).find((word) => modifiers.includes(word)),
    isMixinClass: modifiers.includes('mixin'),
    isMixinApplication,
    typeParameters,
    superclass,
    mixins,
    interfaces,
    get members() {
      return members();
    },
  };
}

function parseMixin(p: Parser, opening: Opening): Declaration {
  checkModifiers(p, opening, /^(?:base)?$/, 'mixin');
  const name = p.typeIdentifier('a mixin');
  const typeParameters = parseTypeParameters(p);
  const onTypes = p.eatWord('on') ? p.commaSeparated(parseSupertype) : [];
  const interfaces = parseInterfacesClause(p);
  p.expect('{');
  const members = parseMembers(p, { kind: 'mixin', name: name.name });
  return {
    kind: 'MixinDeclaration',
    span: p.spanFrom(opening.first),
    annotations: opening.annotations,
    name,
    isBase: opening.modifiers.includes('base'),
    typeParameters,
    onTypes,
    interfaces,
    get members() {
      return members();
    },
  };
}

function parseEnum(p: Parser, opening: Opening): Declaration {
  checkModifiers(p, opening, /^$/, 'enum');
  const name = p.typeIdentifier('an enum');
  const container = { kind: 'enum', name: name.name } as const;
  if (!p.at('{')) p.require('enhancedEnums');
  const typeParameters = parseTypeParameters(p);
  const mixins = parseMixinsClause(p);
  const interfaces = parseInterfacesClause(p);
  p.expect('{');
  const values = [parseEnumValue(p)];
  while (p.eat(',') && !p.at(';') && !p.at('}')) values.push(parseEnumValue(p));
  for (const value of values) checkMemberName(p, value.name, container);
  if (!p.eat(';') && !p.at('}')) p.expected("',', ';' or '}'");
  if (!p.at('}')) p.require('enhancedEnums');
  const members = parseMembers(p, container);
  return {
    kind: 'EnumDeclaration',
    span: p.spanFrom(opening.first),
    annotations: opening.annotations,
    name,
    typeParameters,
    mixins,
    interfaces,
    values,
    get members() {
      return members();
    },
  };
}

function parseEnumValue(p: Parser): EnumValue {
  const annotations = parseAnnotations(p);
  const name = p.identifier('a value of the enum');
  const hasArguments = p.at('<') || p.at('.') || p.at('(');
  if (hasArguments) p.require('enhancedEnums');
  const typeArguments = parseOptionalTypeArguments(p);
  const constructorName = parseConstructorSuffix(p);
  const list = hasArguments ? parseArguments(p) : undefined;
  return {
    kind: 'EnumValue',
    span: p.spanFrom(name.span),
    annotations,
    name,
    typeArguments,
    constructorName,
    arguments: list,
  };
}

function atExtension(p: Parser): boolean {
  if (!p.atWord('extension')) return false;
  return p.at('identifier', 1) || (p.at('<', 1) && p.isWordAt(skipBracket(p, p.index + 1), 'on'));
}

function parseExtension(p: Parser, annotations: readonly Annotation[]): Declaration {
  // In every version, so no extension can be called `type`.
  if (p.atWord('type', 1)) return parseExtensionType(p, annotations);
  const keyword = p.advance();
  const afterName = p.at('<', 1) ? skipBracket(p, p.index + 1) : p.index + 1;
  const isNamed = p.at('identifier') && (!p.atWord('on') || p.isWordAt(afterName, 'on'));
  const name = isNamed ? p.typeIdentifier('an extension') : undefined;
  const typeParameters = parseTypeParameters(p);
  if (!p.eatWord('on')) p.expected("'on'");
  const onType = parseType(p);
  p.expect('{');
  const members = parseMembers(p, { kind: 'extension', name: name?.name });
  return {
    kind: 'ExtensionDeclaration',
    span: p.spanFrom(keyword),
    annotations,
    name,
    typeParameters,
    onType,
    get members() {
      return members();
    },
  };
}

function parseExtensionType(p: Parser, annotations: readonly Annotation[]): Declaration {
  checkExtensionTypeAhead(p);
  const keyword = p.advance();
  p.require('extensionTypes', keyword);
  p.advance();
  const isConst = p.eat('const');
  const name = p.typeIdentifier('an extension type');
  const container = { kind: 'extension type', name: name.name } as const;
  const typeParameters = parseTypeParameters(p);
  const { representation, primaryConstructor } = parseRepresentation(p, name, isConst);
  for (const field of representation.variables) checkMemberName(p, field.name, container);
  const interfaces = parseInterfacesClause(p);
  p.expect('{');
  const members = parseMembers(p, container);
  return {
    kind: 'ExtensionTypeDeclaration',
    span: p.spanFrom(keyword),
    annotations,
    name,
    typeParameters,
    representation,
    primaryConstructor,
    interfaces,
    get members() {
      return members();
    },
  };
}

/** `typedef (int, int) F();` has a record for its result, while `typedef() {}` is a function. */
function atTypedef(p: Parser): boolean {
  if (!p.atWord('typedef')) return false;
  if (!p.at('(', 1)) return p.at('identifier', 1) || p.at('void', 1);
  const next = skipBracket(p, p.index + 1);
  return p.kindAt(next) === '?' || (p.kindAt(next) === 'identifier' && !startsBody(p, next));
}

function parseTypedef(p: Parser, annotations: readonly Annotation[]): Declaration {
  const keyword = p.advance();
  const returnType = parseOptionalType(p);
  const name = p.typeIdentifier('a type');
  const typeParameters = parseTypeParameters(p);
  const isAlias = !returnType && p.eat('=');
  if (!isAlias && !p.at('(')) p.expected(returnType ? "'('" : "'='");
  const type = isAlias ? parseType(p) : parseSignature(p, returnType, name);
  if (isAlias && (type.kind !== 'FunctionType' || type.isNullable))
    p.require('nonfunctionTypeAliases', keyword);
  if (!isAlias && type.isNullable)
    p.error('unexpected-token', type.span, "this form of 'typedef' can't end with '?'");
  p.expectSemicolon();
  return { kind: 'TypedefDeclaration', span: p.spanFrom(keyword), annotations, name, typeParameters, type };
}
