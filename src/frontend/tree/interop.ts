/** What the annotations of `dart:js_interop` make of a program's declarations. */
import type { InterfaceType, Type } from '../../ir/types/type.ts';
import type {
  ClassElement,
  ConstructorElement,
  FunctionElement,
  MemberElement,
} from '../declarations/elements.ts';

/** What an `external` member does in JavaScript. */
export type ForeignBinding =
  | {
      /** With `[]` and `[]=`, the first argument is the key. */
      readonly operation: 'get' | 'set' | 'call' | 'new' | '[]' | '[]=';
      /** The properties that lead to it: from the receiver, or for a static member from `globalThis`. */
      readonly path: readonly string[];
    }
  | {
      readonly operation: 'literal';
      /** By the name of each parameter, in source order. */
      readonly keys: ReadonlyMap<string, string>;
    };

export interface ExportedMember {
  readonly element: MemberElement;
  /** A method's function type, or the type of the value that is read or written. */
  readonly type: Type;
}

/** A property of the object that `createJSInteropWrapper` makes: a method, or one or both accessors. */
export interface ExportedProperty {
  read?: ExportedMember;
  write?: ExportedMember;
}

export interface InteropFacts {
  bindingOf(element: FunctionElement | ConstructorElement): ForeignBinding;
  /** The properties that lead from `globalThis` to the constructor of an interop type. */
  pathOf(cls: ClassElement): readonly string[];
  exportsOf(type: InterfaceType): ReadonlyMap<string, ExportedProperty>;
}

/** Whether JavaScript supplies the body. The platform's other external members are intrinsics. */
export function isForeign(element: MemberElement | ConstructorElement): boolean {
  if (!element.isExternal) return false;
  return !element.library.isPlatform || !element.pragmas.some(({ name }) => name === 'reifold:intrinsic');
}

/** The members of `dart:js_interop` whose code depends on where they are used. */
const SPECIAL_FORMS = [
  'toJS',
  'toJSCaptureThis',
  'listToJS',
  'isA',
  'isNull',
  'isUndefined',
  'typeofEquals',
  'createJSInteropWrapper',
  '[]',
] as const;

export type SpecialForm = (typeof SPECIAL_FORMS)[number];

export function specialFormOf(element: FunctionElement | ConstructorElement): SpecialForm | undefined {
  if (!element.isExternal || !element.library.isPlatform) return undefined;
  const option = element.pragmas.find(({ name }) => name === 'reifold:interop')?.option;
  return SPECIAL_FORMS.find((form) => form === option);
}
