import type { IrFunction } from '../../ir/function.ts';
import type { Instruction } from '../../ir/instruction.ts';
import type { Module } from '../../ir/module.ts';
import type { Remark } from '../../passes/framework/context.ts';
import type { PipelineObserver } from '../../passes/framework/manager.ts';
import type { Pass } from '../../passes/framework/pass.ts';
import { memoized } from '../../support/memoized.ts';
import { FunctionRecorder } from './function-recorder.ts';
import type { Rewrite, Step } from './model.ts';
import type { SpanTable } from './spans.ts';
import type { Cause } from './tracker.ts';

/** Looking at a function after each of its rewrites is quadratic, so a larger one gets only a glance. */
const LARGEST_TRACKED_FUNCTION = 2000;
/** A module pass may change any function. All are looked at, until it has cost this many values. */
const MODULE_LOOKS_PER_PASS = 150_000;

/**
 * Watches a pipeline. It prints functions after passes, and compares them around rewrites. A change
 * that it finds late is blamed on the pass as a whole, never on another rewrite.
 */
export class Recorder implements PipelineObserver {
  readonly steps: Step[] = [];
  readonly rewrites: Rewrite[] = [];
  readonly functions = new Map<IrFunction, FunctionRecorder>();
  readonly #module: Module;
  readonly #spans: SpanTable;
  readonly #progress: (text: string) => void;
  #present = new Set<FunctionRecorder>();
  readonly #rewritten = new Set<FunctionRecorder>();
  #watched: readonly FunctionRecorder[] = [];
  /** The functions before the current rewrite, while all are watched. */
  #existing: ReadonlySet<FunctionRecorder> | undefined;
  #firstRewriteOfPass = 0;
  #isModulePass = true;
  #moduleLooksLeft = 0;
  #hasUnseenChanges = false;

  constructor(module: Module, spans: SpanTable, progress: (text: string) => void) {
    this.#module = module;
    this.#spans = spans;
    this.#progress = progress;
    this.#finishStep('input', 'the program before any pass', true);
  }

  beforePass = (pass: Pass): void => {
    this.#progress(`recording pass ${this.steps.length}, ${pass.name}`);
    this.#isModulePass = !('run' in pass);
    this.#moduleLooksLeft = this.#isModulePass ? MODULE_LOOKS_PER_PASS : 0;
    this.#hasUnseenChanges = false;
    this.#firstRewriteOfPass = this.rewrites.length;
    this.#rewritten.clear();
  };

  permit = ({ function: fn }: Remark): boolean => {
    const watchesAll = this.#moduleLooksLeft > 0;
    const candidates = watchesAll ? this.#all() : fn ? [this.#recorderOf(fn)] : [];
    this.#watched = candidates.filter(({ tracker }) => tracker.size <= LARGEST_TRACKED_FUNCTION);
    this.#existing = watchesAll ? new Set(candidates) : undefined;
    if (this.#hasUnseenChanges) for (const { tracker } of this.#watched) tracker.look(this.#cause());
    if (watchesAll) for (const { tracker } of candidates) this.#moduleLooksLeft -= tracker.size;
    else this.#hasUnseenChanges ||= this.#isModulePass;
    return true;
  };

  rewritten = ({ function: fn, instruction, reason, span }: Remark): void => {
    const rewrite = this.rewrites.length;
    const cause = this.#cause(rewrite);
    const subject = instruction && withoutOperands(instruction);
    this.rewrites.push({ step: cause.step, reason, subject, span: this.#spans.indexOf(span) });
    for (const each of this.#watched) if (each.tracker.look(cause, instruction)) each.involve(rewrite);
    if (this.#existing) this.#creditMadeAndRemoved(this.#existing, rewrite);
    if (!fn) return;
    const recorder = this.#recorderOf(fn);
    recorder.involve(rewrite);
    this.#rewritten.add(recorder);
    if (instruction) recorder.tracker.glance(cause, instruction);
  };

  missed = (remark: Remark): void => {
    if (remark.function) this.#recorderOf(remark.function).missed(remark);
  };

  afterPass = ({ name, summary = '' }: Pass, changed: boolean): void => {
    this.#finishStep(name, summary, changed);
  };

  #creditMadeAndRemoved(before: ReadonlySet<FunctionRecorder>, rewrite: number): void {
    const after = new Set(this.#all());
    for (const recorder of before) if (!after.has(recorder)) recorder.involve(rewrite);
    for (const recorder of after) {
      if (before.has(recorder)) continue;
      recorder.tracker.look(this.#cause(rewrite));
      recorder.involve(rewrite);
    }
  }

  #finishStep(pass: string, summary: string, changed: boolean): void {
    const step = this.steps.length;
    const present = new Set(this.#all());
    for (const recorder of changed && this.#isModulePass ? present : this.#rewritten) {
      if (!present.has(recorder)) continue;
      recorder.tracker.look(this.#cause());
      recorder.snapshot(step);
    }
    for (const recorder of this.#present) if (!present.has(recorder)) recorder.removed(step);
    this.#present = present;

    // A rewrite of declarations, such as an erasure, changes a function's text and none of its values.
    const hasOneRewrite = this.rewrites.length === this.#firstRewriteOfPass + 1;
    for (const recorder of this.functions.values()) {
      recorder.recordMissed(step);
      if (hasOneRewrite && recorder.story.versions.at(-1)?.step === step)
        recorder.involve(this.#firstRewriteOfPass);
    }

    let [instructions, typeInstructions] = [0, 0];
    for (const { story } of present) {
      instructions += story.versions.at(-1)?.instructions ?? 0;
      typeInstructions += story.versions.at(-1)?.typeInstructions ?? 0;
    }
    this.steps.push({ pass, summary, changed, instructions, typeInstructions });
  }

  #cause(rewrite?: number): Cause {
    return { step: this.steps.length, rewrite };
  }

  #all(): FunctionRecorder[] {
    return [...this.#module.functions.values()].map((fn) => this.#recorderOf(fn));
  }

  #recorderOf(fn: IrFunction): FunctionRecorder {
    return memoized(this.functions, fn, () => new FunctionRecorder(this.#module, fn, this.#spans));
  }
}

function withoutOperands({ op, data }: Instruction): string {
  const named = data.function ?? data.intrinsic ?? data.selector ?? data.field ?? data.class;
  return named ? `${op.name} ${named.name}` : op.name;
}
