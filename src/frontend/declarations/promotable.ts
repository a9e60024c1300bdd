import type { Library, MemberElement } from './elements.ts';

/** Whether two reads of `member` on one object may give different values. */
export function isUnstable(member: MemberElement): boolean {
  if (member.kind === 'getter') return !member.isAbstract;
  return member.kind === 'variable' && (member.isExternal || (!member.isFinal && !member.isAbstract));
}

/**
 * A private name is promotable if nothing in its library can implement it unstably. The platform is
 * not searched, which would mean parsing all of it: there only concrete fields are promotable, and
 * validation forbids overriding them unstably.
 */
export class PromotableMembers {
  readonly #unstableNames = new Map<Library, ReadonlySet<string>>();

  has(member: MemberElement): boolean {
    const { name, kind, library } = member;
    if (member.isStatic || !name.startsWith('_') || kind === 'function' || kind === 'setter') return false;
    if (isUnstable(member)) return false;
    return library.isPlatform ? !member.isAbstract : !this.#unstableNamesIn(library).has(name);
  }

  #unstableNamesIn(library: Library): ReadonlySet<string> {
    let names = this.#unstableNames.get(library);
    if (!names) {
      const members = library.elements.flatMap((element) =>
        element.kind === 'class' ? element.members : [],
      );
      names = new Set(
        members.filter((member) => !member.isStatic && isUnstable(member)).map(({ name }) => name),
      );
      this.#unstableNames.set(library, names);
    }
    return names;
  }
}
