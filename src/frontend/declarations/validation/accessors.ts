/** In older versions of Dart, the type of a getter must be a subtype of that of the setter with its name. */
import type { Span } from '../../../support/source.ts';
import type { Context } from '../context.ts';
import type { ClassElement, ExtensionElement, Library, MemberElement, MemberSignature } from '../elements.ts';
import { memberType } from '../inheritance/member-lookup.ts';

export function checkStaticAccessors(
  context: Context,
  library: Library,
  members: readonly MemberElement[],
): void {
  if (library.version.has('unrelatedAccessorTypes')) return;
  checkDeclared(
    context,
    library,
    members.filter(({ isStatic }) => isStatic),
  );
}

/** Dart's compilers leave out a static field that has a setter beside it. */
export function checkExtensionAccessors(context: Context, { library, members }: ExtensionElement): void {
  if (!library.version.has('unrelatedAccessorTypes'))
    checkDeclared(
      context,
      library,
      members.filter(({ kind }) => kind !== 'variable'),
    );
}

/** Either of the two may be inherited. */
export function checkInstanceAccessors(context: Context, cls: ClassElement, name: string): void {
  if (cls.library.version.has('unrelatedAccessorTypes')) return;
  const getter = context.members.inInterface(cls.thisType, name, 'read');
  const setter = context.members.inInterface(cls.thisType, name, 'write');
  if (!getter || !setter) return;
  const containerOf = ({ owner, extension }: MemberElement): unknown => owner ?? extension;
  const own = [getter.element, setter.element].find((one) => containerOf(one) === cls && !one.origin);
  // A pair that comes whole from one class has answered to the rules of that class's library.
  if (own || containerOf(getter.element) !== containerOf(setter.element)) {
    checkPair(context, cls.library, getter, setter, (own ?? cls).span);
  }
}

function checkDeclared(context: Context, library: Library, members: readonly MemberElement[]): void {
  const setters = new Map(
    members.filter(({ kind }) => kind === 'setter').map((setter) => [setter.name, setter]),
  );
  const signatureOf = (element: MemberElement): MemberSignature => ({ element, type: memberType(element) });
  for (const getter of members) {
    const setter =
      getter.kind === 'getter' || getter.kind === 'variable' ? setters.get(getter.name) : undefined;
    if (setter) checkPair(context, library, signatureOf(getter), signatureOf(setter), getter.span);
  }
}

function checkPair(
  { types, diagnostics }: Context,
  { version }: Library,
  getter: MemberSignature,
  setter: MemberSignature,
  span: Span,
): void {
  if (!types.isSubtype(getter.type, setter.type))
    version.require('unrelatedAccessorTypes', span, diagnostics);
}
