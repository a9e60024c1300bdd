import type { Diagnostics } from '../../support/diagnostics.ts';
import { fitsSizeLimit } from '../../support/limits.ts';
import type { SourceFile } from '../../support/source.ts';
import { Module } from '../module.ts';
import { type LibraryNeeds, libraryNeeds } from './library-needs.ts';
import { ModuleReader } from './read/module.ts';
import { Scanner } from './read/scanner.ts';
import { TermReader } from './read/terms.ts';
import { ModuleResolver } from './resolve/module.ts';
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
