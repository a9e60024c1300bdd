/** What a name, or a chain of names, stands for, before it is read, called or assigned. */
import type { Type } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type {
  Access,
  ClassElement,
  Element,
  ExtensionElement,
  MemberElement,
  PrefixElement,
  TypeElement,
} from '../../declarations/elements.ts';
import { isVisible, type ScopeEntry, selectorName } from '../../declarations/scope.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Checked, Context } from '../context.ts';
import { checked, localGet } from '../nodes.ts';
import type { Local, LocalConstant } from '../scope.ts';
import { didYouMean } from '../wording.ts';
import { ownApplication, type WrittenApplication } from './extensions.ts';
import { reportWrongAccess, visibleMemberNames } from './member-errors.ts';
import { classTypeOf, hasOwnMember, type Name, type Receiver } from './members.ts';

/** `C`, `C<int>` or `T`. */
export interface TypeName {
  readonly kind: 'type';
  readonly element: TypeElement;
  readonly typeArguments: readonly ast.TypeAnnotation[] | undefined;
  readonly span: Span;
}

/** The getter and the setter of a top-level or static name. At least one exists. */
export interface StaticName {
  readonly kind: 'static';
  readonly read: MemberElement | undefined;
  readonly write: MemberElement | undefined;
  readonly span: Span;
}

export type Denotation =
  | TypeName
  | StaticName
  | { readonly kind: 'value'; readonly value: Checked; readonly span: Span }
  | { readonly kind: 'super'; readonly span: Span }
  | { readonly kind: 'prefix'; readonly element: PrefixElement; readonly span: Span }
  | { readonly kind: 'extension'; readonly element: ExtensionElement; readonly span: Span }
  | { readonly kind: 'application'; readonly written: WrittenApplication; readonly span: Span }
  | { readonly kind: 'local'; readonly local: Local | LocalConstant; readonly span: Span }
  | { readonly kind: 'constructor'; readonly type: TypeName; readonly name: Name; readonly span: Span }
  | { readonly kind: 'member'; readonly receiver: Receiver; readonly name: Name; readonly span: Span }
  | {
      readonly kind: 'index';
      readonly receiver: Receiver;
      readonly index: ast.Expression;
      readonly span: Span;
    };

export function denoteValue(value: Checked): Denotation {
  return { kind: 'value', value, span: value.node.span };
}

export function checkThis(cx: Context, span: Span): Checked {
  if (cx.extensionReceiver) {
    const { variable, frame } = cx.extensionReceiver;
    cx.capture(variable, frame);
    return { ...checked(localGet(variable, span)), reference: cx.flow.thisReference };
  }
  if (!cx.hasThis || !cx.owner)
    return cx.error('no-this', span, `'this' can't be used ${placeWithoutThis(cx)}`);
  return { ...checked({ kind: 'This', type: cx.owner.thisType, span }), reference: cx.flow.thisReference };
}

export function resolveName(cx: Context, identifier: ast.Identifier): Denotation {
  const { name, span } = identifier;
  const local = cx.scope.lookup(name);
  if (local?.kind === 'typeParameter') return denoteElement(cx, local, span);
  if (local?.kind === 'upcoming') {
    const notes = [{ message: 'it is declared here', span: local.declaration.span }];
    const id = local.complaint ? 'unshared-variable' : 'used-before-declaration';
    const complaint = local.complaint ?? 'is used before it is declared';
    return denoteValue(cx.error(id, span, `'${name}' ${complaint}`, { notes }));
  }
  if (local) return { kind: 'local', local, span };

  const entry = cx.scope.outside.lookup(name);
  const element = entry?.read ?? entry?.write;
  if (entry && element && !(isMember(element) && !element.isStatic))
    return denoteEntry(cx, entry, element, span);
  if (!element && !mayBeOfThis(cx, name)) return denoteValue(reportUnknownName(cx, identifier));
  if (cx.hasThis) {
    // An extension's own members come before those of the receiver.
    const own = element && cx.extensionReceiver?.extension;
    const application = own?.kind === 'extension' ? ownApplication(own) : undefined;
    return { kind: 'member', receiver: { ...checkThis(cx, span), application }, name: identifier, span };
  }
  const message = `the instance member '${name}' can't be used ${placeWithoutThis(cx)}`;
  return denoteValue(cx.error('no-this', span, message));
}

/** `prefix.name`. */
export function resolveInPrefix(cx: Context, prefix: PrefixElement, { name }: Name, span: Span): Denotation {
  const entry = prefix.scope.lookup(name);
  const element = entry?.read ?? entry?.write;
  if (entry && element) return denoteEntry(cx, entry, element, span);
  const help = didYouMean(name, prefix.scope.names());
  return denoteValue(cx.error('unknown-name', span, `'${prefix.name}' imports no '${name}'`, { help }));
}

/** `C.name`: a static member or a constructor. */
export function resolveInClass(
  cx: Context,
  type: TypeName,
  cls: ClassElement,
  name: Name,
  span: Span,
): Denotation {
  const { declarations } = cx;
  const key = selectorName(name.name, cx.scope.library);
  const read = declarations.lookupStatic(cls, key, 'read');
  const write = declarations.lookupStatic(cls, key, 'write');
  if (!read && (!write || cls.constructors.has(name.name))) return { kind: 'constructor', type, name, span };
  if (!type.typeArguments) return { kind: 'static', read, write, span };
  const message = `'${name.name}' is static, so '${type.element.name}' takes no type arguments here`;
  return denoteValue(cx.error('static-with-type-arguments', type.span, message));
}

