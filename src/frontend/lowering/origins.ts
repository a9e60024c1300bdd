import type { IrFunction } from '../../ir/function.ts';
import type { ClassElement, ConstructorElement, MemberElement } from '../declarations/elements.ts';

/** Where a function comes from, as stack traces and source maps tell it. */
export type Origin = Pick<IrFunction, 'sourceName' | 'span' | 'isHiddenInTraces'>;

/** Of every function that is made for `element`: `Box.put` for its body, its checked entry and its tear-off alike. */
export function originOf(
  element: MemberElement | ConstructorElement,
  isSetter = element.kind === 'setter',
): Origin {
  const { name, owner, library, span } = element;
  const extension = element.kind === 'constructor' ? undefined : element.extension;
  const container = owner ? nameOf(owner) : extension && (extension.ast.name?.name ?? 'extension');
  const sourceName = `${container ? `${container}.` : ''}${name}${isSetter ? '=' : ''}`;
  // The library's private functions do what the language does by itself, such as to throw for a failed cast or to resume after `await`.
  const isHelper = name.startsWith('_') || sourceName === 'StackTrace.current';
  return { sourceName, span, isHiddenInTraces: library.isPlatform && isHelper };
}

/** The members of an anonymous application are copies, which go by the mixin's name. */
function nameOf(cls: ClassElement): string {
  return cls.isAnonymous && cls.mixin ? cls.mixin.class.displayName : cls.name;
}
