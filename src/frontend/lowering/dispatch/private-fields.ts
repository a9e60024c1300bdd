/**
 * A private field of the platform is accessed directly. No user's class can replace it, and the
 * platform's own must not: that is checked with the rest of `lib/`, not in each compilation.
 */
import type { Diagnostics } from '../../../support/diagnostics.ts';
import type { Declarations } from '../../declarations/declarations.ts';
import type { MemberElement } from '../../declarations/elements.ts';

export function isPrivatePlatformField({ kind, library, name, isAbstract, owner }: MemberElement): boolean {
  // Each application of a mixin has a field of its own.
  const isMixin =
    owner?.form === 'mixin' || (owner?.ast.kind === 'ClassDeclaration' && owner.ast.isMixinClass);
  return kind === 'variable' && library.isPlatform && name.startsWith('_') && !isAbstract && !isMixin;
}

export function checkPrivateFields(declarations: Declarations, diagnostics: Diagnostics): void {
  for (const cls of declarations.platformLibraries.flatMap(({ elements }) => elements)) {
    if (cls.kind !== 'class' || cls.isAbstract || cls.representation) continue;
    const supertypes = [...declarations.types.supertypesOf(cls.def).keys()];
    for (const field of supertypes.flatMap((def) => declarations.classOf(def).fields)) {
      const accesses = field.hasSetter ? (['read', 'write'] as const) : (['read'] as const);
      const isKept = accesses.every(
        (access) => declarations.lookupConcrete(cls.thisType, field.selectorName, access)?.element === field,
      );
      if (isKept || !isPrivatePlatformField(field)) continue;
      diagnostics.error(
        'private-field-replaced',
        cls.span,
        `'${cls.name}' must inherit the field '${field.irName}'`,
      );
    }
  }
}
