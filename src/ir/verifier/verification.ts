import type { Span } from '../../support/source.ts';
import type { IrFunction } from '../function.ts';
import type { Instruction } from '../instruction.ts';
import type { Module } from '../module.ts';
import { FunctionPrinter } from '../text/index.ts';
import type { TypeVariable } from '../types/declarations.ts';
import type { TypeStore } from '../types/store.ts';
import type { Mistake } from './mistake.ts';
import { References } from './references.ts';

export interface Problem {
  /** Names the function, the printed instruction and the cause. */
  readonly message: string;
  readonly span: Span | undefined;
  readonly function?: IrFunction | undefined;
  readonly instruction?: Instruction | undefined;
}

export interface VerifyOptions {
  /** The module was never linked, so the library's helpers may be missing. It cannot run. */
  readonly isUnlinked?: boolean | undefined;
  /** The module is from text that Reifold did not print, so no analysis vouches for what it erases. */
  readonly isWritten?: boolean | undefined;
}

/** One run of the verifier. */
export class Verification {
  readonly module: Module;
  readonly isLinked: boolean;
  readonly references: References;
  readonly problems: Problem[] = [];

  constructor(module: Module, options: VerifyOptions) {
    this.module = module;
    this.isLinked = !options.isUnlinked;
    this.references = new References(module);
  }

  report(place: string, mistake: Mistake, span?: Span): void {
    if (mistake) this.problems.push({ message: `in ${place}: ${mistake}`, span });
  }
}

/** The part of a run that concerns one function. */
export class FunctionCheck {
  readonly verification: Verification;
  readonly types: TypeStore;
  readonly function: IrFunction;
  readonly inScope: ReadonlySet<TypeVariable>;
  #printer: FunctionPrinter | undefined;

  constructor(verification: Verification, fn: IrFunction) {
    this.verification = verification;
    this.types = verification.module.types;
    this.function = fn;
    this.inScope = new Set(fn.variablesInScope());
  }

  /** Only a function with a problem pays for its names. */
  get printer(): FunctionPrinter {
    this.#printer ??= new FunctionPrinter(this.verification.module, this.function);
    return this.#printer;
  }

  report(mistake: Mistake, instruction?: Instruction): void {
    if (!mistake) return;
    const fn = this.function;
    const place = instruction ? `, at \`${this.printer.instruction(instruction)}\`` : '';
    const span = instruction?.span ?? fn.span;
    this.verification.problems.push({
      message: `in ${fn.name}${place}: ${mistake}`,
      span,
      function: fn,
      instruction,
    });
  }
}
