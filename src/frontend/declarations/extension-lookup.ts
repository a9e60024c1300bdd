import { memoized } from '../../support/memoized.ts';
import { once } from '../../support/once.ts';
import type {
  ExtensionCandidate,
  ExtensionElement,
  FunctionElement,
  Library,
  MemberElement,
} from './elements.ts';
import { selectorName } from './scope.ts';

/** Finds the extensions that a library may mean by a member's name. */
export class ExtensionLookup {
  readonly #inSight: (library: Library, writtenName: string) => readonly ExtensionElement[];
  readonly #known = new Map<Library, Map<string, readonly ExtensionCandidate[]>>();

  constructor(inSight: (library: Library, writtenName: string) => readonly ExtensionElement[]) {
    this.#inSight = inSight;
  }

  candidates(library: Library, name: string): readonly ExtensionCandidate[] {
    const known = memoized(this.#known, library, () => new Map<string, readonly ExtensionCandidate[]>());
    let candidates = known.get(name);
    if (!candidates) {
      const [readName, writeName] =
        name === '[]' || name === '[]=' ? ['[]', '[]='] : [selectorName(name, library), undefined];
      const names = writeName ? [readName, writeName] : [name];
      const extensions = new Set(names.flatMap((written) => this.#inSight(library, written)));
      candidates = [...extensions].flatMap((extension) => {
        const sides = extension.declared.get(readName);
        const read = instanceMember(sides?.read);
        const write = instanceMember(writeName ? extension.declared.get(writeName)?.read : sides?.write);
        return read || write ? [{ extension, read, write }] : [];
      });
      known.set(name, candidates);
    }
    return candidates;
  }
}

function instanceMember(member: MemberElement | undefined): FunctionElement | undefined {
  return member?.kind === 'variable' || member?.isStatic ? undefined : member;
}

/** Gives, for a written name, those of some extensions that have a member of that name. */
export function indexByMember(
  extensions: () => readonly ExtensionElement[],
): (member: string) => readonly ExtensionElement[] {
  const index = once(() => {
    const byMember = new Map<string, ExtensionElement[]>();
    for (const extension of extensions()) {
      for (const { name } of extension.members) {
        const known = byMember.get(name);
        if (known) known.push(extension);
        else byMember.set(name, [extension]);
      }
    }
    return byMember;
  });
  return (member) => index().get(member) ?? [];
}
