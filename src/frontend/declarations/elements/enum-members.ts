/**
 * The members that an enum declares without saying so. `enum E { a(1), b }` has, in this order:
 *
 *   static const a = E(1);
 *   static const b = E();
 *   static const List<E> values = [a, b];
 *   get _enumName => 'E';                    // private to the platform, for `toString`
 */

import type { Type } from '../../../ir/types/type.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import type { ClassElement, MemberElement } from '../elements.ts';
import { accessorSyntax, constantSyntax, identifier } from '../synthetic-syntax.ts';
import { applyType } from '../types/resolution.ts';
import { withoutMarks } from '../types/variance.ts';
import { createMembers } from './members.ts';

export function enumMembers(
  context: Context,
  cls: ClassElement,
  { values }: ast.EnumDeclaration,
): MemberElement[] {
  const { library, span, name } = cls;
  const isGeneric = cls.ast.typeParameters.length > 0;
  const constants = values.flatMap((value, enumIndex) => {
    const syntax = constantSyntax(value.name, creationOf(cls, value), value.annotations);
    return createMembers(context, syntax, library, cls, {
      enumIndex,
      type: () => (isGeneric ? undefined : cls.thisType),
    });
  });
  const elements = values.map((value) => value.name);
  const list = { kind: 'ListLiteral', span, isConst: true, typeArguments: undefined, elements } as const;
  const rawType = (): Type =>
    withoutMarks(
      context.types,
      context.publication.resolve(() => applyType(context, cls, undefined, span, 'well')),
    );
  const nameBody = {
    kind: 'ExpressionBody',
    isAsync: false,
    span,
    expression: { kind: 'StringLiteral', span, value: name },
  } as const;
  const platform = context.platformClass('_Enum').library;
  return [
    ...constants,
    ...createMembers(context, constantSyntax({ name: 'values', span }, list, []), library, cls, {
      type: () => context.types.list(rawType()),
    }),
    ...createMembers(context, accessorSyntax('getter', { name: '_enumName', span }, nameBody), platform, cls),
  ];
}

function creationOf(cls: ClassElement, value: ast.EnumValue): ast.InstanceCreation {
  const { span, typeArguments } = value;
  const name = identifier({ name: cls.name, span: value.name.span });
  const type = {
    kind: 'NamedType',
    span,
    prefix: undefined,
    name,
    typeArguments,
    isNullable: false,
  } as const;
  return {
    kind: 'InstanceCreation',
    span,
    isConst: true,
    constructorName: { kind: 'ConstructorName', span, type, name: value.constructorName },
    arguments: value.arguments ?? { kind: 'ArgumentList', span, items: [] },
  };
}
