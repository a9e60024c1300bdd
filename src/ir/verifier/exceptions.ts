/**
 * Keeps exceptions apart from ordinary values. The result of `Catch` is the host's record of a throw, of no class
 * of the module, so a test or a method call on it has no meaning. Nor has a `Rethrow` of anything else.
 *
 * An exception is followed through phis, refinements and direct calls, but not through memory. A `finally` keeps
 * its exception and its return value in one variable, and tells them apart by an exit code. Code under a test of
 * such a code may be dead, and is left alone.
 */
import { at } from '../../support/fault.ts';
import { type Block, blockOf } from '../block.ts';
import type { IrFunction } from '../function.ts';
import type { Instruction, Parameter, Value } from '../instruction.ts';
import { intrinsics } from '../intrinsics/index.ts';
import { languageIntrinsics } from '../intrinsics/language.ts';
import { runtimeIntrinsics } from '../intrinsics/runtime.ts';
import * as ops from '../ops/index.ts';
import { FunctionCheck, type Verification } from './verification.ts';

const EXCEPTION_READERS: ReadonlySet<unknown> = new Set([
  runtimeIntrinsics.exceptionValue,
  runtimeIntrinsics.isStackOverflow,
  runtimeIntrinsics.exceptionMessage,
  runtimeIntrinsics.exceptionStack,
  runtimeIntrinsics.exceptionTrace,
  runtimeIntrinsics.setExceptionTrace,
  intrinsics['exception.foreign'],
  intrinsics['exception.isForeign'],
]);

/** A value that holds an exception. */
interface Carrier {
  readonly value: Instruction | Parameter;
  /** Where it is defined. */
  readonly block: Block;
  /** It also holds other values, so that any branch may be what tells them apart. */
  readonly isMixed: boolean;
}

/** Call it on a module that has no other problem. */
export function checkExceptions(verification: Verification): void {
  const report = (instruction: Instruction, describe: (check: FunctionCheck) => string): void => {
    const check = new FunctionCheck(verification, blockOf(instruction).function);
    check.report(describe(check), instruction);
  };
  for (const fn of verification.module.functions.values()) {
    for (const instruction of fn.instructions()) {
      if (makesException(instruction)) {
        const misuse = findMisuse(instruction);
        if (misuse)
          report(
            misuse,
            () =>
              "only Rethrow and the 'exception' intrinsics can use an exception; 'exception.value' gives what was thrown",
          );
      } else if (
        readsException(instruction) &&
        isOrdinary(instruction.input(0)) &&
        isSurelyLive(instruction, fn)
      ) {
        report(
          instruction,
          ({ printer }) => `${printer.value(instruction.input(0))} must be an exception, as Catch gives`,
        );
      }
    }
  }
}

function makesException({ op, data }: Instruction): boolean {
  return op === ops.Catch || data.intrinsic === runtimeIntrinsics.exceptionHere;
}

function readsException({ op, data }: Instruction): boolean {
  return op === ops.Rethrow || EXCEPTION_READERS.has(data.intrinsic);
}

function isOrdinary(value: Value): boolean {
  if (value.kind !== 'instruction') return value.kind === 'constant';
  const { op, data } = value;
  if (op === ops.Allocate || op === ops.NewList || op === ops.Closure) return true;
  return data.intrinsic === runtimeIntrinsics.exceptionValue;
}

function isSurelyLive(instruction: Instruction, fn: IrFunction): boolean {
  return blocksFrom(fn.entry, false).has(blockOf(instruction));
}

/** The first instruction of the exception's own function that treats it as a value, or has a callee do so. */
function findMisuse(exception: Instruction): Instruction | undefined {
  const carriers: [Carrier, Instruction | undefined][] = [
    [{ value: exception, block: blockOf(exception), isMixed: false }, undefined],
  ];
  const seen = new Set<Value>([exception]);
  for (const [{ value, block, isMixed }, firstCall] of carriers) {
    const follow = (carrier: Carrier, call = firstCall): void => {
      if (!seen.has(carrier.value)) carriers.push([carrier, call]);
      seen.add(carrier.value);
    };
    const reaches = reachability(block, isMixed);
    for (const user of value.usedBy) {
      const place = blockOf(user);
      for (const [index, input] of user.inputs.entries()) {
        if (input !== value || (index === 0 && readsException(user))) continue;
        const from = user.op.isPhi ? at(place.predecessors, index) : undefined;
        if (!reaches(from ?? place) || (from && testsExitCode(from, isMixed))) continue;
        if (user.is(ops.Call)) {
          const callee = user.data.function;
          follow(
            { value: at(callee.parameters, index), block: callee.entry, isMixed: false },
            firstCall ?? user,
          );
        } else if (user.op.isPhi || user.op === ops.Refine || user.op === ops.NullCheck) {
          const joinsOthers = user.inputs.some(
            (each) => each !== value && !(each.kind === 'instruction' && makesException(each)),
          );
          follow({ value: user, block: place, isMixed: isMixed || joinsOthers });
        } else if (!onlyPassesOn(user, index)) return firstCall ?? user;
      }
    }
  }
  return undefined;
}

/** Whether the instruction stores, returns or compares that input, which works for any value. */
function onlyPassesOn({ op, data: { intrinsic } }: Instruction, index: number): boolean {
  if (intrinsic)
    return intrinsic === languageIntrinsics.identical || (index > 0 && intrinsic.inputs[index] === 'dynamic');
  if (op === ops.FieldSet || op === ops.CallMethod || op === ops.CallClosure) return index > 0;
  return [ops.Return, ops.GlobalSet, ops.Allocate, ops.NewList, ops.Closure].some((each) => each === op);
}

/** Most uses lie in the block of the definition, and need no search. */
function reachability(start: Block, stopsAtAnyBranch: boolean): (block: Block) => boolean {
  let reached: ReadonlySet<Block> | undefined;
  return (block) => {
    if (block === start) return true;
    reached ??= blocksFrom(start, stopsAtAnyBranch);
    return reached.has(block);
  };
}

/** The blocks that control reaches from `start` without passing a test of an exit code. */
function blocksFrom(start: Block, stopsAtAnyBranch: boolean): Set<Block> {
  const reached = new Set([start]);
  for (const block of reached) {
    if (!testsExitCode(block, stopsAtAnyBranch))
      for (const successor of block.successors) reached.add(successor);
  }
  return reached;
}

function testsExitCode({ terminator }: Block, isAnyBranch: boolean): boolean {
  return terminator.op === ops.Branch && (isAnyBranch || isMadeOfConstants(terminator.input(0)));
}

function isMadeOfConstants(condition: Value): boolean {
  const parts = new Set([condition]);
  for (const part of parts) {
    if (part.kind === 'constant') continue;
    if (part.kind === 'parameter') return false;
    const { op, data, inputs } = part;
    const isTest =
      data.intrinsic === languageIntrinsics.identical || data.intrinsic === languageIntrinsics.not;
    if (!isTest && !op.isPhi && op !== ops.Refine) return false;
    for (const input of inputs) parts.add(input);
  }
  return true;
}
