import { structuredPatch } from 'diff';
import type { IrFunction } from '../../ir/function.ts';
import type { Module } from '../../ir/module.ts';
import { printFunction, StableNames } from '../../ir/text/index.ts';
import type { PipelineObserver } from '../../passes/framework/manager.ts';
import { memoized } from '../../support/memoized.ts';
import { functionsOf } from './measure.ts';

/** The changed lines of a text, marked with `-` and `+`, amid a little of the rest. */
export function diffText(before: string, after: string): string {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 3 });
  return hunks.map(({ lines }) => lines.join('\n')).join('\n   ...\n');
}

/** Prints functions so that a value keeps its number from one time to the next, and a diff shows real changes alone. */
class Snapshots {
  readonly #module: Module;
  readonly #names = new Map<IrFunction, StableNames>();

  constructor(module: Module) {
    this.#module = module;
  }

  take(only: string | undefined): Map<string, string> {
    return new Map(functionsOf(this.#module, only).map((fn) => [fn.name, this.#print(fn)]));
  }

  #print(fn: IrFunction): string {
    const names = memoized(this.#names, fn, () => new StableNames());
    return printFunction(this.#module, fn, names);
  }
}

export interface Change {
  readonly pass: string;
  readonly function: string;
  /** Absent if the pass removed the function. */
  readonly diff: string | undefined;
}

/** Reports what each pass changes, function by function. */
export function watchChanges(
  module: Module,
  only: string | undefined,
  report: (change: Change) => void,
): PipelineObserver {
  const snapshots = new Snapshots(module);
  let before = snapshots.take(only);
  return {
    afterPass({ name: pass }, changed) {
      if (!changed) return;
      const after = snapshots.take(only);
      for (const name of new Set([...before.keys(), ...after.keys()])) {
        const [old = '', text] = [before.get(name), after.get(name)];
        if (old !== text) report({ pass, function: name, diff: text && diffText(old, text) });
      }
      before = after;
    },
  };
}
