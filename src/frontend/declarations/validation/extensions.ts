import type { Context } from '../context.ts';
import type { ExtensionElement } from '../elements.ts';
import { OBJECT_MEMBERS } from '../types/records.ts';
import { noteAt } from '../wording.ts';
import { checkExtensionAccessors } from './accessors.ts';
import { validateMember } from './members.ts';

export function validateExtension(context: Context, extension: ExtensionElement): void {
  const { diagnostics } = context;
  extension.onType;
  const parameters = extension.ast.typeParameters
    .map(({ name }) => name)
    .filter(({ name }) => !extension.library.version.isWildcard(name));
  for (const { name, span } of [extension, ...extension.members]) {
    const parameter = parameters.find((other) => other.name === name);
    if (!parameter) continue;
    const advice = noteAt(parameter.span, 'which is declared here');
    diagnostics.error('conflicting-name', span, `'${name}' has the same name as a type parameter`, advice);
  }
  for (const member of extension.members) {
    validateMember(context, member);
    if (!OBJECT_MEMBERS.has(member.name)) continue;
    const message = `an extension can't declare '${member.name}', because every object has that member`;
    diagnostics.error('conflicting-name', member.span, message);
  }
  checkExtensionAccessors(context, extension);
  for (const { read, write } of extension.declared.values()) {
    if (!read || !write || read.isStatic === write.isStatic) continue;
    const message = `the getter and the setter '${write.name}' must both be static, or neither`;
    diagnostics.error(
      'conflicting-name',
      write.span,
      message,
      noteAt(read.span, 'the getter is declared here'),
    );
  }
}
