/** What Dart has and Reifold lacks, so that each is refused by name instead of called unknown. */
import type { Diagnostics } from '../../support/diagnostics.ts';
import type { Span } from '../../support/source.ts';
import type * as ast from '../syntax/ast.ts';
import type { Context } from './context.ts';
import type { ClassElement, UnusableElement } from './elements.ts';

type Table = Readonly<Record<string, string>>;

/** Every library that Dart ships, after `dart:`. */
const DART_LIBRARIES = `async cli collection concurrent convert core developer ffi html html_common indexed_db io
  isolate js js_interop js_interop_unsafe js_util math mirrors nativewrappers svg typed_data web_audio web_gl`;

/** By library. A name that `lib/` declares takes precedence. */
const MISSING_NAMES: Table = {
  core: `BigInt DateTime DateTimeCopyWith Duration Enum EnumByName EnumName Expando Finalizer Future
    FutureExtensions FutureIterable FutureRecord2 FutureRecord3 FutureRecord4 FutureRecord5 FutureRecord6
    FutureRecord7 FutureRecord8 FutureRecord9 Invocation IterableExtensions NullableIterableExtensions
    ParallelWaitError Record RegExp RegExpMatch RuneIterator Runes Stream Symbol Uri UriData WeakReference`,
  math: 'Random',
};

/** By class. The members of the library's extensions count as those of the class that they extend. */
const MISSING_MEMBERS: Readonly<Record<'instance' | 'static', Table>> = {
  instance: {
    Iterable: 'asNameMap byName elementAtOrNull firstOrNull indexed lastOrNull nonNulls singleOrNull wait',
    List: 'shuffle',
    Object: 'noSuchMethod',
    Stopwatch: 'elapsed',
    String: 'runes',
  },
  static: {
    bool: 'fromEnvironment hasEnvironment',
    Function: 'apply',
    int: 'fromEnvironment',
    NoSuchMethodError: 'withInvocation',
    String: 'fromEnvironment',
  },
};

function lists(words: string | undefined, word: string): boolean {
  return typeof words === 'string' && words.split(/\s+/).includes(word);
}

export function isDartLibrary(name: string): boolean {
  return lists(DART_LIBRARIES, name);
}

export function missingNamesOf(library: string): UnusableElement[] {
  const names = MISSING_NAMES[library]?.split(/\s+/) ?? [];
  return names.map((name) => ({ kind: 'unusable', name, reason: 'unsupported' }));
}

export function reportUnusable(
  diagnostics: Diagnostics,
  { name, reason }: UnusableElement,
  span: Span,
): void {
  if (reason === 'unsupported') {
    diagnostics.unsupported(span, `'${name}'`);
    return;
  }
  const help = "hide one of them, or import it with 'as'";
  diagnostics.error('ambiguous-import', span, `'${name}' is imported from more than one library`, { help });
}

export function reportMissingMember(
  context: Context,
  cls: ClassElement,
  name: string,
  where: 'instance' | 'static',
  span: Span,
): boolean {
  const owner = (where === 'static' ? [cls] : context.hierarchyOf(cls)).find(
    (candidate) => candidate.library.isPlatform && lists(MISSING_MEMBERS[where][candidate.name], name),
  );
  if (owner) context.diagnostics.unsupported(span, `'${owner.name}.${name}'`);
  return owner !== undefined || (where === 'instance' && context.isIncomplete(cls));
}

/** Reports the declarations of a unit that are valid Dart, but outside the subset. */
export function refuseDeclarations(diagnostics: Diagnostics, unit: ast.CompilationUnit): void {
  for (const declaration of unit.declarations) {
    if (declaration.kind === 'MixinDeclaration') diagnostics.unsupported(declaration.name.span, 'a mixin');
    if (declaration.kind === 'EnumDeclaration') diagnostics.unsupported(declaration.name.span, 'an enum');
    if (declaration.kind === 'ExtensionDeclaration') {
      diagnostics.unsupported((declaration.name ?? declaration.onType).span, 'an extension');
    }
    if (declaration.kind === 'ClassDeclaration') refuseInClass(diagnostics, declaration);
  }
}

function refuseInClass(diagnostics: Diagnostics, declaration: ast.ClassDeclaration): void {
  const modifier = declaration.isMixinClass ? 'mixin' : declaration.modifier;
  if (modifier) diagnostics.unsupported(declaration.name.span, `the class modifier '${modifier}'`);
  const [mixin] = declaration.mixins;
  if (mixin) diagnostics.unsupported(mixin.span, "applying a mixin using 'with'");
  for (const member of declaration.members) {
    const names = member.kind === 'VariableDeclaration' ? member.variables : [member];
    for (const { name } of member.kind === 'ConstructorDeclaration' ? [] : names) {
      if (name?.name === 'noSuchMethod') diagnostics.unsupported(name.span, "overriding 'noSuchMethod'");
    }
  }
}
