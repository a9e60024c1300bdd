import type { Span } from '../../../support/source.ts';
import type { ConstructorDeclaration, ConstructorInitializer, Identifier } from '../ast.ts';
import { parseDeclarationBody } from './bodies.ts';
import { parseExpression } from './expressions.ts';
import { parseParameters } from './parameters.ts';
import type { Parser } from './parser.ts';
import { parseArguments } from './selectors.ts';
import { parseAssert } from './statements.ts';
import { parseConstructorName } from './types.ts';
import type { DeclarationHead } from './variables.ts';

export function parseConstructor(
  p: Parser,
  { first, annotations, modifiers }: DeclarationHead,
): ConstructorDeclaration {
  modifiers.allowOnly(['external', 'const', 'factory'], 'a constructor');
  const isFactory = modifiers.has('factory');
  const className = p.identifier("the class's name");
  const name = parseConstructorSuffix(p);
  if (p.at('<'))
    p.fail('misplaced-type-parameters', p.spanOf(p.peek()), "a constructor can't have type parameters");
  const parameters = parseParameters(p, isFactory ? 'function' : 'generative constructor');
  const initializers = p.eat(':') ? p.withoutClosures(() => p.commaSeparated(parseInitializer)) : [];
  const redirectsTo = p.eat('=') ? parseConstructorName(p) : undefined;
  if (redirectsTo && !p.at(';')) p.expected("';'");
  const body = parseDeclarationBody(p);
  const declaration: ConstructorDeclaration = {
    kind: 'ConstructorDeclaration',
    span: p.spanFrom(first),
    annotations,
    isConst: modifiers.has('const'),
    isFactory,
    isExternal: modifiers.has('external'),
    className,
    name,
    parameters,
    initializers,
    redirectsTo,
    body,
  };
  const report: Report = (span, message) => p.error('bad-constructor', span, message);
  if (body.kind === 'BlockBody' && body.isGenerator)
    report(className.span, "a constructor can't be a generator");
  else if (body.kind !== 'EmptyBody' && body.isAsync)
    report(className.span, "a constructor can't be 'async'");
  if (isFactory) checkFactory(declaration, p.input.isPlatform, report);
  else checkGenerative(declaration, report);
  return declaration;
}

/** An optional `.name`, where `.new` is the same as none. */
export function parseConstructorSuffix(p: Parser): Identifier | undefined {
  const name = p.eat('.') ? p.identifierOrNew() : undefined;
  return name?.name === 'new' ? undefined : name;
}

function parseInitializer(p: Parser): ConstructorInitializer {
  const first = p.peek();
  if (first.kind === 'assert') return parseAssert(p);
  if (first.kind === 'super' || (first.kind === 'this' && (p.at('(', 1) || p.at('(', 3)))) {
    p.advance();
    const name = parseConstructorSuffix(p);
    const list = parseArguments(p);
    const kind = first.kind === 'super' ? 'SuperInitializer' : 'RedirectingInitializer';
    return { kind, span: p.spanFrom(first), name, arguments: list };
  }
  if (p.eat('this')) p.expect('.');
  const name = p.identifier('an initializer');
  p.expect('=');
  const value = parseExpression(p);
  return { kind: 'FieldInitializer', span: p.spanFrom(first), name, value };
}

type Report = (span: Span, message: string) => void;

/** The platform's `fromEnvironment` factories are const, with a body for the calls that are not. */
function checkFactory(factory: ConstructorDeclaration, isPlatform: boolean, report: Report): void {
  const { span } = factory.className;
  if (factory.initializers[0]) report(factory.initializers[0].span, "a factory can't have initializers");
  if (factory.redirectsTo) {
    for (const { defaultValue } of factory.parameters) {
      if (defaultValue)
        report(defaultValue.span, "a redirecting factory can't have default values: its target's apply");
    }
  } else if (!factory.isExternal) {
    if (factory.isConst && !isPlatform)
      report(span, "a const factory must redirect to a const constructor with '='");
    else if (factory.body.kind === 'EmptyBody')
      report(span, 'a factory needs a body, or a constructor to redirect to');
  }
}

function checkGenerative(declaration: ConstructorDeclaration, report: Report): void {
  const { body, initializers, redirectsTo } = declaration;
  if (redirectsTo) report(redirectsTo.span, "only a factory can redirect with '='");
  if (body.kind === 'ExpressionBody') report(body.span, "a generative constructor can't return a value");
  else if (declaration.isConst && body.kind === 'BlockBody')
    report(body.span, "a const constructor can't have a body");

  const redirection = initializers.find(({ kind }) => kind === 'RedirectingInitializer');
  if (!redirection) {
    const early = initializers.slice(0, -1).find(({ kind }) => kind === 'SuperInitializer');
    if (early) report(early.span, "the call of 'super' must be the last initializer");
    return;
  }
  const other = initializers.find((initializer) => initializer !== redirection);
  if (other) report(other.span, "a redirecting constructor can't have other initializers");
  if (body.kind === 'BlockBody') report(body.span, "a redirecting constructor can't have a body");
  for (const { receiver, span } of declaration.parameters) {
    if (receiver) report(span, `a redirecting constructor can't have a '${receiver}.' parameter`);
  }
}
