/** From source text to a syntax tree. */
import { Diagnostics } from '../../support/diagnostics.ts';
import { fault } from '../../support/fault.ts';
import { formatLocation, type SourceFile } from '../../support/source.ts';
import type { CompilationUnit } from './ast.ts';
import { deferrableRegions } from './deferrable-regions.ts';
import { type Region, tokenize } from './lexer/lexer.ts';
import { Parser, type ParserInput, TooDeep } from './parser/parser.ts';
import { parseCompilationUnit } from './parser/unit.ts';

export { maxNesting } from './parser/parser.ts';

/** Where the class members and function bodies of a library file lie. It is plain JSON. */
export type FileIndex = readonly Region[];

/** Gives no tree if the file has a syntax error. */
export function parseUnit(file: SourceFile, diagnostics: Diagnostics): CompilationUnit | undefined {
  const errorsBefore = diagnostics.errorCount;
  const unit = parse({ file, diagnostics, isPlatform: false }, []);
  return diagnostics.errorCount === errorsBefore ? unit : undefined;
}

/** Parses all of a file of the core library, so that a compilation need only parse the parts that it uses. */
export function indexLibraryFile(file: SourceFile): FileIndex {
  const diagnostics = new Diagnostics();
  const unit = parse({ file, diagnostics, isPlatform: true }, []);
  if (unit && diagnostics.errorCount === 0) return deferrableRegions(unit.declarations);
  const errors = diagnostics
    .sorted()
    .map(({ span, message }) => `${span ? formatLocation(span) : file.path}: ${message}`);
  fault(`the core library has syntax errors:\n${errors.join('\n')}`);
}

/** Class members and function bodies are parsed on first access. */
export function parseLibraryFile(
  file: SourceFile,
  index: FileIndex,
  diagnostics: Diagnostics,
): CompilationUnit {
  return (
    parse({ file, diagnostics, isPlatform: true }, index) ??
    fault(`the index of ${file.path} does not match its text`)
  );
}

function parse(input: ParserInput, deferred: FileIndex): CompilationUnit | undefined {
  const tokens = tokenize(input.file, [0, input.file.text.length, deferred], input.diagnostics);
  try {
    return tokens && parseCompilationUnit(new Parser(input, tokens, deferred));
  } catch (thrown) {
    if (thrown instanceof TooDeep) return undefined;
    throw thrown;
  }
}
