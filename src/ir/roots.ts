/**
 * Where a program is entered, and what comes in there. Lowering, the analyses and the backend all go by this.
 *
 * `main` is called once, with nothing. The function of an export is called at any time, with foreign values. Any other
 * root has unknown callers, which may pass an instance of any class that is not abstract.
 */
import type { IrFunction } from './function.ts';
import type { Module } from './module.ts';
import type { ClassDef } from './types/declarations.ts';

export function exportedFunctions(module: Module): Set<IrFunction> {
  return new Set([...module.exports.values()].map((each) => each.function));
}

/** The roots that have unknown callers. */
export function externalRoots(module: Module): IrFunction[] {
  const exported = exportedFunctions(module);
  return [...module.functions.values()].filter((fn) => fn.isRoot && fn !== module.main && !exported.has(fn));
}

export function rootsOf(module: Module): IrFunction[] {
  return [...(module.main ? [module.main] : []), ...exportedFunctions(module), ...externalRoots(module)];
}

/** Loading a module calls an export named `then`, as if the module were a promise. */
export function exportedName(name: string): string {
  return /^then\$*$/.test(name) ? `${name}$` : name;
}

/** The classes whose values need no `Allocate`, so that any rewrite may bring one in. */
export function nativeClasses({ types }: Module): ClassDef[] {
  return Object.values(types.core).filter(({ isNative }) => isNative);
}

/** The classes whose instances the callers of the roots may pass. */
export function classesFromOutside(module: Module): ClassDef[] {
  return externalRoots(module).length > 0 ? module.allClasses().filter((cls) => !module.isAbstract(cls)) : [];
}
