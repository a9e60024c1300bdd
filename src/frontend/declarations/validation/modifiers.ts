/** The rules of class modifiers that reach beyond a class's direct supertypes. */
import type { Context } from '../context.ts';
import type { ClassElement } from '../elements.ts';
import { describeModifier, obeysModifiersOf } from '../inheritance/modifiers.ts';
import { noteAt, quoteMember } from '../wording.ts';

export function validateModifiers(context: Context, cls: ClassElement): void {
  if (cls.ast.kind === 'ClassDeclaration' && cls.ast.isMixinClass) checkMixinClass(context, cls);
  if (cls.library.isPlatform) return;
  const { library } = cls;
  const isClosed = (above: ClassElement): boolean =>
    (above.modifier === 'base' || above.modifier === 'final') &&
    (above.library === library || obeysModifiersOf(above, library));
  const closed = context
    .directSupertypesOf(cls)
    .flatMap((above) => context.restricting.of(above))
    .find(isClosed);
  if (!closed) return;
  const refuse = (message: string, culprit: ClassElement): void =>
    context.diagnostics.error(
      'class-modifier',
      cls.span,
      message,
      noteAt(culprit.span, `'${culprit.name}' is declared here`),
    );

  for (const implemented of context.implementedBy(cls)) {
    const foreign = context.restricting
      .of(implemented)
      .find((above) => isClosed(above) && above.library !== library);
    if (!foreign) continue;
    const reason = `its supertype '${foreign.name}' is ${describeModifier(foreign)} of another library`;
    refuse(`'${cls.name}' can't implement '${implemented.name}', because ${reason}`, foreign);
    return;
  }
  if (cls.form === 'enum' || (cls.modifier && cls.modifier !== 'interface')) return;
  const wanted = cls.form === 'mixin' ? "'base'" : "'base', 'final' or 'sealed'";
  refuse(
    `'${cls.name}' must be ${wanted}, because its supertype '${closed.name}' is ${describeModifier(closed)}`,
    closed,
  );
}

function checkMixinClass({ diagnostics, types }: Context, cls: ClassElement): void {
  if (cls.def.superclass !== types.object) {
    const message = `the mixin class '${cls.name}' can have no superclass but 'Object', and can't apply mixins to it`;
    diagnostics.error('invalid-mixin-class', cls.span, message);
  }
  for (const element of cls.constructors.values()) {
    const { ast } = element;
    if (!ast || ast.isFactory) continue;
    if (ast.parameters.length + ast.initializers.length === 0 && ast.body.kind === 'EmptyBody') continue;
    const message = `the constructor ${quoteMember(element)} of a mixin class can have no parameters, initializers or body`;
    diagnostics.error('invalid-mixin-class', element.span, message);
  }
}
