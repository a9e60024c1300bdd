import type { Context } from '../context.ts';
import { superCallOf } from '../elements/constructor-targets.ts';
import type { ClassElement } from '../elements.ts';
import { isEnumInterface } from '../inheritance/restricting-supertypes.ts';
import { noteAt, quoteMember } from '../wording.ts';

export function validateEnum({ diagnostics }: Context, cls: ClassElement): void {
  for (const element of cls.constructors.values()) {
    const call = superCallOf(element) ?? element.ast?.parameters.find(({ receiver }) => receiver === 'super');
    if (call) diagnostics.error('invalid-enum', call.span, "a constructor of an enum can't use 'super'");
  }
  for (let above = cls.superclass; above?.isAnonymous; above = above.superclass) {
    const [field] = above.fields;
    if (!field) continue;
    const message = `an enum can't apply a mixin that has a field, such as ${quoteMember(field)}`;
    diagnostics.error('invalid-enum', above.span, message, noteAt(field.span, 'it is declared here'));
  }
}

/** The rules for every subtype of `Enum`, which keep what it promises true of each enum below. */
export function checkEnumInterface(context: Context, cls: ClassElement): void {
  const { diagnostics, members } = context;
  if (cls.library.isPlatform) return;
  if (!context.restricting.of(cls).some(isEnumInterface)) return;
  if (cls.form !== 'enum') cls.library.version.require('enumSubtypes', cls.span, diagnostics);
  if (cls.form === 'class' && !cls.isAbstract) {
    diagnostics.error(
      'invalid-enum',
      cls.span,
      `'${cls.name}' implements 'Enum', so it must be abstract or an enum`,
    );
    return;
  }
  for (const name of ['index', 'hashCode', '==']) {
    const member = members.concrete(cls.thisType, name, 'read')?.element;
    if (!member || member.library.isPlatform) continue;
    const message = `'${cls.name}' is an 'Enum', so it can't have its own implementation of '${name}'`;
    diagnostics.error('invalid-enum', (member.owner === cls ? member : cls).span, message);
  }
  const values = (
    members.inInterface(cls.thisType, 'values', 'read') ??
    members.inInterface(cls.thisType, 'values', 'write')
  )?.element;
  if (values && cls.form !== 'enum') {
    const message = `'${cls.name}' is an 'Enum', so it can't have an instance member called 'values'`;
    diagnostics.error('invalid-enum', (values.owner === cls ? values : cls).span, message);
  }
}
