import type { Instruction } from '../../ir/instruction.ts';
import type { Module } from '../../ir/module.ts';
import type { Remark, Subject } from '../../passes/framework/context.ts';
import type { PipelineObserver } from '../../passes/framework/manager.ts';
import { memoized } from '../../support/memoized.ts';
import { userSpan } from '../../support/source.ts';
import { byPlace, type Place, placeOf } from '../places.ts';

/** One with no position in the source, such as one on the whole program, has the input's name, and line and column 0. */
export interface SourceRemark extends Place {
  readonly kind: 'done' | 'missed';
  readonly pass: string;
  readonly function: string | undefined;
  readonly message: string;
}

/** Gathers what the passes did and missed in the user's own code, and in the program as a whole. */
export class RemarkCollector implements PipelineObserver {
  readonly #done: Remark[] = [];
  /** A pass's last word on each subject. */
  readonly #missed = new Map<Subject | undefined, Map<string, Remark>>();

  rewritten = (remark: Remark): void => {
    // Blocks are merged and skipped all the time, and that says nothing about the source.
    if (!isPlumbing(remark.instruction)) this.#done.push(remark);
  };

  missed = (remark: Remark): void => {
    memoized(this.#missed, remark.instruction ?? remark.function, () => new Map()).set(remark.pass, remark);
  };

  /** In source order, each once. What was missed at first but is gone from `module` is left out. */
  remarks(module: Module, input: string, only: string | undefined): SourceRemark[] {
    const remains = ({ instruction, function: fn }: Remark): boolean =>
      (!instruction || instruction.block !== undefined) && (!fn || module.functions.get(fn.name) === fn);
    const missed = [...this.#missed.values()].flatMap((byPass) => [...byPass.values()]).filter(remains);
    const located = (kind: SourceRemark['kind']) => (remark: Remark) => {
      const span = userSpan(remark.span);
      const origin = remark.span ?? remark.function?.span;
      const isInLibrary = origin !== undefined && !userSpan(origin);
      const isInOther = only !== undefined && remark.function !== undefined && remark.function.name !== only;
      if (isInLibrary || isInOther) return [];
      return {
        ...(span ? placeOf(span) : { file: input, line: 0, column: 0 }),
        kind,
        pass: remark.pass,
        function: remark.function?.name,
        message: remark.reason,
      };
    };
    const all = [...this.#done.flatMap(located('done')), ...missed.flatMap(located('missed'))];
    const distinct = new Map(
      all.map((each) => [JSON.stringify({ ...each, function: each.line === 0 && each.function }), each]),
    );
    return [...distinct.values()].sort(byPlace);
  }
}

function isPlumbing(instruction: Instruction | undefined): boolean {
  return ['Jump', 'Phi', 'Refine'].includes(instruction?.op.name ?? '');
}
