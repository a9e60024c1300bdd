import type { Diagnostics } from '../../support/diagnostics.ts';
import { fitsSizeLimit } from '../../support/limits.ts';
import type { SourceFile } from '../../support/source.ts';
import { Module } from '../module.ts';
import type { SelectorInfo } from '../selector.ts';
import { ModuleReader } from './read/module.ts';
import { Scanner } from './read/scanner.ts';
import { TermReader } from './read/terms.ts';
import { ModuleResolver } from './resolve/module.ts';
import { spellSelector } from './spelling.ts';
import type { ModuleSyntax, Name } from './syntax.ts';
import { Attempts } from './text-error.ts';

/**
 * The module that a `.rir` file describes, or nothing if it has mistakes. Unless the file is marked
 * complete, `link` first supplies the library code that it names. The result is not yet verified.
 */
export function parseModule(
  file: SourceFile,
  diagnostics: Diagnostics,
  link?: (needs: LibraryNeeds) => Module,
): Module | undefined {
  if (!fitsSizeLimit(file, 'IR', diagnostics)) return undefined;
  const attempts = new Attempts(diagnostics);
  const scanner = new Scanner(file);
  const terms = new TermReader(scanner);
  const syntax = attempts.run(() => new ModuleReader(scanner, terms, attempts).read());
  if (!syntax || attempts.hasFailed) return undefined;

  const module = link && !syntax.isComplete ? link(libraryNeeds(syntax, terms)) : new Module();
  const resolver = new ModuleResolver(module, attempts);
  resolver.resolve(syntax);
  return resolver.types.builder.publish(diagnostics) && !attempts.hasFailed ? module : undefined;
}

/** What a hand-written file names without declaring it. A name that the library does not know is to be ignored. */
export interface LibraryNeeds {
  readonly classes: string[];
  readonly functions: string[];
  /** Method calls. Where the class is not the library's, the call may reach any class that has the member. */
  readonly calls: { readonly class: string; readonly selector: SelectorInfo }[];
  readonly helpers: string[];
}

function libraryNeeds(module: ModuleSyntax, terms: TermReader): LibraryNeeds {
  const calls = new Map<string, LibraryNeeds['calls'][number]>();
  const helpers = new Set<string>();
  for (const { instructions } of module.functions.flatMap(({ blocks }) => blocks)) {
    for (const { op, data } of instructions) {
      const [owner, member] = data;
      const intrinsic = owner?.kind === 'ready' ? owner.data.intrinsic : undefined;
      for (const helper of intrinsic?.helpers ?? op.helpers) helpers.add(helper);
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
