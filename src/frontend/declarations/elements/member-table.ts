/** The members of a class or an extension, by name. */
import type { Context } from '../context.ts';
import { declare } from '../duplicates.ts';
import type { ClassElement, ExtensionElement, MemberElement } from '../elements.ts';
import { type Namespace, type Scope, type Sides, selectorName } from '../scope.ts';

export function tableOf(
  context: Context,
  members: readonly MemberElement[],
): Map<string, Sides<MemberElement>> {
  const table = new Map<string, Sides<MemberElement>>();
  for (const member of members) declare(context.diagnostics, table, member.selectorName, member);
  return table;
}

export function memberScope(container: ClassElement | ExtensionElement, typeParameters: Namespace): Scope {
  const { library } = container;
  return library.scope.nested(typeParameters).nested({
    get: (name) => container.declared.get(selectorName(name, library)),
    keys: () => container.members.map(({ name }) => name),
  });
}
