/**
 * Where a program is entered, and what comes in there. Lowering, the analyses and the backend all go by this.
 *
 * `main` is called once, with nothing. Any other root has unknown callers, which may pass an instance of any class
 * that is not abstract.
 */
import type { IrFunction } from './function.ts';
import type { Module } from './module.ts';
import type { ClassDef } from './types/declarations.ts';

/** The roots besides `main`. A module that has none is a closed world. */
export function externalRoots(module: Module): IrFunction[] {
  return [...module.functions.values()].filter((fn) => fn.isRoot && fn !== module.main);
}

export function rootsOf(module: Module): IrFunction[] {
  return [...(module.main ? [module.main] : []), ...externalRoots(module)];
}

/** The classes whose values need no `Allocate`, so that any rewrite may bring one in. */
export function nativeClasses({ types }: Module): ClassDef[] {
  return Object.values(types.core).filter(({ isNative }) => isNative);
}

/** The classes whose instances the callers of the roots may pass. */
export function classesFromOutside(module: Module): ClassDef[] {
  return externalRoots(module).length > 0 ? module.allClasses().filter((cls) => !module.isAbstract(cls)) : [];
}
