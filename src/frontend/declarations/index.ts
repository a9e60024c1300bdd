/**
 * Loads a program's libraries and gives meaning to everything outside expressions and statements:
 * names, types, signatures and inheritance.
 */
import type { Diagnostics } from '../../support/diagnostics.ts';
import { fault } from '../../support/fault.ts';
import { instantiateToBounds } from './bounds.ts';
import { Context } from './context.ts';
import type { Declarations, DeclarationsInput } from './declarations.ts';
import { checkParameterNames } from './duplicates.ts';
import { loadEntry, loadPlatform } from './libraries.ts';
import { nestedTypeScope } from './scope.ts';
import { applyType, declareTypeParameters, resolveType } from './type-resolution.ts';
import { reportMissingMember, reportUnusable } from './unsupported.ts';
import { validateLibrary } from './validation/library.ts';

export type { Declarations, DeclarationsInput } from './declarations.ts';

/** Gives nothing after a syntax error, or a declaration or directive that is not supported. */
export function loadDeclarations(
  input: DeclarationsInput,
  diagnostics: Diagnostics,
): Declarations | undefined {
  const context = new Context(input, diagnostics);
  const { types, errorType, members, publication, marks } = context;
  const platform = loadPlatform(context, input.library);
  const entry = input.file && loadEntry(context, input.file, platform);
  if (input.file && !entry) return undefined;
  return {
    types,
    errorType,
    entry,
    userLibraries: entry ? [entry] : [],
    platformLibraries: platform.libraries,
    validate: (library) => validateLibrary(context, library),
    classOf: (def) => context.classOf(def),
    platformElement: (name) => platform.declared.get(name)?.read,
    platformClass(name) {
      const element = platform.declared.get(name)?.read;
      return element?.kind === 'class' ? element : fault(`the platform has no class '${name}'`);
    },
    resolveType: (annotation, scope) => resolveType(context, annotation, scope),
    declareTypeParameters(parameters, scope) {
      if (parameters.length === 0) return { variables: [], elements: [], scope };
      const list = declareTypeParameters(context, parameters, scope);
      return { variables: list.variables, elements: list.elements, scope: nestedTypeScope(scope, list) };
    },
    checkParameterNames: (parameters) => checkParameterNames(diagnostics, parameters),
    applyType: (element, typeArguments, span, boundedness) =>
      marks.remove(publication.resolve(() => applyType(context, element, typeArguments, span, boundedness))),
    instantiateToBounds: (variables) =>
      instantiateToBounds(context, variables).map((type) => marks.remove(type)),
    lookupMember: (type, name, access) => members.inInterface(type, name, access),
    lookupConcrete: (type, name, access) => members.concrete(type, name, access),
    lookupStatic(cls, name, access) {
      const member = cls.declared.get(name)?.[access];
      return member?.isStatic ? member : undefined;
    },
    memberNames: (cls) => members.names(cls),
    covarianceOf: (cls, name, access) => context.covariance.of(cls, name, access),
    reportUnusable: (element, span) => reportUnusable(diagnostics, element, span),
    reportMissingMember: (cls, name, where, span) => reportMissingMember(context, cls, name, where, span),
  };
}
