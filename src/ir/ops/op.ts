import type { Effects } from '../effects.ts';
import type { IrFunction } from '../function.ts';
import type { HelperName } from '../helpers.ts';
import type { Value } from '../instruction.ts';
import type { Intrinsic } from '../intrinsics/intrinsic.ts';
import type { Global } from '../module.ts';
import type { Selector, Shape } from '../selector.ts';
import type { ClassDef, Field, TypeVariable } from '../types/declarations.ts';
import type { TypeStore } from '../types/store.ts';
import type { Type } from '../types/type.ts';

/** What an instruction can hold besides its inputs. */
export interface DataKinds {
  class: ClassDef;
  /** A type parameter of a class. */
  variable: TypeVariable;
  field: Field;
  function: IrFunction;
  global: Global;
  selector: Selector;
  shape: Shape;
  intrinsic: Intrinsic;
  /** A type over the variables in scope. */
  type: Type;
  expressionKind: 'COMPLETE' | 'INSTANCE';
  /** A type over the holes `$0`, `$1`... alone. */
  template: Type;
}

/** What an `As` or a `NullCheck` may hold. It changes a message, and nothing else. */
export interface CastData {
  /** The type that a cast was written with, where a pass has put a cheaper test in its place. */
  readonly target?: string | undefined;
}

export type DataKind = keyof DataKinds;

/** The data of any instruction. A datum is stored under the name of its kind. */
export type AnyData = Readonly<Partial<DataKinds>> & CastData;

export type Inputs = readonly Value[];

/**
 * What an input must be: any ordinary `value`, an `object` that is not null, a `bool`, an `int`, a
 * run-time `type` or a `descriptor`.
 */
export type InputKind = 'value' | 'object' | 'bool' | 'int' | 'type' | 'descriptor';

/** The one definition of an instruction, which serves the printer, the parser, the verifier and GVN. */
export interface Op<
  Data extends AnyData = AnyData,
  In extends Inputs = Inputs,
  Name extends string = string,
> {
  readonly name: Name;
  readonly typeCode: number;
  /** In the order in which the text form writes them. @internal */
  readonly dataKinds: readonly DataKind[];
  /** @internal */
  readonly inputs: readonly { readonly name: string; readonly kind: InputKind }[];
  /** Whether more inputs may follow those. @internal */
  readonly isVariadic: boolean;
  readonly isPhi: boolean;
  /** Its result is its first input, of which more is known. */
  readonly refinesInput: boolean;
  /** It looks at the run-time types of the objects that it is given, so they must keep them. */
  readonly readsTypes: boolean;
  readonly isTerminator: boolean;
  /** @internal */
  readonly successorCount: number;
  /** @internal */
  readonly helpers: readonly HelperName[];
  /** Whether it gives a value that others may use. */
  readonly hasResult: boolean;
  /** Never set: it carries the type of the inputs to `Instruction`. */
  readonly inputTypes?: In;
  /** Its result type where the instruction states none. One that states a type may narrow it. */
  defaultType(data: Data, types: TypeStore): Type;
  effects(data: Data): Effects;
  dataEquals(a: Data, b: Data): boolean;
}

type DataOf<Kinds extends readonly DataKind[]> = Readonly<Pick<DataKinds, Kinds[number]>>;
type InputList = readonly (readonly [name: string, kind: InputKind])[];
type InputsOf<List extends InputList, Variadic extends boolean> = Variadic extends true
  ? readonly [...{ [I in keyof List]: Value }, ...Value[]]
  : readonly [...{ [I in keyof List]: Value }];

interface OpDefinition<Kinds extends readonly DataKind[], List extends InputList, Variadic extends boolean> {
  readonly data?: Kinds;
  readonly inputs?: List;
  readonly variadic?: Variadic;
  /** Left out if it gives no value. */
  readonly result?: (data: DataOf<Kinds>, types: TypeStore) => Type;
  readonly effects: Effects | ((data: DataOf<Kinds>) => Effects);
  /** By default, each datum is compared with `===`. */
  readonly dataEquals?: (a: DataOf<Kinds>, b: DataOf<Kinds>) => boolean;
  /** Makes it a terminator. */
  readonly successors?: number;
  readonly isPhi?: boolean;
  readonly refinesInput?: boolean;
  readonly readsTypes?: boolean;
  readonly helpers?: readonly HelperName[];
}

export function defineOp<
  Name extends string,
  const Kinds extends readonly DataKind[] = [],
  const List extends InputList = [],
  Variadic extends boolean = false,
>(
  definition: OpDefinition<Kinds, List, Variadic> & { readonly name: Name },
): Op<DataOf<Kinds>, InputsOf<List, Variadic>, Name> {
  const { name, effects } = definition;
  const dataKinds: readonly Kinds[number][] = definition.data ?? [];
  return {
    name,
    typeCode: hashOf(name),
    dataKinds,
    inputs: (definition.inputs ?? []).map(([input, kind]) => ({ name: input, kind })),
    isVariadic: definition.variadic ?? false,
    isPhi: definition.isPhi ?? false,
    refinesInput: definition.refinesInput ?? false,
    readsTypes: definition.readsTypes ?? false,
    isTerminator: definition.successors !== undefined,
    successorCount: definition.successors ?? 0,
    helpers: definition.helpers ?? [],
    hasResult: definition.result !== undefined,
    defaultType: definition.result ?? ((_, types) => types.void),
    effects: typeof effects === 'function' ? effects : () => effects,
    dataEquals: definition.dataEquals ?? ((a, b) => dataKinds.every((kind) => a[kind] === b[kind])),
  };
}

/** A code that needs no counter or central list. A test holds the codes of all ops distinct. */
function hashOf(name: string): number {
  return [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) & 0xffffff, 0);
}
