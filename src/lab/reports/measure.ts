import type { IrFunction } from '../../ir/function.ts';
import type { Module } from '../../ir/module.ts';
import { isTypeInstruction } from '../../ir/type-values.ts';
import type { PipelineObserver } from '../../passes/framework/manager.ts';

/** The functions that a report is about: one by name, or all. */
export function functionsOf(module: Module, only: string | undefined): IrFunction[] {
  const all = [...module.functions.values()];
  return only === undefined ? all : all.filter(({ name }) => name === only);
}

export interface PassStatistics {
  readonly pass: string;
  readonly rewrites: number;
  /** These three are counted after the pass. */
  readonly functions: number;
  readonly instructions: number;
  readonly typeInstructions: number;
}

/** Fills `rows` with one row for the input, then one for each pass that runs. */
export function countStatistics(
  module: Module,
  only: string | undefined,
  rows: PassStatistics[],
): PipelineObserver {
  let rewrites = 0;
  const record = (pass: string): void => {
    const functions = functionsOf(module, only);
    const instructions = functions.flatMap((fn) => fn.instructions());
    const typeInstructions = instructions.filter(isTypeInstruction).length;
    rows.push({
      pass,
      rewrites,
      functions: functions.length,
      instructions: instructions.length,
      typeInstructions,
    });
    rewrites = 0;
  };
  record('(input)');
  return {
    rewritten(remark) {
      if (only === undefined || remark.function?.name === only) rewrites++;
    },
    afterPass: ({ name }) => record(name),
  };
}

export interface PassTime {
  readonly pass: string;
  runs: number;
  milliseconds: number;
}

/** Fills `rows` with one row for each pass, over all its runs. */
export function timePasses(rows: PassTime[]): PipelineObserver {
  let start = 0;
  return {
    beforePass() {
      start = performance.now();
    },
    afterPass({ name }) {
      const elapsed = performance.now() - start;
      const row = rows.find(({ pass }) => pass === name);
      if (!row) return void rows.push({ pass: name, runs: 1, milliseconds: elapsed });
      row.runs++;
      row.milliseconds += elapsed;
    },
  };
}
