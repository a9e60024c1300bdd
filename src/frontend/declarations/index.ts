/**
 * Loads a program's libraries and gives meaning to everything outside expressions and statements:
 * names, types, signatures and inheritance.
 */

import type { Diagnostics } from '../../support/diagnostics.ts';
import { Context } from './context.ts';
import type { Declarations, DeclarationsInput } from './declarations.ts';
import { checkParameterNames } from './duplicates.ts';
import { ExtensionLookup } from './extension-lookup.ts';
import { SealedFamilies } from './inheritance/sealed.ts';
import { environmentWith } from './libraries/environment.ts';
import { loadUserProgram, UserLibrary, untouchedLibraries } from './libraries/loading.ts';
import { nestedTypeScope } from './scope.ts';
import { instantiateToBounds } from './types/bounds.ts';
import { applyType, declareTypeParameters, resolveType } from './types/resolution.ts';
import { withoutMarks } from './types/variance.ts';
import { reportMissingMember, reportUnusable } from './unsupported.ts';
import { validateInstantiated } from './validation/classes.ts';
import { validateLibrary } from './validation/library.ts';

export type { Declarations, DeclarationsInput } from './declarations.ts';

/** Gives nothing after a syntax error, or a directive that leads nowhere. */
export function loadDeclarations(
  input: DeclarationsInput,
  diagnostics: Diagnostics,
): Declarations | undefined {
  const context = new Context(input, diagnostics);
  const { types, errorType, members, publication, platform } = context;
  let program = input.file && loadUserProgram(context, input.file, input);
  if (input.file && !program) return undefined;
  let reusable = program?.libraries ?? [];
  const sealed = new SealedFamilies(context);
  const extensions = new ExtensionLookup((library, name) =>
    library instanceof UserLibrary ? library.extensionsFor(name) : platform.extensionsFor(name),
  );
  return {
    types,
    errorType,
    get entry() {
      return program?.entry;
    },
    get main() {
      return program?.main;
    },
    environment: environmentWith(input.environment),
    get userLibraries() {
      return program?.libraries ?? [];
    },
    platformLibraries: [...platform.libraries.values()],
    reload(file, options, isCurrent) {
      for (const undo of context.undoLog.splice(0).reverse()) undo();
      types.module = undefined;
      const kept = untouchedLibraries(reusable, isCurrent);
      program = loadUserProgram(context, file, options, kept);
      reusable = program?.libraries ?? [...kept.values()];
      if (!program) return 'unreadable';
      return program.keepsNames ? program.libraries.filter(({ uri }) => !kept.has(uri)) : 'renamed';
    },
    addField(cls, name, type, isMutable) {
      context.undoLog.push(() => cls.declaredFields.pop());
      return cls.addField(name, type, isMutable);
    },
    validate: (library) => validateLibrary(context, library),
    validateInstantiated: (cls) => validateInstantiated(context, cls),
    classOf: (def) => context.classOf(def),
    platformElement: (name) => platform.find(name)?.read,
    displacedNames: () => new Set(context.irNames.claimed.filter((name) => platform.declares(name))),
    platformFile: (path) => platform.file(path),
    platformClass: (name) => context.platformClass(name),
    resolveType: (annotation, scope) => resolveType(context, annotation, scope),
    declareTypeParameters(parameters, scope) {
      if (parameters.length === 0) return { variables: [], elements: [], scope };
      const list = declareTypeParameters(context, parameters, scope);
      return { variables: list.variables, elements: list.elements, scope: nestedTypeScope(scope, list) };
    },
    checkParameterNames: (parameters, version) => checkParameterNames(diagnostics, parameters, version),
    applyType: (element, typeArguments, span, boundedness) =>
      withoutMarks(
        types,
        publication.resolve(() => applyType(context, element, typeArguments, span, boundedness)),
      ),
    instantiateToBounds: (variables) =>
      instantiateToBounds(context, variables).map((type) => withoutMarks(types, type)),
    reified: context.reification.of.bind(context.reification),
    isReifiedSubtype: (sub, sup) => context.reification.isSubtype(sub, sup),
    reifyClasses: () => context.reification.reifyClasses(),
    lookupMember: (type, name, access) => members.inInterface(type, name, access),
    lookupConcrete: (type, name, access) => members.concrete(type, name, access),
    lookupSuper: (cls, name, access) => members.afterSuper(cls, name, access),
    lookupStatic(container, name, access) {
      const member = container.declared.get(name)?.[access];
      return member?.isStatic ? member : undefined;
    },
    extensionCandidates: (library, name) => extensions.candidates(library, name),
    directSubtypesOf: (cls) => sealed.directSubtypesOf(cls),
    instanceMembers: (cls) => members.instanceMembers(cls),
    covarianceOf: (cls, name, access) => context.covariance.of(cls, name, access),
    reportUnusable: (element, span) => reportUnusable(diagnostics, element, span),
    reportMissingMember: (cls, name, where, span) => reportMissingMember(context, cls, name, where, span),
  };
}
