import type { IrFunction } from '../../ir/function.ts';
import type { Module } from '../../ir/module.ts';
import type { PassContext } from './context.ts';

/** A whole number that tunes a pass, set as in `--passes='inline(budget=40)'`. */
export interface PassOption {
  readonly default: number;
  readonly summary: string;
}

interface PassInfo {
  readonly name: string;
  /** One line, for `reifold passes`. */
  readonly summary?: string;
  /** The passes that give this one its chances, each with the reason, or as a bare list. */
  readonly bestAfter?: Readonly<Record<string, string>> | readonly string[];
  readonly options?: Readonly<Record<string, PassOption>>;
}

/** Runs on each function in turn, and changes only that function's body. */
export interface FunctionPass extends PassInfo {
  /**
   * A promise that a second run finds nothing new while the function and the module's declarations
   * stay as the first run left them. The manager then passes such functions over.
   */
  readonly isIdempotent?: boolean;
  run(fn: IrFunction, cx: PassContext): void;
}

/** Runs once, and may change anything. */
export interface ModulePass extends PassInfo {
  runOnModule(module: Module, cx: PassContext): void;
}

export type Pass = FunctionPass | ModulePass;

export function definePass(pass: FunctionPass): FunctionPass;
export function definePass(pass: ModulePass): ModulePass;
export function definePass(pass: Pass): Pass {
  return pass;
}
