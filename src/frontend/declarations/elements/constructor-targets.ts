/** Finds the constructor that another one calls or redirects to. */
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import type { ClassElement, ConstructorElement } from '../elements.ts';
import { isVisible } from '../scope.ts';
import { findTypeElement } from '../types/resolution.ts';
import { reportMissingMember } from '../unsupported.ts';
import { noteAt, quoteMember, suggestion } from '../wording.ts';

export function redirectionOf({ ast }: ConstructorElement): ast.RedirectingInitializer | undefined {
  return ast?.initializers.find((initializer) => initializer.kind === 'RedirectingInitializer');
}

export function superCallOf({ ast }: ConstructorElement): ast.SuperInitializer | undefined {
  return ast?.initializers.find((initializer) => initializer.kind === 'SuperInitializer');
}

export function findSuperTarget(context: Context, from: ConstructorElement): ConstructorElement | undefined {
  const { owner } = from;
  const { superclass } = owner;
  if (!superclass || from.isFactory || from.isExternal || redirectionOf(from)) return undefined;
  if (owner.form === 'enum' || context.incompleteClasses.has(owner.def)) return undefined;
  const call = superCallOf(from);
  const span = call?.span ?? from.span;
  if (!call && !superclass.constructors.has('new')) {
    const message = `'${superclass.name}' has no unnamed constructor for ${quoteMember(from)} to call`;
    const help = `call one of the constructors of '${superclass.name}' with ': super.name(...)'`;
    context.diagnostics.error('unknown-constructor', span, message, { help });
    return undefined;
  }
  return generativeOnly(context, findConstructor(context, from, superclass, call?.name, span), span);
}

export function findRedirectTarget(
  context: Context,
  from: ConstructorElement,
): ConstructorElement | undefined {
  const written = from.ast?.redirectsTo;
  if (written) return findFactoryTarget(context, from, written);
  const call = redirectionOf(from);
  if (!call) return undefined;
  return generativeOnly(context, findConstructor(context, from, from.owner, call.name, call.span), call.span);
}

function findFactoryTarget(
  context: Context,
  from: ConstructorElement,
  written: ast.ConstructorName,
): ConstructorElement | undefined {
  const { type, name } = disambiguate(written, from);
  const element = findTypeElement(context, type, from.scope, !from.isConst);
  if (!element) return undefined;
  const aliased = element.kind === 'typedef' ? element.aliased : undefined;
  if (aliased === context.errorType) return undefined;
  const cls = aliased?.kind === 'Interface' ? context.classOf(aliased.class) : element;
  if (cls.kind !== 'class') {
    context.diagnostics.error('not-a-class', type.span, `'${element.name}' isn't a class`);
    return undefined;
  }
  const target = findConstructor(context, from, cls, name, written.span);
  if (!target || target.isFactory || (!cls.isAbstract && cls.form !== 'enum')) return target;
  const reason = `'${cls.name}' is ${cls.isAbstract ? 'abstract' : 'an enum'}`;
  const message = `a factory can't redirect to ${quoteMember(target)}, because ${reason}`;
  context.diagnostics.error('abstract-instantiation', written.span, message);
  return undefined;
}

/** `a.b` is constructor `b` of class `a`, unless `a` is an import prefix. */
function disambiguate(written: ast.ConstructorName, { scope }: ConstructorElement): ast.ConstructorName {
  const { type, name } = written;
  const { prefix } = type;
  if (!prefix || name || type.typeArguments || scope.lookup(prefix.name)?.read?.kind === 'prefix')
    return written;
  return { ...written, type: { ...type, prefix: undefined, name: prefix }, name: type.name };
}

function findConstructor(
  context: Context,
  from: ConstructorElement,
  cls: ClassElement,
  written: ast.Identifier | undefined,
  span: Span,
): ConstructorElement | undefined {
  const name = written?.name ?? 'new';
  const target = cls.constructors.get(name);
  if (target && isVisible(target, from.library)) return target;
  if (reportMissingMember(context, cls, name, 'static', span)) return undefined;
  const wanted = name === 'new' ? 'unnamed constructor' : `constructor named '${name}'`;
  const others = [...cls.constructors.values()].filter((other) => isVisible(other, from.library));
  const advice = suggestion(
    name,
    others.map((other) => other.name),
  );
  context.diagnostics.error('unknown-constructor', span, `'${cls.name}' has no ${wanted}`, advice);
  return undefined;
}

function generativeOnly(
  context: Context,
  target: ConstructorElement | undefined,
  span: Span,
): ConstructorElement | undefined {
  if (!target?.isFactory) return target;
  const message = `${quoteMember(target)} is a factory, so a generative constructor can't call it`;
  context.diagnostics.error(
    'factory-as-generative',
    span,
    message,
    noteAt(target.span, 'it is declared here'),
  );
  return undefined;
}
