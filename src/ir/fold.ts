/** Constant folding of intrinsics. */
import type { Constant, Primitive } from './constants.ts';
import { isObservable, State } from './effects.ts';
import type { Value } from './instruction.ts';
import type { Intrinsic, ListPart, OperandKind } from './intrinsics/intrinsic.ts';
import { languageIntrinsics as language } from './intrinsics/language.ts';
import { listIntrinsics } from './intrinsics/lists.ts';
import type { Module } from './module.ts';
import { isRecordClass } from './types/records.ts';
import { constantTypeOf, primitiveOf } from './values.ts';

/** A string that is doubled again and again is better built at run time. */
const LONGEST_STRING = 500;

/**
 * The constant that an intrinsic gives on these inputs. There is none if an input is absent or not a
 * constant, or if the intrinsic must run: it has an effect, may throw, or depends on the running program.
 */
export function foldIntrinsic(
  module: Module,
  row: Intrinsic,
  inputs: readonly (Value | undefined)[],
): Constant | undefined {
  if (!row?.inputs) throw new TypeError("foldIntrinsic: take the intrinsic from 'intrinsics'");
  if (inputs.length !== row.inputs.length) {
    throw new TypeError(
      `foldIntrinsic: '${row.name}' takes ${row.inputs.length} inputs, not ${inputs.length}`,
    );
  }
  if (!inputs.every(isConstant)) return undefined;
  const [first, second] = inputs;
  if (!first) return undefined;
  if (row.loads) return partOfList(module, first, row.loads, second);

  const { constants, types } = module;
  switch (row) {
    case language.identical: {
      // The constants 0 and -0 are identical, and NaN is not identical to itself.
      const number = primitiveOf(first);
      return constants.primitive(
        typeof number === 'number'
          ? second !== undefined && number === primitiveOf(second)
          : first === second,
      );
    }
    case language.isSubtype: {
      const [sub, sup] = inputs.map(constantTypeOf);
      return sub && sup && constants.primitive(types.isSubtype(sub, sup));
    }
    case language.runtimeType:
      return hasItsStaticType(module, first) ? constants.type(first.type) : undefined;
    case listIntrinsics.isNative:
      return constants.primitive(first.info.kind === 'list');
    default:
      return evaluate(module, row, inputs);
  }
}

function isConstant(input: Value | undefined): input is Constant {
  if (input === undefined) return false;
  if (input?.kind === undefined) {
    throw new TypeError(`foldIntrinsic: ${input} is not a value of the IR; 'constants.primitive' makes one`);
  }
  return input.kind === 'constant';
}

/** A constant list is unmodifiable. */
function partOfList(
  { constants }: Module,
  { info }: Constant,
  part: ListPart,
  index: Constant | undefined,
): Constant | undefined {
  if (info.kind !== 'list') return undefined;
  if (part === 'length') return constants.primitive(info.elements.length);
  if (part !== 'element') return constants.true;
  const position = index && primitiveOf(index);
  return typeof position === 'number' ? info.elements[position] : undefined;
}

/** Whether the constant's `type` is its run-time type. A record's follows from its fields instead. */
function hasItsStaticType(module: Module, { info, type }: Constant): boolean {
  if (info.kind === 'instantiation') return hasItsStaticType(module, info.generic);
  if (info.kind === 'closure') return !module.isErased(info.function);
  if (type.kind !== 'Interface') return type.kind === 'Signature';
  return (
    !isRecordClass(module.types, type.class) &&
    !type.class.typeParameters.some((each) => module.isErased(each))
  );
}

function evaluate({ constants }: Module, row: Intrinsic, inputs: readonly Constant[]): Constant | undefined {
  const { effects } = row;
  if (!row.evaluate || isObservable(effects) || effects.allocates || effects.dependsOn !== State.none) {
    return undefined;
  }
  const operands = inputs.map(primitiveOf);
  if (!row.inputs.every((kind, index) => isOfKind(operands[index], kind))) return undefined;
  const result = row.evaluate(...operands);
  if (typeof result === 'string' && result.length <= LONGEST_STRING) return constants.primitive(result);
  return typeof result === 'number' || typeof result === 'boolean' ? constants.primitive(result) : undefined;
}

/** In code that never runs, an input may be a constant of any kind. */
function isOfKind(operand: Primitive | undefined, kind: OperandKind): boolean {
  if (kind === 'dynamic') return operand !== undefined;
  if (typeof operand === 'number') return kind === 'num' || kind === 'int' || kind === 'double';
  return typeof operand === 'string' ? kind === 'String' : typeof operand === 'boolean' && kind === 'bool';
}
