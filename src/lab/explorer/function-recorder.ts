import type { IrFunction } from '../../ir/function.ts';
import type { Instruction, Parameter } from '../../ir/instruction.ts';
import type { Module } from '../../ir/module.ts';
import { Branch, Call, Closure, Guard } from '../../ir/ops/index.ts';
import { type Line, listFunction, StableNames } from '../../ir/text/index.ts';
import { isTypeInstruction } from '../../ir/type-values.ts';
import type { Remark } from '../../passes/framework/context.ts';
import { memoized } from '../../support/memoized.ts';
import { userSpan } from '../../support/source.ts';
import type { Edge, FunctionStory, Row } from './model.ts';
import type { SpanTable } from './spans.ts';
import { Tracker } from './tracker.ts';

/** Writes the story of one function. A line is stored once, however many versions have it. */
export class FunctionRecorder {
  readonly story: FunctionStory;
  readonly tracker: Tracker;
  readonly #module: Module;
  readonly #function: IrFunction;
  readonly #spans: SpanTable;
  readonly #names = new StableNames();
  readonly #values = new Map<Instruction | Parameter, number>();
  readonly #rows = new Map<string, number>();
  readonly #pendingMissed: Remark[] = [];

  constructor(module: Module, fn: IrFunction, spans: SpanTable) {
    this.#module = module;
    this.#function = fn;
    this.#spans = spans;
    this.tracker = new Tracker(fn);
    this.story = {
      name: fn.name,
      span: spans.indexOf(fn.span),
      isOwn: userSpan(fn.span) !== undefined,
      rows: [],
      versions: [],
      values: [],
      rewrites: [],
      missed: [],
      body: generatorStartedBy(fn)?.name,
    };
  }

  /** Adds a version, if the function reads differently now. */
  snapshot(step: number): void {
    const lines = listFunction(this.#module, this.#function, this.#names);
    const rows = lines.map((line) => this.#rowOf(line));
    if (rows.join() === this.story.versions.at(-1)?.rows.join()) return;
    const instructions = lines.flatMap(({ instruction }) => instruction ?? []);
    const typeInstructions = instructions.filter(isTypeInstruction).length;
    this.story.versions.push({ step, rows, instructions: instructions.length, typeInstructions });
  }

  removed(step: number): void {
    this.story.versions.push({ step, rows: [], instructions: 0, typeInstructions: 0 });
  }

  involve(rewrite: number): void {
    if (this.story.rewrites.at(-1) !== rewrite) this.story.rewrites.push(rewrite);
  }

  missed(remark: Remark): void {
    this.#pendingMissed.push(remark);
  }

  /** Call it after the snapshot, which numbers the instructions that the pass made. What the pass went on to remove is not missed. */
  recordMissed(step: number): void {
    for (const { instruction, reason, span } of this.#pendingMissed.splice(0)) {
      if (instruction && !instruction.block) continue;
      const value = instruction && this.#values.get(instruction);
      this.story.missed.push({ step, reason, span: this.#spans.indexOf(span), value });
    }
  }

  #rowOf(line: Line): number {
    const { text, instruction } = line;
    const block = line.block && this.#names.block(line.block);
    const value = instruction && this.#valueOf(instruction);
    return memoized(this.#rows, `${block} ${value} ${text}`, () => {
      return this.story.rows.push({ ...this.#describe(line), text, block, value }) - 1;
    });
  }

  #describe({ text, block, instruction }: Line): Omit<Row, 'text'> {
    if (instruction) {
      const { op, inputs, data } = instruction;
      const operands = inputs.filter((input) => input.kind !== 'constant');
      return {
        key: `v${this.#valueOf(instruction)}`,
        kind: isTypeInstruction(instruction) ? 'type' : 'instruction',
        mentions: this.#mentions(op.hasResult ? [instruction, ...operands] : operands),
        target: data.function?.name,
        edges: op.isTerminator ? this.#edges(instruction) : undefined,
      };
    }
    if (block) return { key: text, kind: 'label' };
    if (!text.endsWith('{')) return { key: text, kind: 'frame' };
    return { key: 'header', kind: 'frame', mentions: this.#mentions(this.#function.parameters) };
  }

  #mentions(values: readonly (Instruction | Parameter)[]): Record<string, number> {
    return Object.fromEntries(values.map((value) => [this.#names.value(value), this.#valueOf(value)]));
  }

  #edges({ op, block }: Instruction): Edge[] {
    const kinds: readonly Edge['kind'][] =
      op === Branch ? ['true', 'false'] : op === Guard ? ['plain', 'throws'] : [];
    const successors = block?.successors ?? [];
    return successors.map((to, index) => ({ to: this.#names.block(to), kind: kinds[index] ?? 'plain' }));
  }

  #valueOf(value: Instruction | Parameter): number {
    return memoized(this.#values, value, () => {
      const span = value.kind === 'instruction' ? this.#spans.indexOf(value.span) : this.story.span;
      return this.story.values.push({ span, history: this.tracker.historyOf(value) }) - 1;
    });
  }
}

/** A generator in the source becomes several functions with one span: the declared one, a closure, and the body. */
function generatorStartedBy(fn: IrFunction): IrFunction | undefined {
  const isPart = ({ span }: IrFunction): boolean =>
    span !== undefined && span.file === fn.span?.file && span.start === fn.span.start;
  const closures = [...fn.instructionsOf(Closure)]
    .map(({ data }) => data.function)
    .filter((each) => each.kind === 'closure' && isPart(each));
  return [fn, ...closures]
    .flatMap((each) => [...each.instructionsOf(Call)].map(({ data }) => data.function))
    .find((callee) => callee !== fn && callee.isGenerator && isPart(callee));
}
