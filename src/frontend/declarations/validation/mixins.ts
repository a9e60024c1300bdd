/** What a mixin asks of its `on` types, and of the superclass that it is applied to. */
import { substituteArguments } from '../../../ir/types/substitution.ts';
import type { InterfaceType } from '../../../ir/types/type.ts';
import type { Context } from '../context.ts';
import type { ClassElement } from '../elements.ts';
import { selectorName } from '../scope.ts';
import { listed, noteAt, quoteMember, quoteType } from '../wording.ts';
import { overrideMismatch } from './overrides.ts';
import { superUsesIn } from './super-uses.ts';

/** The `on` types must make one interface, whatever the mixin overrides. */
export function validateMixin(context: Context, mixin: ClassElement): void {
  const { members } = context;
  if (mixin.onTypes.length < 2) return;
  for (const name of members.names(mixin)) {
    for (const access of ['read', 'write'] as const) {
      const candidates = members.inEach(mixin.onTypes, name, access);
      if (candidates.length < 2 || members.combine(candidates, access)) continue;
      const rivals = listed(candidates.map(({ element }) => quoteMember(element)));
      const message = `'${mixin.name}' inherits ${rivals}, and none of them is a valid override of the rest`;
      context.diagnostics.error('inconsistent-inheritance', mixin.span, message);
    }
  }
}

export function validateApplication(context: Context, application: ClassElement, type: InterfaceType): void {
  const { types, diagnostics, members } = context;
  const { superclass } = application.def;
  if (!superclass || context.isIncomplete(application)) return;
  const mixin = context.classOf(type.class);
  const refuse = (reason: string): string =>
    `'${mixin.name}' can't be mixed into '${superclass.class.displayName}', which ${reason}`;
  const unmet = mixin.onTypes
    .map((written) => substituteArguments(types, written, type))
    .find((wanted) => wanted !== types.object && !types.isSubtype(superclass, wanted));
  if (unmet) {
    const advice = noteAt(mixin.span, "the mixin's 'on' clause asks for one");
    diagnostics.error(
      'mixin-constraint',
      application.span,
      refuse(`isn't a subtype of ${quoteType(unmet)}`),
      advice,
    );
    return;
  }
  for (const { name: written, access, span } of mixin.library.isPlatform ? [] : superUsesIn(mixin.ast)) {
    const name = selectorName(written, mixin.library);
    const declared = members.afterSuper(mixin, name, access);
    if (!declared) continue;
    const wanted = { element: declared.element, type: substituteArguments(types, declared.type, type) };
    const concrete = members.concrete(superclass, name, access);
    const covariant = context.covariance.of(application, name, access).byDeclaration;
    const mismatch = concrete && overrideMismatch(types, concrete, wanted, access, covariant);
    if (concrete && !mismatch) continue;
    const subject = `${access === 'write' ? 'the setter ' : ''}'${written}'`;
    const reason = mismatch
      ? `has an implementation of ${subject} that doesn't fit: ${mismatch.reason}`
      : `has no implementation of ${subject}`;
    diagnostics.error(
      'mixin-super-member',
      application.span,
      refuse(reason),
      noteAt(span, 'the mixin uses it here'),
    );
  }
}
