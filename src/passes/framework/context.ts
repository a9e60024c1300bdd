import { checkCallback, checkPlaced, checkValue, describe, refuse } from '../../ir/argument-checks.ts';
import { blockOf } from '../../ir/block.ts';
import { IrFunction } from '../../ir/function.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import { Module } from '../../ir/module.ts';
import { fault } from '../../support/fault.ts';
import type { Span } from '../../support/source.ts';
import type { AnalysisCache } from './analysis.ts';
import { AnalysisContext } from './analysis.ts';
import { Editor } from './editor/index.ts';
import type { Pass } from './pass.ts';

/** What a rewrite is about. It is blamed, and shown to the user, there. */
export type Subject = Instruction | IrFunction | Module;

/** A rewrite that a pass makes, or one that it declines. */
export interface Remark {
  readonly pass: string;
  /** Absent when the subject is the whole module. */
  readonly function: IrFunction | undefined;
  readonly instruction: Instruction | undefined;
  readonly span: Span | undefined;
  readonly reason: string;
}

/** How tools count, explain and bisect rewrites. */
export interface RewriteObserver {
  /** Asked before each rewrite; `false` refuses it. */
  permit?(rewrite: Remark): boolean;
  rewritten?(rewrite: Remark): void;
  missed?(remark: Remark): void;
}

/** What a pass can ask, and its only way to change the module. */
export class PassContext extends AnalysisContext {
  readonly #pass: Pass;
  readonly #options: Readonly<Record<string, number>>;
  readonly #observer: RewriteObserver;
  readonly #editor: Editor;
  #openRewrites = 0;

  /** @internal */
  constructor(
    module: Module,
    pass: Pass,
    options: Readonly<Record<string, number>>,
    cache: AnalysisCache,
    observer: RewriteObserver,
  ) {
    super(module, cache);
    this.#pass = pass;
    this.#options = options;
    this.#observer = observer;
    this.#editor = new Editor(module, cache);
  }

  /** The value of one of the options that the pass declares. */
  option(name: string): number {
    return (
      this.#options[name] ??
      this.#pass.options?.[name]?.default ??
      fault(`the pass '${this.#pass.name}' declares no option '${name}'`)
    );
  }

  /**
   * Makes one rewrite, of any number of edits, and tells whether it was made: a tool may refuse it.
   * The module must verify afterwards, and mean the same whichever later rewrites are refused.
   */
  rewrite(subject: Subject, reason: string, change: (edit: Editor) => void): boolean {
    checkRemark('cx.rewrite', subject, reason);
    checkCallback('cx.rewrite', 'the change', change);
    const observer = this.#observer;
    const remark = (observer.permit || observer.rewritten) && this.#remark(subject, reason);
    if (remark && observer.permit?.(remark) === false) return false;
    this.#openRewrites++;
    try {
      change(this.#editor);
    } finally {
      this.#openRewrites--;
    }
    // The graph of an enclosing rewrite may still be half built.
    if (this.#openRewrites === 0) this.#editor.repairs.finish();
    if (remark) observer.rewritten?.(remark);
    return true;
  }

  /** Gives the users of an instruction another value, and removes it. See `Editor.replace`. */
  replace(instruction: Instruction, value: Value, reason: string): boolean {
    checkValue('cx.replace', 'the new value', value);
    return this.rewrite(instruction, reason, (edit) => edit.replace(instruction, value));
  }

  /** Removes an instruction that nothing uses. */
  remove(instruction: Instruction, reason: string): boolean {
    return this.rewrite(instruction, reason, (edit) => edit.remove(instruction));
  }

  /** Whether anyone hears of what is missed. If not, a costly explanation can be left out. */
  get wantsRemarks(): boolean {
    return this.#observer.missed !== undefined;
  }

  /** Tells the user of `--remarks` why something was left as it is. */
  missed(subject: Subject, reason: string): void {
    if (!this.#observer.missed) return;
    checkRemark('cx.missed', subject, reason);
    this.#observer.missed(this.#remark(subject, reason));
  }

  #remark(subject: Subject, reason: string): Remark {
    const pass = this.#pass.name;
    if (subject instanceof IrFunction) {
      return { pass, function: subject, instruction: undefined, span: subject.span, reason };
    }
    if (!('op' in subject))
      return { pass, function: undefined, instruction: undefined, span: undefined, reason };
    return { pass, function: blockOf(subject).function, instruction: subject, span: subject.span, reason };
  }
}

function checkRemark(caller: string, subject: Subject, reason: string): void {
  if (!(subject instanceof IrFunction || subject instanceof Module))
    checkPlaced(caller, 'the subject', subject);
  if (typeof reason !== 'string') refuse(caller, `the reason is ${describe(reason)}, not a string`);
}
