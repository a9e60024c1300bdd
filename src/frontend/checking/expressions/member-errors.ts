/** Says why a value has no usable member of some name. */
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type { Access, MemberElement } from '../../declarations/elements.ts';
import { isVisible, selectorName } from '../../declarations/scope.ts';
import type { Checked, Context } from '../context.ts';
import { aValueOf, didYouMean, noteAt, quoteType } from '../wording.ts';
import { findExtension } from './extensions.ts';
import { classTypeOf, type Name } from './members.ts';
import { fieldNamesOf } from './records.ts';

export function reportMissing(cx: Context, receiver: Checked, name: Name, access: Access): Checked {
  const classType = classTypeOf(cx, receiver.type);
  const key = selectorName(name.name, cx.scope.library);
  const obstacle = receiver.reference?.obstacle?.();
  const isCall = key === 'call' && classType === cx.types.function && access === 'read';
  const nonNull = cx.system.nonNull(receiver.type);
  const isField = fieldNamesOf(cx.system.resolveBound(nonNull)).includes(key);
  if (isField && access === 'write') {
    return cx.error(
      'not-assignable',
      name.span,
      `'${key}' can't be assigned, because a record never changes`,
    );
  }
  const existsUnlessNull =
    isCall ||
    isField ||
    cx.declarations.lookupMember(classType, key, access) ||
    (nonNull !== receiver.type && findExtension(cx, nonNull, name));
  if (!existsUnlessNull) return reportUnknown(cx, receiver.type, classType, name, access);
  const action = isCall ? 'be called' : `be used with '${spelling(name.name)}'`;
  const isOperator = spelling(name.name) !== name.name || !/^[\w$]/.test(name.name);
  return cx.error(
    'maybe-null',
    name.span,
    `${aValueOf(receiver.type)} can't ${action}, because it may be null`,
    {
      notes: obstacle ? [obstacle] : [],
      help: `test it for null first, or use ${isOperator || isCall ? "'!'" : "'?.' or '!'"}`,
    },
  );
}

export function reportUnknown(
  cx: Context,
  type: Type,
  classType: InterfaceType,
  { name, span }: Name,
  access: Access,
): Checked {
  const { declarations } = cx;
  const cls = declarations.classOf(classType.class);
  const key = selectorName(name, cx.scope.library);
  const other = declarations.lookupMember(classType, key, access === 'read' ? 'write' : 'read')?.element;
  if (other) return reportWrongAccess(cx, other, span, access);
  if (declarations.reportMissingMember(cls, name, 'instance', span)) return cx.invalid(span);
  const hidden = declarations
    .instanceMembers(cls)
    .some((own) => own.name === name && !isVisible(own, cx.scope.library));
  if (hidden && !cls.library.isPlatform) {
    return cx.error('private-member', span, `'${name}' of ${quoteType(type)} is private to another library`);
  }
  const noun = /^[\w$]+$/.test(name) ? 'member' : 'operator';
  const isStatic = declarations.lookupStatic(cls, key, access) !== undefined;
  const hasBound = type.kind === 'Variable';
  return cx.error('unknown-member', span, `${quoteType(type)} has no ${noun} '${spelling(name)}'`, {
    notes: hasBound
      ? [{ message: `it has only the members of its bound, ${quoteType(type.variable.bound)}` }]
      : [],
    help: isStatic
      ? `it is static: write '${cls.name}.${name}'`
      : didYouMean(name, [...fieldNamesOf(type), ...visibleMemberNames(cx, classType)]),
  });
}

/** `other` is the side of the name that exists. */
export function reportWrongAccess(cx: Context, other: MemberElement, span: Span, access: Access): Checked {
  const notes = other.library.isPlatform ? [] : [noteAt(other, 'it is declared here')];
  if (access === 'read') {
    return cx.error('no-getter', span, `'${other.name}' can't be read, because it has only a setter`, {
      notes,
    });
  }
  let reason = other.kind === 'getter' ? 'has no setter' : 'is a function';
  if (other.kind === 'variable') reason = other.isConst ? 'is a constant' : 'is final';
  return cx.error('not-assignable', span, `'${other.name}' can't be assigned, because it ${reason}`, {
    notes,
  });
}

export function visibleMemberNames(cx: Context, type: InterfaceType): string[] {
  return cx.declarations
    .instanceMembers(cx.declarations.classOf(type.class))
    .filter((member) => isVisible(member, cx.scope.library))
    .map(({ name }) => name);
}

export function spelling(name: string): string {
  return name === 'unary-' ? '-' : name;
}
