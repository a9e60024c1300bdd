import { effects, State } from '../effects.ts';
import { INT32, type Range, UINT32, wholes } from '../range.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

// Arrays and views may share a buffer, so a store in any of them may change what any other reads.
const READS = effects({ dependsOn: State.listElements, pinned: true });
const WRITES = effects({ changes: State.listElements, pinned: true });
const COPIES = effects({ changes: State.listElements, dependsOn: State.listElements, pinned: true });
const MAKES = effects({ allocates: true, pinned: true });

const ELEMENTS = [
  'Int8',
  'Uint8',
  'Uint8Clamped',
  'Int16',
  'Uint16',
  'Int32',
  'Uint32',
  'Float32',
  'Float64',
] as const;

const INTEGER_RANGES = {
  Int8: wholes(-0x80, 0x7f),
  Uint8: wholes(0, 0xff),
  Int16: wholes(-0x8000, 0x7fff),
  Uint16: wholes(0, 0xffff),
  Int32: INT32,
  Uint32: UINT32,
} as const;

function factsOf(element: (typeof ELEMENTS)[number]): { range?: () => Range } {
  const ranges: Partial<Record<typeof element, Range>> = INTEGER_RANGES;
  const range = ranges[element];
  return range ? { range: () => range } : {};
}

const constructors = ELEMENTS.flatMap((element) => {
  const NativeArray = globalThis[`${element}Array`];
  return [
    intrinsic(`array.new${element}`, ['int'], 'NativeArray', {
      effects: effects({ allocates: true, canThrow: true }),
      js: `new ${element}Array($0)`,
      evaluate: (length) => new NativeArray(length),
    }),
    intrinsic(`array.view${element}`, ['NativeBuffer', 'int', 'int'], 'NativeArray', {
      summary: 'An array over a buffer, from an offset and with a length that fit it.',
      effects: MAKES,
      js: `new ${element}Array($0, $1, $2)`,
      evaluate: (buffer, offset, length) => new NativeArray(buffer, offset, length),
    }),
  ];
});

const accessors = ELEMENTS.filter((element) => element !== 'Uint8Clamped').flatMap((element) => {
  const result = element.startsWith('Float') ? 'num' : 'int';
  return [
    intrinsic(`view.get${element}`, ['NativeView', 'int', 'bool'], result, {
      summary: 'Reads at an offset that fits. The last input is true for little-endian.',
      effects: READS,
      ...factsOf(element),
      js: `$0.get${element}($1, $2)`,
      evaluate: (view, offset, isLittleEndian) => view[`get${element}`](offset, isLittleEndian),
    }),
    intrinsic(`view.set${element}`, ['NativeView', 'int', 'num', 'bool'], 'void', {
      summary: 'Writes at an offset that fits. The last input is true for little-endian.',
      effects: WRITES,
      js: `$0.set${element}($1, $2, $3)`,
      evaluate: (view, offset, value, isLittleEndian) => view[`set${element}`](offset, value, isLittleEndian),
    }),
  ];
});

function getter<Name extends string>(name: Name, result: 'int' | 'num'): Intrinsic<Name> {
  return intrinsic(name, ['NativeArray', 'int'], result, {
    summary: 'The element at an index in range.',
    effects: READS,
    js: '$0[$1]',
    evaluate: (array, index) => array[index] ?? 0,
  });
}

const integerGetters = (['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32'] as const).map((element) => ({
  ...getter(`array.get${element}`, 'int'),
  summary: `The same, from an array whose elements all fit the type \`${element}\`.`,
  ...factsOf(element),
}));

/** JavaScript's typed arrays, their buffers, and `DataView`s. Every index is in range. */
export const typedArrayIntrinsics = [
  ...constructors,
  ...accessors,
  getter('array.getInt', 'int'),
  ...integerGetters,
  getter('array.getFloat', 'num'),
  intrinsic('array.set', ['NativeArray', 'int', 'num'], 'void', {
    summary: 'Replaces the element at an index in range.',
    effects: WRITES,
    js: '$0[$1] = $2',
    evaluate: (array, index, value) => {
      array[index] = value;
    },
  }),
  intrinsic('array.fill', ['NativeArray', 'num', 'int', 'int'], 'void', {
    summary: 'Puts a number at each index from a start up to an end.',
    effects: WRITES,
    js: '$0.fill($1, $2, $3)',
    evaluate: (array, value, start, end) => array.fill(value, start, end),
  }),
  intrinsic('array.copy', ['NativeArray', 'int', 'NativeArray', 'int', 'int'], 'void', {
    summary:
      'Copies to a target, from an index on, the part of a source from a start up to an end. They may overlap.',
    effects: COPIES,
    js: '$0.set($2.subarray($3, $4), $1)',
    evaluate: (target, index, source, start, end) => target.set(source.subarray(start, end), index),
  }),
  intrinsic('array.sort', ['NativeArray'], 'void', {
    summary: 'Sorts in the order of `compareTo`: `-0.0` before `0`, and NaN last.',
    effects: COPIES,
    js: '$0.sort()',
    evaluate: (array) => array.sort(),
  }),
  intrinsic('array.length', ['NativeArray'], 'int', {
    summary: 'Its present length. JavaScript can resize or detach the buffer.',
    effects: effects({ dependsOn: State.world }),
    js: '$0.length',
    evaluate: (array) => array.length,
  }),
  intrinsic('array.elementSize', ['NativeArray'], 'int', {
    js: '$0.BYTES_PER_ELEMENT',
    evaluate: (array) => array.BYTES_PER_ELEMENT,
  }),
  intrinsic('array.offset', ['NativeArray'], 'int', {
    js: '$0.byteOffset',
    evaluate: (array) => array.byteOffset,
  }),
  intrinsic('array.buffer', ['NativeArray'], 'NativeBuffer', {
    js: '$0.buffer',
    evaluate: (array) => array.buffer,
  }),
  intrinsic('buffer.length', ['NativeBuffer'], 'int', {
    effects: effects({ dependsOn: State.world }),
    js: '$0.byteLength',
    evaluate: (buffer) => buffer.byteLength,
  }),
  intrinsic('view.new', ['NativeBuffer', 'int', 'int'], 'NativeView', {
    summary: 'A view of a buffer, from an offset and with a length that fit it.',
    effects: MAKES,
    js: 'new DataView($0, $1, $2)',
    evaluate: (buffer, offset, length) => new DataView(buffer, offset, length),
  }),
];
