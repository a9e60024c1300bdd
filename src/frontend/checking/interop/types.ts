/** Which static types may cross to and from JavaScript. */
import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import { memoized } from '../../../support/memoized.ts';
import type { Declarations } from '../../declarations/declarations.ts';
import type { ClassElement } from '../../declarations/elements.ts';

const REFERENCE = 'ExternalDartReference';

export class InteropTypes {
  readonly #declarations: Declarations;
  readonly #cores = new Map<ClassDef, { readonly core: ClassElement | undefined }>();

  constructor(declarations: Declarations) {
    this.#declarations = declarations;
  }

  /**
   * The type of `dart:js_interop`, or the `@staticInterop` class, that a type is, or wraps through any number of
   * extension types.
   */
  coreOf(type: Type): ClassElement | undefined {
    const inner = withoutQuestionMark(type);
    if (inner.kind !== 'Interface' || !inner.class.isExtensionType) return undefined;
    return memoized(this.#cores, inner.class, () => ({ core: this.#findCore(inner.class) })).core;
  }

  /** Whether external members may be declared on it. */
  isInterop(type: Type): boolean {
    const core = this.coreOf(this.#boundOf(type));
    return core !== undefined && !(core.library.isPlatform && core.name === REFERENCE);
  }

  /** Whether it may stand in the signature of an external member, or of a function that JavaScript calls. */
  mayCross(type: Type): boolean {
    const { types, errorType } = this.#declarations;
    const bound = this.#boundOf(type);
    if (bound === errorType || this.coreOf(bound)) return true;
    const inner = withoutQuestionMark(type);
    if (inner.kind === 'Variable') return false;
    const erased = withoutQuestionMark(this.#declarations.reified(inner));
    const simple = [types.void, types.null, types.bool, types.num, types.int, types.double, types.string];
    return simple.some((each) => each === erased);
  }

  #boundOf(type: Type): Type {
    let inner = withoutQuestionMark(type);
    while (inner.kind === 'Variable') inner = withoutQuestionMark(inner.variable.bound);
    return inner;
  }

  #findCore(first: ClassDef): ClassElement | undefined {
    // The set ends a cycle of representations, which is reported elsewhere.
    const chain = new Set([first]);
    for (const def of chain) {
      const cls = this.#declarations.classOf(def);
      if (cls.library.isPlatform || !cls.representation) return cls;
      const next = withoutQuestionMark(cls.representation.type);
      if (next.kind === 'Interface' && next.class.isExtensionType) chain.add(next.class);
    }
    return undefined;
  }
}
