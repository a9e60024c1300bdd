/** The members of classes, mixins, enums, extensions and extension types, and their top-level counterparts. */
import type { Annotation, FunctionDeclaration, Identifier, Member, VariableDeclaration } from '../ast.ts';
import { parseAnnotations } from './annotations.ts';
import { parseConstructor } from './constructors.ts';
import { defer } from './deferred.ts';
import { functionFormAt, parseFunction, requireBody } from './functions.ts';
import { skipParameters } from './lookahead.ts';
import { parseModifiers } from './modifiers.ts';
import type { Parser } from './parser.ts';
import { parseSequence } from './recovery.ts';
import { parseOptionalType } from './types.ts';
import { type DeclarationHead, parseVariables } from './variables.ts';

export interface Container {
  readonly kind: 'class' | 'mixin' | 'enum' | 'extension' | 'extension type';
  readonly name: string | undefined;
}

/** The members and the closing brace. Those of the core library are parsed when the result is called. */
export function parseMembers(p: Parser, container: Container): () => readonly Member[] {
  const parseAll = (inner: Parser): Member[] => parseSequence(inner, () => parseMember(inner, container));
  const deferred = p.at('deferred') ? defer(p, parseAll) : undefined;
  const members = parseAll(p);
  p.expect('}');
  return deferred ?? (() => members);
}

function parseMember(p: Parser, container: Container): Member {
  const annotations = parseAnnotations(p);
  const first = p.peek();
  const modifiers = parseModifiers(p);
  if (p.at('class') || p.at('enum') || (p.atWord('typedef') && !p.at('(', 1) && !p.at('<', 1))) {
    p.fail(
      'misplaced-declaration',
      p.spanOf(p.peek()),
      `'${p.peek().text}' declarations belong at the top level`,
    );
  }
  if (modifiers.has('factory') || atConstructor(p, container)) {
    return parseConstructorOf(p, { first, annotations, modifiers, type: undefined }, container);
  }
  const head = { first, annotations, modifiers, type: parseOptionalType(p) };
  const form = functionFormAt(p);
  return form ? parseMethod(p, head, form, container) : parseField(p, head, container);
}

function atConstructor(p: Parser, container: Container): boolean {
  if (!p.at('identifier')) return false;
  const isNamed = p.at('.', 1) && !p.atWord('Function', 2);
  const afterParameters = p.kindAt(skipParameters(p, p.index + (isNamed ? 3 : 1)));
  if (afterParameters === 'end' && !p.at('(', isNamed ? 3 : 1)) return false;
  return isNamed || p.peek().text === container.name || afterParameters === ':';
}

function parseConstructorOf(p: Parser, head: DeclarationHead, container: Container): Member {
  const declaration = parseConstructor(p, head);
  const report = (message: string): void => p.error('bad-constructor', declaration.className.span, message);
  if (container.kind === 'mixin') report("a mixin can't have constructors");
  else if (container.kind === 'extension') report("an extension can't have constructors");
  else if (declaration.className.name !== container.name)
    report(`a constructor of '${container.name}' must start with that name`);
  else if (container.kind === 'enum' && !declaration.isFactory && !declaration.isConst) {
    report("a generative constructor of an enum must be 'const'");
  }
  return declaration;
}

function parseMethod(
  p: Parser,
  head: DeclarationHead,
  form: FunctionDeclaration['form'],
  container: Container,
): Member {
  if (form === 'operator') head.modifiers.allowOnly(['external'], 'an operator');
  else head.modifiers.allowOnly(['external', 'static'], `a ${form === 'function' ? 'method' : form}`);
  const isVirtual = !head.modifiers.has('static') && !isResolvedStatically(container);
  const method = parseFunction(p, head, form, isVirtual ? 'instance method' : 'function');
  checkMemberName(p, method.name, container);
  return isVirtual ? method : requireBody(p, method);
}

function isResolvedStatically({ kind }: Container): boolean {
  return kind === 'extension' || kind === 'extension type';
}

export function checkMemberName(p: Parser, { name, span }: Identifier, container: Container): void {
  if (name === container.name)
    p.error('member-named-like-class', span, `a member can't have the name of its ${container.kind}`);
}

function parseField(p: Parser, head: DeclarationHead, container: Container): Member {
  head.modifiers.allowOnly(
    ['external', 'abstract', 'static', 'covariant', 'late', 'const', 'final', 'var'],
    'a field',
  );
  const field = parseTerminatedVariables(p, head);
  for (const { name, initializer } of field.variables) {
    checkMemberName(p, name, container);
    const problem = field.isStatic
      ? undefined
      : instanceFieldProblem(field, initializer !== undefined, container);
    if (problem) p.error('bad-field', name.span, problem);
  }
  return field.isStatic ? requireFinalValues(p, field) : field;
}

function instanceFieldProblem(
  field: VariableDeclaration,
  isInitialized: boolean,
  container: Container,
): string | undefined {
  if (isResolvedStatically(container) && !field.isExternal)
    return `an ${container.kind} can't have instance fields`;
  if (field.isConst) return "only a static field can be 'const'";
  if (field.isAbstract && isInitialized) return "an abstract field can't have an initializer";
  if (field.isCovariant && field.isFinal && (!field.isLate || isInitialized))
    return "a field with no setter can't be 'covariant'";
  return undefined;
}

function requireFinalValues(p: Parser, declaration: VariableDeclaration): VariableDeclaration {
  if (!declaration.isFinal || declaration.isLate || declaration.isExternal) return declaration;
  for (const { name, initializer } of declaration.variables) {
    if (!initializer)
      p.error('missing-initializer', name.span, `the final variable '${name.name}' needs a value`);
  }
  return declaration;
}

export function parseTopLevelMember(
  p: Parser,
  annotations: readonly Annotation[],
): FunctionDeclaration | VariableDeclaration {
  const head = { first: p.peek(), annotations, modifiers: parseModifiers(p), type: parseOptionalType(p) };
  const form = functionFormAt(p);
  if (form === 'operator')
    p.fail('misplaced-declaration', p.spanOf(p.peek()), 'an operator must be declared inside a class');
  if (form) {
    head.modifiers.allowOnly(['external'], 'a top-level function');
    return requireBody(p, parseFunction(p, head, form, 'function'));
  }
  head.modifiers.allowOnly(['external', 'late', 'const', 'final', 'var'], 'a top-level variable');
  return requireFinalValues(p, parseTerminatedVariables(p, head));
}

function parseTerminatedVariables(p: Parser, head: DeclarationHead): VariableDeclaration {
  const variables = parseVariables(p, head);
  p.expectSemicolon();
  return { ...variables, span: p.spanFrom(head.first) };
}
