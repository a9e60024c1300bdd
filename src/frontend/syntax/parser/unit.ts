/** A whole file: its directives, then its declarations. */
import type {
  Annotation,
  Combinator,
  CompilationUnit,
  Configuration,
  Declaration,
  Directive,
  StringLiteral,
} from '../ast.ts';
import { parseAnnotations } from './annotations.ts';
import { parseDeclaration } from './declarations.ts';
import { parseDottedName, parseString } from './literals.ts';
import type { Parser } from './parser.ts';
import { parseSequence } from './recovery.ts';

export function parseCompilationUnit(p: Parser): CompilationUnit {
  const { file, version } = p.input;
  const directives: Directive[] = [];
  const declarations: Declaration[] = [];
  parseSequence(p, () => {
    const annotations = parseAnnotations(p);
    if (!atDirective(p)) return declarations.push(parseDeclaration(p, annotations));
    const directive = parseDirective(p, annotations);
    p.expectSemicolon();
    const problem =
      declarations.length > 0
        ? 'a directive must come before all declarations'
        : misplacement(directive, directives.at(-1));
    if (problem) p.error('misplaced-directive', directive.span, problem);
    return directives.push(directive);
  });
  return {
    kind: 'CompilationUnit',
    span: file.span(0, file.text.length),
    file,
    version,
    directives,
    declarations,
  };
}

function atDirective(p: Parser): boolean {
  if (p.atWord('library')) return p.at('identifier', 1) || p.at(';', 1);
  if (!p.atWord('import') && !p.atWord('export') && !p.atWord('part')) return false;
  return !p.at('(', 1) && !p.at('<', 1);
}

function misplacement({ kind }: Directive, previous: Directive | undefined): string | undefined {
  if (!previous) return undefined;
  if (kind === 'PartOfDirective' || previous.kind === 'PartOfDirective')
    return "'part of' must be a file's only directive";
  if (kind === 'LibraryDirective') return "'library' must be the first directive";
  if (kind !== 'PartDirective' && previous.kind === 'PartDirective')
    return "imports and exports must come before 'part'";
  return undefined;
}

function parseDirective(p: Parser, annotations: readonly Annotation[]): Directive {
  const keyword = p.advance();
  if (keyword.text === 'library') {
    const name = p.at(';') ? undefined : parseDottedName(p);
    if (!name) p.require('unnamedLibraries', keyword);
    return { kind: 'LibraryDirective', span: p.spanFrom(keyword), annotations, name };
  }
  if (keyword.text === 'part' && p.eatWord('of')) {
    const uri = p.at('string') ? parseUri(p) : undefined;
    const libraryName = uri ? undefined : parseDottedName(p);
    return { kind: 'PartOfDirective', span: p.spanFrom(keyword), annotations, uri, libraryName };
  }
  const uri = parseUri(p);
  if (keyword.text === 'part') return { kind: 'PartDirective', span: p.spanFrom(keyword), annotations, uri };
  const configurations = parseConfigurations(p);
  if (keyword.text === 'export') {
    const combinators = parseCombinators(p);
    return {
      kind: 'ExportDirective',
      span: p.spanFrom(keyword),
      annotations,
      uri,
      configurations,
      combinators,
    };
  }
  const isDeferred = p.eatWord('deferred');
  if (isDeferred && !p.atWord('as')) p.expected("'as'");
  const prefix = p.eatWord('as') ? p.typeIdentifier('an import prefix') : undefined;
  const combinators = parseCombinators(p);
  return {
    kind: 'ImportDirective',
    span: p.spanFrom(keyword),
    annotations,
    uri,
    configurations,
    isDeferred,
    prefix,
    combinators,
  };
}

function parseConfigurations(p: Parser): Configuration[] {
  const configurations: Configuration[] = [];
  while (p.at('if')) {
    const keyword = p.advance();
    p.expect('(');
    const name = parseDottedName(p);
    const value = p.eat('==') ? parsePlainString(p, 'the value in a condition').value : 'true';
    p.expect(')');
    const uri = parseUri(p);
    configurations.push({ kind: 'Configuration', span: p.spanFrom(keyword), name, value, uri });
  }
  return configurations;
}

function parseUri(p: Parser): StringLiteral {
  return parsePlainString(p, 'a URI');
}

function parsePlainString(p: Parser, what: string): StringLiteral {
  if (!p.at('string')) p.expected(`${what} in quotes`);
  const text = parseString(p);
  return text.kind === 'StringLiteral'
    ? text
    : p.fail('interpolated-uri', text.span, `${what} can't contain an interpolation`);
}

function parseCombinators(p: Parser): Combinator[] {
  const combinators: Combinator[] = [];
  while (p.atWord('show') || p.atWord('hide')) {
    const keyword = p.advance();
    const names = p.commaSeparated(() => p.identifier());
    combinators.push({ kind: keyword.text === 'show' ? 'Show' : 'Hide', span: p.spanFrom(keyword), names });
  }
  return combinators;
}
