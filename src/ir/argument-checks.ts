/**
 * Checks what a pass or a frontend hands to the editor and the builder. Loaded code is not type-checked, and a
 * wrong argument that is caught here is reported with the line that passed it.
 */

import { Block } from './block.ts';
import { IrFunction } from './function.ts';
import type { Instruction, Value } from './instruction.ts';
import type { AnyData, Inputs, Op } from './ops/op.ts';
import { counted } from './text/wording.ts';
import type { Type } from './types/type.ts';

/** `caller` is the method as its user wrote it, as in `edit.insert`. */
export function refuse(caller: string, problem: string): never {
  throw new Error(`${caller}: ${problem}`);
}

export function checkValue(caller: string, role: string, value: Value): void {
  if (isValue(value)) return;
  const isPrimitive = value === null || ['number', 'string', 'boolean'].includes(typeof value);
  const help = isPrimitive ? `; cx.constants.primitive(${spell(value)}) makes one` : '';
  refuse(caller, `${role} is ${describe(value)}, not a value of the IR${help}`);
}

export function checkValues(caller: string, values: Inputs): void {
  checkArray(caller, 'the inputs', values);
  if (!values.every(isValue))
    for (const [index, value] of values.entries()) checkValue(caller, `input ${index + 1}`, value);
}

/** `role` is a plural. */
export function checkArray(caller: string, role: string, given: readonly unknown[]): void {
  if (!Array.isArray(given)) refuse(caller, `${role} are ${describe(given)}, not an array`);
}

export function checkMap(caller: string, role: string, given: ReadonlyMap<unknown, unknown>): void {
  if (typeof given?.get !== 'function') refuse(caller, `${role} is ${describe(given)}, not a Map`);
}

export function checkCallback(
  caller: string,
  role: string,
  given: (...parameters: never[]) => unknown,
): void {
  if (typeof given !== 'function') refuse(caller, `${role} is ${describe(given)}, not a callback`);
}

/** Gives the instruction's block. */
export function checkPlaced(caller: string, role: string, instruction: Instruction): Block {
  if (instruction?.kind !== 'instruction')
    refuse(caller, `${role} is ${describe(instruction)}, not an instruction`);
  return instruction.block ?? refuse(caller, `${role} is a ${instruction.op.name} that has been removed`);
}

export function checkBlock(caller: string, role: string, block: Block, within?: IrFunction): void {
  if (!(block instanceof Block)) refuse(caller, `${role} is ${describe(block)}, not a block`);
  if (!block.first) refuse(caller, `${role} is a block that has been deleted`);
  if (within && block.function !== within)
    refuse(caller, `${role} is a block of ${block.function.name}, not of ${within.name}`);
}

export function checkEdge(caller: string, from: Block, to: Block): void {
  checkBlock(caller, 'the start of the edge', from);
  checkBlock(caller, 'the end of the edge', to);
  if (from.successors.includes(to)) return;
  const label = (block: Block): string => {
    const position = block.function.blocks().indexOf(block);
    return position < 0 ? 'a block that nothing reaches yet' : `b${position}`;
  };
  refuse(caller, `there is no edge from ${label(from)} to ${label(to)}`);
}

export function checkFunction(caller: string, fn: IrFunction): void {
  if (!(fn instanceof IrFunction))
    refuse(caller, `the function is ${describe(fn)}, not a function of the IR`);
}

export function checkType(caller: string, type: Type): void {
  if (type?.hasVariables === undefined)
    refuse(caller, `the type is ${describe(type)}, not a type such as cx.types.int`);
}

/** The parts of a new instruction. The verifier checks the rest. */
export function checkOperation(caller: string, op: Op, data: AnyData, inputs: Inputs): void {
  if (!op?.dataKinds) refuse(caller, `the op is ${describe(op)}, not an op such as Intrinsic or Call`);
  if (typeof data !== 'object' || data === null)
    refuse(caller, `the data is ${describe(data)}, not an object`);
  for (const kind of op.dataKinds) {
    const datum = data[kind];
    if (datum && (typeof datum === 'object' || kind === 'expressionKind')) continue;
    const help =
      kind === 'intrinsic' ? "; take it from 'intrinsics', under a name that the text IR uses" : '';
    refuse(caller, `${op.name} needs '${kind}' in its data, but that is ${describe(datum)}${help}`);
  }
  if (data.function) checkFunction(caller, data.function);
  checkValues(caller, inputs);
  const wanted = (data.intrinsic ?? op).inputs.length;
  const isOpen = op.isVariadic && !data.intrinsic;
  if (isOpen ? inputs.length >= wanted : inputs.length === wanted) return;
  const count = `${isOpen ? 'at least ' : ''}${counted(wanted, 'input')}`;
  refuse(caller, `${(data.intrinsic ?? op).name} takes ${count}, not ${inputs.length}`);
}

function isValue(value: Value): boolean {
  const kind = value?.kind;
  return kind === 'instruction' || kind === 'constant' || kind === 'parameter';
}

/** What a wrong argument is, in a few words. */
export function describe(given: unknown): string {
  if (given === undefined || given === null) return String(given);
  if (typeof given === 'function') return 'a JavaScript function';
  if (typeof given !== 'object') return `the ${typeof given} ${spell(given)}`;
  if (given instanceof Block) return 'a block';
  if (given instanceof IrFunction) return `the function ${given.name}`;
  if (Array.isArray(given)) return 'an array';
  if (given instanceof Map) return 'a Map';
  if ('hasVariables' in given) return 'a type';
  if ('kind' in given && given.kind === 'instruction') return 'an instruction';
  return 'kind' in given && typeof given.kind === 'string' ? `a ${given.kind}` : 'an object';
}

function spell(primitive: unknown): string {
  return typeof primitive === 'string' ? JSON.stringify(primitive) : String(primitive);
}
