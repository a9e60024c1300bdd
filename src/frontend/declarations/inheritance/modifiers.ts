/** What the form and the modifiers of a class let others do with it. */
import { isCoreClassName } from '../../../ir/types/core-classes.ts';
import type { ClassElement, Library } from '../elements.ts';

export type Relation = 'extends' | 'with' | 'on' | 'implements';

/** Why a class of `library` can't name `target` in that clause; nothing if it can. */
export function whyNotSupertype(
  target: ClassElement,
  relation: Relation,
  library: Library,
): string | undefined {
  const { form, modifier } = target;
  if (form === 'enum' || form === 'extension type') return `it is an ${form}`;
  if (form === 'mixin' && relation === 'extends') return "it is a mixin: apply it using 'with'";
  if (relation === 'with' && !isMixin(target, library)) return "it is neither a mixin nor a 'mixin class'";
  if (relation === 'extends' && target.name === 'List' && target.def.isNative && !library.isPlatform)
    return 'it has no generative constructor';
  if (!modifier || !obeysModifiersOf(target, library)) return undefined;
  const isAllowed =
    modifier === 'interface' ? relation !== 'extends' : modifier === 'base' && relation !== 'implements';
  return isAllowed ? undefined : `it is ${describeModifier(target)} of another library`;
}

/** The platform's modifiers do not bind code from before there were any, but for its built-in types. */
export function obeysModifiersOf(target: ClassElement, library: Library): boolean {
  if (target.library.privateKey === library.privateKey) return false;
  if (library.version.has('classModifiers') || !target.library.isPlatform) return true;
  const isClosed = target.modifier === 'final' || target.modifier === 'sealed';
  return isClosed && (isCoreClassName(target.name) || target.library.uri === 'dart:typed_data');
}

export function describeModifier({ modifier, form }: ClassElement): string {
  return `${modifier === 'interface' ? 'an' : 'a'} ${modifier} ${form}`;
}

/** A plain class can be mixed in if it is older than class modifiers, or the platform's and `user` is that old. */
function isMixin({ ast, library, def }: ClassElement, user: Library): boolean {
  if (ast.kind !== 'ClassDeclaration') return ast.kind === 'MixinDeclaration';
  const { version } = library.isPlatform ? user : library;
  if (ast.isMixinClass || version.has('classModifiers')) return ast.isMixinClass;
  if (def.isNative) return true;
  const hasConstructor = ast.members.some(
    (member) => member.kind === 'ConstructorDeclaration' && !member.isFactory,
  );
  const extendsObject =
    (ast.superclass?.name.name ?? 'Object') === 'Object' &&
    ast.mixins.length === (ast.isMixinApplication ? 1 : 0);
  return extendsObject && !hasConstructor;
}
