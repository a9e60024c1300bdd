import { type Effects, PURE } from '../effects.ts';
import type { HelperName } from '../helpers.ts';
import type { Range } from '../range.ts';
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

/**
 * Where an intrinsic's result may come from. A list, a map, a weak reference and an exception are containers.
 * An intrinsic's container is the one that it makes, or else its first input.
 */
export type ResultSource =
  | ('null' | 'bool' | 'int' | 'num' | 'String' | 'Type')
  /** Any value that is stored in the container. */
  | 'contents'
  /** An object through which the container's contents can be read. */
  | 'view'
  /** A container that is told apart from all others. */
  | 'new container'
  /** An object of JavaScript's own: an exception, or one that holds none of the program's objects. */
  | 'host object';

/** A mutable part of a list. An element is the one at the index that is the second input. */
export type ListPart = 'element' | 'length' | 'isFixedLength' | 'isUnmodifiable';

/** What the analyses know of an intrinsic. They infer nothing from its name, its signature or its effects. */
export interface IntrinsicFacts {
  /** All that the result may be. */
  readonly gives: readonly ResultSource[];
  /** The indices of the inputs that it stores in its container. */
  readonly stores: readonly number[];
  /**
   * Whether it may run where the program would not have run it. It is `unsafe` if it needs more of its inputs than
   * their static types show, and `costly` if it is safe but takes time. Its `effects` may forbid the move too.
   */
  readonly speculation: 'cheap' | 'costly' | 'unsafe';
  /** The index of an input, a closure, that the event loop will call with no arguments. */
  readonly callsLater?: number;
  /** The index of an input, a closure, that JavaScript may call from now on, with two foreign values. */
  readonly callsBack?: number;
  /** The index of an input, a closure, that it calls with its first input. It gives what that gives. */
  readonly delegatesTo?: number;
  /** It works on JavaScript's own values, so only JavaScript can run it. */
  readonly isForeign?: boolean;
  /** Its result is this part of its list. */
  readonly loads?: ListPart;
  /** Its whole effect is to put its last input in this part of its list. */
  readonly assigns?: ListPart;
  /** It changes nothing but its list, and of what that held before, only these parts. */
  readonly mutates?: readonly ListPart[];
  /** It looks at the run-time types of its inputs, so these must not be erased. */
  readonly readsTypes?: boolean;
  /** Its result is an `int` if all its inputs are. */
  readonly keepsIntegers?: boolean;
  /** The range of its result, from those of its inputs. */
  range?(...inputs: Range[]): Range;
}

/** An operation that the IR takes as given. Names and signatures are part of the `.rir` format. */
export interface Intrinsic<Name extends string = string> extends IntrinsicFacts {
  readonly name: Name;
  /** What it does, and what it asks of its inputs. Absent where its JavaScript says all. */
  readonly summary?: string;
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
  /** Replaces `js` in a module that uses `dart:io`. @internal */
  readonly jsWithSystem?: string;
  /** The library functions that it needs, as an op has them. @internal */
  readonly helpers?: readonly HelperName[];
  /** The same on JavaScript values. Absent where that needs a running program's objects or host. @internal */
  evaluate?(...inputs: unknown[]): unknown;
}

type Operands<Kinds extends readonly OperandKind[]> = {
  -readonly [I in keyof Kinds]: Representations[Kinds[I]];
};

/** The kinds that may be, or may hold, the program's own objects. */
type OpenKind = 'dynamic' | 'Object' | 'List' | 'NativeMap';

/** A row must say what its signature leaves open: what it gives, and whether it keeps an input. */
type Row<Inputs extends readonly OperandKind[], Result extends OperandKind> = Partial<IntrinsicFacts> & {
  readonly summary?: string;
  readonly effects?: Effects;
  readonly js: string;
  readonly jsWithSystem?: string;
  readonly helpers?: readonly HelperName[];
  evaluate?(...inputs: Operands<Inputs>): Representations[Result];
} & ([Extract<Result, OpenKind>] extends [never] ? unknown : Pick<IntrinsicFacts, 'gives'>) &
  ([Extract<Inputs[1 | 2 | 3 | 4], OpenKind | 'Type'>] extends [never]
    ? unknown
    : Pick<IntrinsicFacts, 'stores'>);

/** Any call may find the stack full, but for one of `Math`, whose functions take no frame. */
const TAKES_STACK = /(?<!Math\.|\w)\w+\(/;

export function intrinsic<
  Name extends string,
  const Inputs extends readonly OperandKind[],
  Result extends OperandKind,
>(name: Name, inputs: Inputs, result: Result, row: Row<Inputs, Result>): Intrinsic<Name> {
  const stated = row.effects ?? PURE;
  const effects = { ...stated, canOverflow: stated.canOverflow || TAKES_STACK.test(row.js) };
  // The verifier holds every use to `inputs`, which is what makes `evaluate` safe on unknown values.
  return {
    name,
    inputs,
    result,
    gives: [sourceOf(result)],
    stores: [],
    speculation: speculationOf(inputs, result),
    ...row,
    effects,
  } as Intrinsic<Name>;
}

/** For a row that does not say. The library tests what an `Object` really is, and no type records the outcome. */
function speculationOf(inputs: readonly OperandKind[], result: OperandKind): IntrinsicFacts['speculation'] {
  const isOpaque = inputs.some((kind) => kind === 'Object' || isHostKind(kind));
  if (isOpaque || result === 'Object' || result === 'dynamic') return 'unsafe';
  return result === 'String' ? 'costly' : 'cheap';
}

/** For the kinds of result that leave nothing open. */
function sourceOf(result: OperandKind): ResultSource {
  switch (result) {
    case 'bool':
    case 'int':
    case 'num':
    case 'String':
    case 'Type':
      return result;
    case 'double':
      return 'num';
    case 'void':
      return 'null';
    default:
      return 'host object';
  }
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
