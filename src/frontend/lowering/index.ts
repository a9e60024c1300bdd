/** From the typed tree to SSA. */
import { apiOfRoots, type Boundary } from '../../boundary/index.ts';
import type { Module } from '../../ir/module.ts';
import type { LibraryNeeds } from '../../ir/text/index.ts';
import type { Diagnostics } from '../../support/diagnostics.ts';
import { apiOfLibrary } from './exports.ts';
import { adaptOtherRoots, linkExports } from './linking.ts';
import { type CheckedProgram, Program } from './program.ts';
import { declaredFunctions, lowerRoot, lowerStart, platformFunctionNamed } from './roots.ts';

export { checkPrivateFields } from './dispatch/private-fields.ts';
export { PrecompiledLibrary } from './precompiled/read.ts';
export { precompileLibrary } from './precompiled/write.ts';
export type { CheckedProgram } from './program.ts';

export interface LoweringOptions {
  readonly enableAsserts: boolean;
  /** The names of IR functions to keep. An unknown one is ignored. */
  readonly roots: readonly string[];
  /** Gives those functions adapters too, under their own names. */
  readonly adaptsRoots?: boolean | undefined;
  /** Is told what a library exports. */
  readonly onExports?: ((boundary: Boundary) => void) | undefined;
  /** Leaves out the user's code that no root reaches, for a module that is only to be run. */
  readonly omitUnreached?: boolean | undefined;
}

export function lowerUserProgram(
  checked: CheckedProgram,
  options: LoweringOptions,
  diagnostics: Diagnostics,
): Module {
  const program = new Program(checked, options.enableAsserts);
  const { module, declarations } = program;
  const { main, entry } = declarations;
  const isWhole = !options.omitUnreached;
  // `Foo.make#1` comes into being with `Foo.make`.
  const wanted = new Set(options.roots.map((name) => name.replace(/#.*/, '')));

  const elements =
    isWhole || wanted.size > 0 ? declarations.userLibraries.flatMap((one) => one.elements) : [];
  for (const element of elements) {
    if (isWhole && element.kind === 'class' && !element.def.isExtensionType)
      module.classes.set(element.def.name, element.def);
    for (const declared of declaredFunctions(program, element)) {
      if (wanted.delete(declared.name)) lowerRoot(program, declared);
      else if (isWhole && declared.isWritten) declared.lower();
    }
  }
  for (const name of wanted) {
    const declared = platformFunctionNamed(program, name);
    if (declared) lowerRoot(program, declared);
  }
  if (main) {
    module.main = lowerStart(program, main);
    module.main.isRoot = true;
  }
  program.buildAll({ isFinal: false });
  for (const name of options.roots) {
    const fn = module.functions.get(name);
    if (fn) fn.isRoot = true;
  }
  const boundary = !main && entry && linkExports(program, apiOfLibrary(program, entry), diagnostics);
  if (boundary) options.onExports?.(boundary);
  const roots = apiOfRoots(module);
  if (options.adaptsRoots && roots.exports.length > 0) linkExports(program, roots, diagnostics);
  return program.finish();
}

/** The names that can be roots, without lowering anything. */
export function declaredFunctionNames(checked: CheckedProgram): string[] {
  const program = new Program(checked, false);
  return checked.declarations.userLibraries
    .flatMap(({ elements }) => elements)
    .flatMap((element) => declaredFunctions(program, element))
    .map(({ name }) => name);
}

/** A module that has been given the platform's code, and that may get more of it. */
export interface LinkedModule {
  readonly module: Module;
  /** Call it once the module's own declarations are in, and before any pass. */
  adaptRoots(diagnostics: Diagnostics): void;
}

/** The part of the platform that a module from elsewhere names. */
export function lowerNeeds(checked: CheckedProgram, needs: LibraryNeeds): LinkedModule {
  const program = new Program(checked, false);
  const { module, declarations, dispatch, types } = program;
  const core = new Set(Object.values(types.core));
  for (const name of needs.classes) {
    const cls = declarations.platformElement(name);
    if (cls?.kind !== 'class' || cls.representation) continue;
    if (!core.has(cls.def)) module.classes.set(cls.def.name, cls.def);
    program.layouts.layOut(cls);
    // The module may allocate the class, or extend it.
    if (cls.isAbstract) dispatch.serve(cls.def);
    else dispatch.instantiate(cls.def);
  }
  for (const name of needs.functions) platformFunctionNamed(program, name)?.lower();
  for (const name of needs.helpers) program.requireHelper(name);
  for (const call of needs.calls) {
    const cls = declarations.platformElement(call.class);
    dispatch.use(cls?.kind === 'class' ? cls.def : types.core.Object, module.selector(call.selector));
  }
  program.finish();
  return { module, adaptRoots: adaptOtherRoots(program) };
}
