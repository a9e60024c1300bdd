import type { ClassDef } from '../../ir/types/declarations.ts';
import type { Declarations } from './declarations.ts';
import type { Access, ClassElement, MemberElement } from './elements.ts';

/** The user's classes are all known before any body is checked, and the platform has no subtype of one. */
export class UserHierarchy {
  readonly #declarations: Declarations;
  /** The user's concrete classes, under each of their supertypes. */
  readonly #subtypes = new Map<ClassDef, ClassElement[]>();
  readonly #answers = new Map<string, boolean>();

  constructor(declarations: Declarations) {
    this.#declarations = declarations;
    for (const element of declarations.userLibraries.flatMap(({ elements }) => elements)) {
      if (element.kind !== 'class' || element.isAbstract) continue;
      for (const supertype of declarations.types.supertypesOf(element.def).keys()) {
        const known = this.#subtypes.get(supertype);
        if (known) known.push(element);
        else this.#subtypes.set(supertype, [element]);
      }
    }
  }

  hasSubtypeOf(cls: ClassDef): boolean {
    return this.#subtypes.has(cls);
  }

  /** Whether `cls` is the user's, and every class at or below it has `member` under that member's name. */
  allRun(cls: ClassDef, below: 'subtypes' | 'subclasses', member: MemberElement, access: Access): boolean {
    const declarations = this.#declarations;
    if (declarations.classOf(cls).library.isPlatform) return false;
    const key = `${cls.name} ${below} ${access} ${member.irName}`;
    let answer = this.#answers.get(key);
    if (answer === undefined) {
      answer = (this.#subtypes.get(cls) ?? []).every(
        ({ thisType, def }) =>
          declarations.lookupConcrete(thisType, member.selectorName, access)?.element === member ||
          (below === 'subclasses' && !def.superclassChain().includes(cls)),
      );
      this.#answers.set(key, answer);
    }
    return answer;
  }
}
