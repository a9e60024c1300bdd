import { effects, State } from '../effects.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

// Arrays and views may share a buffer, so a store in any of them may change what any other reads.
const READS = effects({ dependsOn: State.listElements, pinned: true });
const WRITES = effects({ changes: State.listElements, pinned: true });
const COPIES = effects({ changes: State.listElements, dependsOn: State.listElements, pinned: true });
const MAKES = effects({ allocates: true, pinned: true });

const ARRAYS = {
  Int8: Int8Array,
  Uint8: Uint8Array,
  Uint8Clamped: Uint8ClampedArray,
  Int16: Int16Array,
  Uint16: Uint16Array,
  Int32: Int32Array,
  Uint32: Uint32Array,
  Float32: Float32Array,
  Float64: Float64Array,
} as const;

const VIEWED = ['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Float32', 'Float64'] as const;

/** `array.newInt8` takes a length. `array.viewInt8` takes a buffer, an offset and a length that fit it. */
const constructors = Object.entries(ARRAYS).flatMap(([element, NativeArray]) => [
  intrinsic(`array.new${element}`, ['int'], 'NativeArray', {
    effects: effects({ allocates: true, canThrow: true }),
    js: `new ${NativeArray.name}($0)`,
    evaluate: (length) => new NativeArray(length),
  }),
  intrinsic(`array.view${element}`, ['NativeBuffer', 'int', 'int'], 'NativeArray', {
    effects: MAKES,
    js: `new ${NativeArray.name}($0, $1, $2)`,
    evaluate: (buffer, offset, length) => new NativeArray(buffer, offset, length),
  }),
]);

/** `view.getInt16` and `view.setInt16` take an offset that fits, and last, whether the low byte is first. */
const accessors = VIEWED.flatMap((element) => {
  const result = element.startsWith('Float') ? 'num' : 'int';
  return [
    intrinsic(`view.get${element}`, ['NativeView', 'int', 'bool'], result, {
      effects: READS,
      js: `$0.get${element}($1, $2)`,
      evaluate: (view, offset, isLittleEndian) => view[`get${element}`](offset, isLittleEndian),
    }),
    intrinsic(`view.set${element}`, ['NativeView', 'int', 'num', 'bool'], 'void', {
      effects: WRITES,
      js: `$0.set${element}($1, $2, $3)`,
      evaluate: (view, offset, value, isLittleEndian) => view[`set${element}`](offset, value, isLittleEndian),
    }),
  ];
});

function getter(name: string, result: 'int' | 'num'): Intrinsic {
  return intrinsic(name, ['NativeArray', 'int'], result, {
    effects: READS,
    js: '$0[$1]',
    evaluate: (array, index) => array[index] ?? 0,
  });
}

/** JavaScript's typed arrays, their buffers, and `DataView`s. Every index is in range. */
export const typedArrayIntrinsics: Readonly<Record<string, Intrinsic>> = {
  ...Object.fromEntries([...constructors, ...accessors].map((row) => [row.name, row])),
  getInt: getter('array.getInt', 'int'),
  getFloat: getter('array.getFloat', 'num'),
  set: intrinsic('array.set', ['NativeArray', 'int', 'num'], 'void', {
    effects: WRITES,
    js: '$0[$1] = $2',
    evaluate: (array, index, value) => {
      array[index] = value;
    },
  }),
  fill: intrinsic('array.fill', ['NativeArray', 'num', 'int', 'int'], 'void', {
    effects: WRITES,
    js: '$0.fill($1, $2, $3)',
    evaluate: (array, value, start, end) => array.fill(value, start, end),
  }),
  /** Takes the target and an index in it, then the source and a range of it. They may overlap. */
  copy: intrinsic('array.copy', ['NativeArray', 'int', 'NativeArray', 'int', 'int'], 'void', {
    effects: COPIES,
    js: '$0.set($2.subarray($3, $4), $1)',
    evaluate: (target, index, source, start, end) => target.set(source.subarray(start, end), index),
  }),
  /** In the order of `compareTo`: `-0.0` before `0`, and NaN last. */
  sort: intrinsic('array.sort', ['NativeArray'], 'void', {
    effects: COPIES,
    js: '$0.sort()',
    evaluate: (array) => array.sort(),
  }),
  elementSize: intrinsic('array.elementSize', ['NativeArray'], 'int', {
    js: '$0.BYTES_PER_ELEMENT',
    evaluate: (array) => array.BYTES_PER_ELEMENT,
  }),
  offset: intrinsic('array.offset', ['NativeArray'], 'int', {
    js: '$0.byteOffset',
    evaluate: (array) => array.byteOffset,
  }),
  buffer: intrinsic('array.buffer', ['NativeArray'], 'NativeBuffer', {
    js: '$0.buffer',
    evaluate: (array) => array.buffer,
  }),
  bufferLength: intrinsic('buffer.length', ['NativeBuffer'], 'int', {
    js: '$0.byteLength',
    evaluate: (buffer) => buffer.byteLength,
  }),
  newView: intrinsic('view.new', ['NativeBuffer', 'int', 'int'], 'NativeView', {
    effects: MAKES,
    js: 'new DataView($0, $1, $2)',
    evaluate: (buffer, offset, length) => new DataView(buffer, offset, length),
  }),
};
