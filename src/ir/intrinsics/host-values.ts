/** The values of JavaScript's own that the library holds as `Object`s, and only intrinsics look into. */
export interface HostValues {
  NativeMap: Map<unknown, unknown>;
  NativeBigInt: bigint;
  NativeRegExp: RegExp;
  NativeMatch: ArrayLike<string | undefined> & Pick<RegExpExecArray, 'index' | 'groups'>;
  NativeBuffer: ArrayBuffer;
  NativeView: DataView;
  NativeDate: Date;
  NativeWeakMap: WeakMap<object, unknown>;
  NativeWeakRef: WeakRef<object>;
  NativeFinalizer: FinalizationRegistry<unknown>;
  /** A typed array. */
  NativeArray: {
    [index: number]: number;
    readonly BYTES_PER_ELEMENT: number;
    readonly buffer: ArrayBuffer;
    readonly byteOffset: number;
    readonly length: number;
    fill(value: number, start: number, end: number): unknown;
    set(source: ArrayLike<number>, index: number): void;
    sort(): unknown;
    subarray(start: number, end: number): ArrayLike<number>;
  };
}

export type HostKind =
  `Native${'Map' | 'BigInt' | 'RegExp' | 'Match' | 'Buffer' | 'View' | 'Array' | 'Date' | 'WeakMap' | 'WeakRef' | 'Finalizer'}`;

export const hostTests: Readonly<Record<HostKind, (value: unknown) => boolean>> = {
  NativeMap: (value) => value instanceof Map,
  NativeBigInt: (value) => typeof value === 'bigint',
  NativeRegExp: (value) => value instanceof RegExp,
  NativeMatch: (value) => value instanceof Object && 'index' in value,
  NativeBuffer: (value) => value instanceof ArrayBuffer,
  NativeView: (value) => value instanceof DataView,
  NativeArray: (value) => ArrayBuffer.isView(value) && !(value instanceof DataView),
  NativeDate: (value) => value instanceof Date,
  NativeWeakMap: (value) => value instanceof WeakMap,
  NativeWeakRef: (value) => value instanceof WeakRef,
  NativeFinalizer: (value) => value instanceof FinalizationRegistry,
};

export function isHostKind(kind: string): kind is HostKind {
  return Object.hasOwn(hostTests, kind);
}
