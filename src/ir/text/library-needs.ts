import type { SelectorInfo } from '../selector.ts';
import type { TermReader } from './read/terms.ts';
import { spellSelector } from './spelling.ts';
import type { ModuleSyntax, Name } from './syntax.ts';

/** What a hand-written file names without declaring it. A name that the library does not know is to be ignored. */
export interface LibraryNeeds {
  readonly classes: string[];
  readonly functions: string[];
  /** Method calls. Where the class is not the library's, the call may reach any class that has the member. */
  readonly calls: { readonly class: string; readonly selector: SelectorInfo }[];
  readonly helpers: string[];
}

export function libraryNeeds(module: ModuleSyntax, terms: TermReader): LibraryNeeds {
  const calls = new Map<string, LibraryNeeds['calls'][number]>();
  const helpers = new Set<string>();
  for (const { instructions } of module.functions.flatMap(({ blocks }) => blocks)) {
    for (const { op, data } of instructions) {
      for (const helper of op.helpers) helpers.add(helper);
      const [owner, member] = data;
      if (owner?.kind !== 'class' || member?.kind !== 'selector') continue;
      const { selector } = member;
      calls.set(`${spellSelector(selector)} ${owner.name.text}`, { class: owner.name.text, selector });
    }
  }
  return {
    classes: undeclared(terms.typeNames, module.classes),
    functions: undeclared(terms.functionNames, module.functions),
    calls: [...calls.values()],
    helpers: undeclared(helpers, module.functions),
  };
}

function undeclared(names: ReadonlySet<string>, declarations: readonly { readonly name: Name }[]): string[] {
  const declared = new Set(declarations.map(({ name }) => name.text));
  return [...names].filter((name) => !declared.has(name));
}
