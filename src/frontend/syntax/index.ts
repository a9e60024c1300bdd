/** From source text to a syntax tree. */

import { Diagnostics } from '../../support/diagnostics.ts';
import { fault } from '../../support/fault.ts';
import { fitsSizeLimit } from '../../support/limits.ts';
import { formatLocation, type SourceFile } from '../../support/source.ts';
import type { CompilationUnit, Declaration, Member } from './ast.ts';
import { deferrableRegions } from './deferrable-regions.ts';
import { LanguageVersion, versionInComments } from './language-version.ts';
import { type Region, tokenize } from './lexer/lexer.ts';
import { Parser, type ParserInput, TooDeep } from './parser/parser.ts';
import { parseCompilationUnit } from './parser/unit.ts';

export { maxNesting } from './parser/parser.ts';

/** What can be known of a library file without parsing it. It is plain JSON. */
export interface FileIndex {
  /** Of its top-level declarations. */
  readonly names: readonly string[];
  /** The names of the members of its extensions. */
  readonly extensionMembers: readonly string[];
  /** Where its class members and function bodies lie. */
  readonly regions: readonly Region[];
}

/** `version` is that of the file's package, which a comment may override. */
export type UnitOptions = Partial<Pick<ParserInput, 'version' | 'skimsBodies'>>;

/** Gives no tree if the file has a syntax error. */
export function parseUnit(
  file: SourceFile,
  diagnostics: Diagnostics,
  { version = new LanguageVersion(), skimsBodies = false }: UnitOptions = {},
): CompilationUnit | undefined {
  if (!fitsSizeLimit(file, 'source', diagnostics) || !version.checkRange(file, diagnostics)) return undefined;
  const errorsBefore = diagnostics.errorCount;
  const unit = parse({ file, diagnostics, isPlatform: false, version, skimsBodies }, []);
  return diagnostics.errorCount === errorsBefore ? unit : undefined;
}

/** Parses all of a file of the core library, so that a compilation need only parse the parts that it uses. */
export function indexLibraryFile(file: SourceFile): FileIndex {
  const diagnostics = new Diagnostics();
  const unit = parse({ file, diagnostics, isPlatform: true, version: new LanguageVersion() }, []);
  if (unit && diagnostics.errorCount === 0) return indexOf(unit);
  const errors = diagnostics
    .sorted()
    .map(({ span, message }) => `${span ? formatLocation(span) : file.path}: ${message}`);
  fault(`the core library has syntax errors:\n${errors.join('\n')}`);
}

/** Class members and function bodies are parsed on first access. */
export function parseLibraryFile(file: SourceFile, index: FileIndex): CompilationUnit {
  return (
    parse(
      { file, diagnostics: new Diagnostics(), isPlatform: true, version: new LanguageVersion() },
      index.regions,
    ) ?? fault(`the index of ${file.path} does not match its text`)
  );
}

function indexOf({ declarations }: CompilationUnit): FileIndex {
  const namesOf = (declaration: Declaration | Member): string[] =>
    (declaration.kind === 'VariableDeclaration' ? declaration.variables : [declaration]).flatMap(
      ({ name }) => name?.name ?? [],
    );
  const extensions = declarations.filter((declaration) => declaration.kind === 'ExtensionDeclaration');
  return {
    names: declarations.flatMap(namesOf),
    extensionMembers: extensions.flatMap(({ members }) => members.flatMap(namesOf)),
    regions: deferrableRegions(declarations),
  };
}

function parse(input: ParserInput, deferred: readonly Region[]): CompilationUnit | undefined {
  const { file, diagnostics } = input;
  const lexed = tokenize(file, [0, file.text.length, deferred], diagnostics);
  if (!lexed) return undefined;
  const version = versionInComments(lexed.leadingComments) ?? input.version;
  if (!version.checkRange(file, diagnostics)) return undefined;
  try {
    return parseCompilationUnit(new Parser({ ...input, version }, lexed.tokens, deferred));
  } catch (thrown) {
    if (thrown instanceof TooDeep) return undefined;
    throw thrown;
  }
}