/** `E.name`. */
export function resolveInExtension(
  cx: Context,
  extension: ExtensionElement,
  name: Name,
  span: Span,
): Denotation {
  const key = selectorName(name.name, cx.scope.library);
  const read = cx.declarations.lookupStatic(extension, key, 'read');
  const write = cx.declarations.lookupStatic(extension, key, 'write');
  if (read || write) return { kind: 'static', read, write, span };
  const names = extension.members.filter(({ isStatic }) => isStatic).map((member) => member.name);
  const help = extension.declared.has(key)
    ? `apply the extension to a value: '${extension.name}(value).${name.name}'`
    : didYouMean(name.name, names);
  const message = `the extension '${extension.name}' has no static member '${name.name}'`;
  return denoteValue(cx.error('unknown-member', name.span, message, { help }));
}

/** The class whose static members and constructors follow this name. */
export function classNamedBy(cx: Context, { element }: TypeName): ClassElement | undefined {
  if (element.kind === 'class') return element;
  if (element.kind !== 'typedef' || element.aliased.kind !== 'Interface') return undefined;
  return cx.declarations.classOf(element.aliased.class);
}

export function typeNamedBy(cx: Context, { element, typeArguments, span }: TypeName): Type {
  if (element.kind === 'class' || element.kind === 'typedef') {
    const resolved = typeArguments?.map((annotation) => cx.resolveType(annotation));
    return cx.declarations.applyType(element, resolved, span, 'well');
  }
  if (typeArguments)
    return cx.error('type-argument-count', span, `'${element.name}' takes no type arguments`).type;
  return element.kind === 'builtInType' ? element.type : element.variable.type;
}

/** One side of a static name, or nothing after an error. */
export function sideOf(cx: Context, name: StaticName, access: Access): MemberElement | undefined {
  const other = name.read ?? name.write;
  if (!name[access] && other) reportWrongAccess(cx, other, name.span, access);
  return name[access];
}

export function reportUnknownStatic(cx: Context, cls: ClassElement, { name, span }: Name): Checked {
  const { declarations, scope } = cx;
  if (declarations.reportMissingMember(cls, name, 'static', span)) return cx.invalid(span);
  const names = [...cls.constructors.values(), ...cls.members.filter(({ isStatic }) => isStatic)]
    .filter((element) => isVisible(element, scope.library))
    .map((element) => element.name);
  const hidden = cls.constructors.get(name) ?? cls.members.find((member) => member.name === name);
  if (hidden && !cls.library.isPlatform && !isVisible(hidden, scope.library)) {
    return cx.error('private-member', span, `'${cls.name}.${name}' is private to another library`);
  }
  if (name === 'new') {
    const named = names.find((other) => cls.constructors.has(other));
    const help = named && `name one, such as '${cls.name}.${named}'`;
    return cx.error('unknown-constructor', span, `'${cls.name}' has no unnamed constructor`, { help });
  }
  const isInstance = declarations.lookupMember(cls.thisType, selectorName(name, scope.library), 'read');
  return cx.error('unknown-member', span, `'${cls.name}' has no constructor or static member '${name}'`, {
    help: isInstance ? `'${name}' belongs to each instance: use it on an object` : didYouMean(name, names),
  });
}

function denoteEntry(cx: Context, { read, write }: ScopeEntry, element: Element, span: Span): Denotation {
  if (!isMember(element)) return denoteElement(cx, element, span);
  const staticSide = (side: Element | undefined): MemberElement | undefined =>
    side && isMember(side) && side.isStatic ? side : undefined;
  return { kind: 'static', read: staticSide(read), write: staticSide(write), span };
}

function denoteElement(cx: Context, element: Exclude<Element, MemberElement>, span: Span): Denotation {
  if (element.kind === 'prefix') return { kind: 'prefix', element, span };
  if (element.kind === 'extension') return { kind: 'extension', element, span };
  if (element.kind === 'unusable') {
    cx.declarations.reportUnusable(element, span);
    return denoteValue(cx.invalid(span));
  }
  if (element.kind === 'typeParameter' && element.isOutOfReach) {
    const message = `a static member can't use the type parameter '${element.name}' of its class`;
    return denoteValue(cx.error('static-type-parameter', span, message));
  }
  return { kind: 'type', element, typeArguments: undefined, span };
}

function isMember(element: Element): element is MemberElement {
  const { kind } = element;
  return kind === 'function' || kind === 'variable' || kind === 'getter' || kind === 'setter';
}

function thisTypeOf({ owner, extensionReceiver }: Context): Type | undefined {
  return extensionReceiver?.variable.type ?? owner?.thisType;
}

/** A name that no scope declares may be an inherited member of `this`, or an extension's. */
function mayBeOfThis(cx: Context, name: string): boolean {
  const type = thisTypeOf(cx);
  if (!type) return false;
  if (hasOwnMember(cx, cx.system.nonNull(type), name)) return true;
  const { library } = cx.scope;
  return cx.hasThis && cx.declarations.extensionCandidates(library, name).length > 0;
}

function reportUnknownName(cx: Context, { name, span }: ast.Identifier): Checked {
  const { declarations, scope } = cx;
  const type = cx.hasThis ? thisTypeOf(cx) : undefined;
  const classType = type && classTypeOf(cx, type);
  if (
    classType &&
    declarations.reportMissingMember(declarations.classOf(classType.class), name, 'instance', span)
  ) {
    return cx.invalid(span);
  }
  const members = classType ? visibleMemberNames(cx, classType) : [];
  const help =
    name === '_' ? "'_' declares nothing; give it a name" : didYouMean(name, [...scope.names(), ...members]);
  return cx.error('unknown-name', span, `unknown name '${name}'`, { help });
}

function placeWithoutThis({ owner }: Context): string {
  return owner ? 'in static code or before the object is made' : 'outside an instance member';
}
