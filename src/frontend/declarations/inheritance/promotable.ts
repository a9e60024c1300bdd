import type { ClassElement, Library, MemberElement } from '../elements.ts';
import type { MemberLookup } from './member-lookup.ts';

/** Whether two reads of `member` on one object may give different values. */
export function isUnstable(member: MemberElement): boolean {
  if (member.kind === 'getter') return !member.isAbstract;
  return member.kind === 'variable' && (member.isExternal || !member.isFinal);
}

/**
 * A private name is promotable if nothing in its library can implement it unstably. The platform is
 * not searched, which would mean parsing all of it: there only concrete fields are promotable, and
 * validation forbids overriding them unstably.
 */
export class PromotableMembers {
  readonly #unstableNames = new Map<Library, ReadonlySet<string>>();
  readonly #members: MemberLookup;

  constructor(members: MemberLookup) {
    this.#members = members;
  }

  has(member: MemberElement): boolean {
    const { name, kind, library } = member;
    if (member.isStatic || !name.startsWith('_') || kind === 'function' || kind === 'setter') return false;
    // Nothing can override the representation of an extension type.
    if (member.extension) return kind === 'variable';
    if (isUnstable(member) || !library.version.has('fieldPromotion')) return false;
    return library.isPlatform ? !member.isAbstract : !this.#unstableNamesIn(library).has(member.selectorName);
  }

  #unstableNamesIn(library: Library): ReadonlySet<string> {
    let names = this.#unstableNames.get(library);
    if (!names) {
      const classes = library.elements
        .filter((element) => element.kind === 'class')
        .filter(({ form }) => form !== 'extension type');
      const unstable = classes
        .flatMap(({ members }) => members)
        .filter((own) => !own.isStatic && isUnstable(own));
      names = new Set([
        ...unstable.map((own) => own.selectorName),
        ...classes.flatMap((cls) => this.#forwardedNames(cls)),
      ]);
      this.#unstableNames.set(library, names);
    }
    return names;
  }

  #forwardedNames(cls: ClassElement): string[] {
    const members = this.#members;
    if (cls.isAbstract || !members.concrete(cls.thisType, 'noSuchMethod', 'read')?.element.owner?.superclass)
      return [];
    return members.names(cls).filter((name) => {
      const member = name.startsWith('_') ? members.concrete(cls.thisType, name, 'read')?.element : undefined;
      return member?.kind === 'getter' && member.forwarder === 'noSuchMethod';
    });
  }
}
