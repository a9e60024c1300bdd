import type { IrFunction } from '../../ir/function.ts';
import type { Instruction } from '../../ir/instruction.ts';
import type { Module } from '../../ir/module.ts';
import type { Selector } from '../../ir/selector.ts';
import type { ClassDef } from '../../ir/types/declarations.ts';
import { memoized } from '../../support/memoized.ts';

interface Entry {
  readonly cls: ClassDef;
  readonly selector: Selector;
  readonly entry: IrFunction;
}

/** Functions whose parameters must stay alike because selectors link them, with all that names them. */
export interface CallFamily {
  readonly functions: readonly IrFunction[];
  readonly selectors: readonly Selector[];
  readonly entries: readonly Entry[];
  /** `Call`, `CallMethod` and `Closure` instructions. */
  readonly sites: readonly Instruction[];
}

/** Every function's family, and every selector that the module mentions. */
export function callFamilies(module: Module): { families: CallFamily[]; selectors: Set<Selector> } {
  const sites = new Map<IrFunction | Selector, Instruction[]>();
  const entries = new Map<IrFunction | Selector, Entry[]>();
  const selectors = new Set<Selector>();
  for (const fn of module.functions.values()) {
    for (const instruction of fn.instructions()) {
      const { selector, function: callee = selector } = instruction.data;
      if (callee) memoized(sites, callee, () => []).push(instruction);
      if (selector) selectors.add(selector);
    }
  }
  for (const cls of module.allClasses()) {
    for (const [selector, entry] of module.methodsOf(cls)) {
      selectors.add(selector);
      for (const key of [selector, entry]) memoized(entries, key, () => []).push({ cls, selector, entry });
    }
  }

  const families: CallFamily[] = [];
  const placed = new Set<IrFunction>();
  for (const start of module.functions.values()) {
    if (placed.has(start)) continue;
    const functions = new Set([start]);
    const linking = new Set<Selector>();
    for (const fn of functions) {
      placed.add(fn);
      for (const { selector } of entries.get(fn) ?? []) {
        if (!linking.has(selector)) for (const { entry } of entries.get(selector) ?? []) functions.add(entry);
        linking.add(selector);
      }
    }
    families.push({
      functions: [...functions],
      selectors: [...linking],
      entries: [...linking].flatMap((selector) => entries.get(selector) ?? []),
      sites: [...functions, ...linking].flatMap((key) => sites.get(key) ?? []),
    });
  }
  return { families, selectors };
}
