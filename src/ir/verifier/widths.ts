import { mostArguments } from '../../support/limits.ts';
import type { Span } from '../../support/source.ts';
import type { Module } from '../module.ts';
import { Allocate, NewList, Phi } from '../ops/index.ts';

export interface Excess {
  readonly message: string;
  readonly span: Span | undefined;
}

/** What would take more arguments in one JavaScript call than engines allow. */
export function excessiveWidths(module: Module): Excess[] {
  const found: Excess[] = [];
  const report = (what: string, span: Span | undefined): void => {
    found.push({ message: `${what}: the limit is ${mostArguments.toLocaleString('en')}`, span });
  };
  for (const fn of module.functions.values()) {
    if (fn.parameters.length > mostArguments)
      report(`'${fn.name}' has too many parameters and captures`, fn.span);
    for (const block of fn.blocks()) {
      for (let next = block.first; next; next = next.next) {
        if (next.inputs.length <= mostArguments || next.is(Phi) || next.is(NewList)) continue;
        const what = next.is(Allocate)
          ? `'${next.data.class.displayName}' has too many fields`
          : 'this has too many arguments';
        report(what, next.span ?? fn.span);
      }
    }
  }
  return found;
}
