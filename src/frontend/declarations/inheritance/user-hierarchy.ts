import type { ClassDef } from '../../../ir/types/declarations.ts';
import { memoized } from '../../../support/memoized.ts';
import { dependenciesFirst } from '../../../support/order.ts';
import type { Declarations } from '../declarations.ts';
import type { Access, ClassElement, MemberElement } from '../elements.ts';

type Question = Parameters<UserHierarchy['allRun']>;

/** The user's classes are all known before any body is checked, and the platform has no subtype of one. */
export class UserHierarchy {
  readonly #declarations: Declarations;
  /** The direct subtypes of each class that is the user's, or is above one of theirs. */
  readonly #below = new Map<ClassDef, ClassDef[]>();
  readonly #subtypes = new Map<ClassDef, readonly ClassElement[]>();
  readonly #answers = new Map<string, { readonly question: Question; readonly answer: boolean }>();

  constructor(declarations: Declarations) {
    this.#declarations = declarations;
    const elements = declarations.userLibraries.flatMap(({ elements }) => elements);
    const classes = new Set(
      elements
        .filter((element) => element.kind === 'class')
        .map(({ def }) => def)
        .filter((def) => !def.isExtensionType),
    );
    for (const def of classes) {
      for (const { class: above } of def.directSupertypes) {
        memoized(this.#below, above, () => []).push(def);
        classes.add(above);
      }
    }
  }

  hasSubtypeOf(cls: ClassDef): boolean {
    return this.#subtypesOf(cls).length > 0;
  }

  /** The user's concrete classes at or below `cls`. */
  #subtypesOf(cls: ClassDef): readonly ClassElement[] {
    return memoized(this.#subtypes, cls, () =>
      dependenciesFirst([cls], (def) => this.#below.get(def) ?? [])
        .map((def) => this.#declarations.classOf(def))
        .filter(({ isAbstract, isAnonymous, library }) => !isAbstract && !isAnonymous && !library.isPlatform),
    );
  }

  /** Whether `cls` is the user's, and every class at or below it has `member` under that member's name. */
  allRun(cls: ClassDef, below: 'subtypes' | 'subclasses', member: MemberElement, access: Access): boolean {
    const declarations = this.#declarations;
    if (declarations.classOf(cls).library.isPlatform) return false;
    const key = `${cls.name} ${below} ${access} ${member.irName}`;
    let answer = this.#answers.get(key)?.answer;
    if (answer === undefined) {
      answer = this.#subtypesOf(cls).every(
        ({ thisType, def }) =>
          declarations.lookupConcrete(thisType, member.selectorName, access)?.element === member ||
          (below === 'subclasses' && !def.superclassChain().includes(cls)),
      );
      this.#answers.set(key, { question: [cls, below, member, access], answer });
    }
    return answer;
  }

  /** Whether it gives the answers that `earlier` gave, about the classes that the program still has. */
  agreesWith(earlier: UserHierarchy): boolean {
    const declarations = this.#declarations;
    const libraries = new Set(declarations.userLibraries);
    return [...earlier.#answers.values()]
      .filter(({ question: [cls] }) => libraries.has(declarations.classOf(cls).library))
      .every(({ question, answer }) => this.allRun(...question) === answer);
  }
}
