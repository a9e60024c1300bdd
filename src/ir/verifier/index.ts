import type { IrFunction } from '../function.ts';
import type { Module } from '../module.ts';
import { checkDataFlow } from './data-flow.ts';
import { checkDeclarations } from './declarations.ts';
import { checkErasure } from './erasure.ts';
import { checkExceptions } from './exceptions.ts';
import { checkGraph } from './graph.ts';
import { checkInstruction } from './instruction.ts';
import { checkParameters } from './parameters.ts';
import { FunctionCheck, type Problem, Verification, type VerifyOptions } from './verification.ts';

export type { Problem, VerifyOptions };

/** Every way in which a module breaks the rules of the IR. One with no problem can be compiled and run. */
export function verifyModule(module: Module, options: VerifyOptions = {}): Problem[] {
  const verification = new Verification(module, options);
  checkDeclarations(verification);
  for (const fn of module.functions.values()) checkFunction(new FunctionCheck(verification, fn));
  if (verification.problems.length > 0) return verification.problems;
  checkExceptions(verification);
  if (options.isWritten) checkErasure(verification);
  return verification.problems;
}

export function verifyFunction(module: Module, fn: IrFunction, options: VerifyOptions = {}): Problem[] {
  return verifyFunctions(module, [fn], options);
}

export function verifyFunctions(
  module: Module,
  functions: Iterable<IrFunction>,
  options: VerifyOptions = {},
): Problem[] {
  const verification = new Verification(module, options);
  for (const fn of functions) checkFunction(new FunctionCheck(verification, fn));
  return verification.problems;
}

function checkFunction(check: FunctionCheck): void {
  checkParameters(check);
  if (!checkGraph(check)) return;
  const instructions = check.function.instructions();
  checkDataFlow(check, instructions);
  for (const instruction of instructions) checkInstruction(check, instruction);
}
