import { type Effects, PURE } from '../effects.ts';
import type { HelperName } from '../helpers.ts';
import type { TypeStore } from '../types/store.ts';
import type { Type } from '../types/type.ts';
import { type HostKind, type HostValues, isHostKind } from './host-values.ts';

/** The JavaScript value behind each word of an intrinsic's signature. */
interface Representations extends HostValues {
  bool: boolean;
  int: number;
  double: number;
  num: number;
  String: string;
  /** A native list, never an instance of a class that implements `List`. */
  List: unknown[];
  Type: unknown;
  Object: unknown;
  /** Any value, `null` and `unset` included. */
  dynamic: unknown;
  void: unknown;
}

export type OperandKind =
  HostKind | ('bool' | 'int' | 'double' | 'num' | 'String' | 'List' | 'Type' | 'Object' | 'dynamic' | 'void');

/** An operation that the IR takes as given. Names and signatures are part of the `.rir` format. */
export interface Intrinsic {
  readonly name: string;
  readonly inputs: readonly OperandKind[];
  /** An instruction may claim a narrower type: `num.add` of two `int`s is an `int`. */
  readonly result: OperandKind;
  readonly effects: Effects;
  /**
   * A JavaScript expression over `$0`, `$1`...: literals, operators, `?:`, assignment, `new`, calls,
   * indexing and member access. Any other free name is a global or a function of `src/runtime`.
   * @internal
   */
  readonly js: string;
  /** The library functions that it needs, as an op has them. @internal */
  readonly helpers?: readonly HelperName[];
  /** The same on JavaScript values. Absent where that needs a running program's objects or host. @internal */
  evaluate?(...inputs: unknown[]): unknown;
}

type Operands<Kinds extends readonly OperandKind[]> = {
  -readonly [I in keyof Kinds]: Representations[Kinds[I]];
};

interface Row<Inputs extends readonly OperandKind[], Result extends OperandKind> {
  readonly effects?: Effects;
  readonly js: string;
  readonly helpers?: readonly HelperName[];
  evaluate?(...inputs: Operands<Inputs>): Representations[Result];
}

export function intrinsic<const Inputs extends readonly OperandKind[], Result extends OperandKind>(
  name: string,
  inputs: Inputs,
  result: Result,
  row: Row<Inputs, Result>,
): Intrinsic {
  // The verifier holds every use to `inputs`, which is what makes `evaluate` safe on unknown values.
  return { name, inputs, result, effects: PURE, ...row } as Intrinsic;
}

export function typeOfOperand(types: TypeStore, kind: OperandKind): Type {
  if (isHostKind(kind)) return types.object;
  switch (kind) {
    case 'String':
      return types.string;
    case 'List':
      return types.list(types.dynamic);
    case 'Type':
      return types.type;
    case 'Object':
      return types.object;
    default:
      return types[kind];
  }
}
