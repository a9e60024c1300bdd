import type { Module } from '../../../ir/module.ts';
import { printFunction, printModule } from '../../../ir/text/index.ts';
import { functionToDot } from '../../../lab/reports/dot.ts';
import { functionsOf } from '../../../lab/reports/measure.ts';

/** The module or one function of it, as text or as graphs. */
export function printIr(
  module: Module,
  flags: { readonly function?: string; readonly dot?: boolean },
): string {
  if (flags.function === undefined && !flags.dot) return printModule(module);
  return functionsOf(module, flags.function)
    .map((fn) => (flags.dot ? functionToDot : printFunction)(module, fn))
    .join('\n');
}
