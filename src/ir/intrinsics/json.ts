import { ALLOCATES, effects, State } from '../effects.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

const READS = effects({ dependsOn: State.native, pinned: true });
const PRIMITIVES = ['null', 'bool', 'num', 'String'] as const;

function propertyOf(container: unknown, key: unknown): unknown {
  return Object(container)[String(key)];
}

/**
 * JavaScript's own parser and printer of JSON, and the trees that they work on. A node of such a tree is a primitive,
 * or an array or object of the host. It holds none of the program's objects, and only these intrinsics look into it.
 */
export const jsonIntrinsics = {
  parse: intrinsic('json.parse', ['String'], 'dynamic', {
    summary: 'The tree of a JSON text. It throws if the text is not JSON.',
    effects: effects({ allocates: true, canThrow: true }),
    gives: ['host object', ...PRIMITIVES],
    js: 'JSON.parse($0)',
    evaluate: (text) => JSON.parse(text),
  }),
  print: intrinsic('json.print', ['dynamic', 'String'], 'String', {
    summary: 'The text of a tree, with an indent, or on one line if that is empty.',
    effects: effects({ ...READS, canThrow: true }),
    js: 'JSON.stringify($0, null, $1)',
    evaluate: (node, indent) => JSON.stringify(node, null, indent),
  }),
  isContainer: intrinsic('json.isContainer', ['dynamic'], 'bool', {
    summary: 'Whether a node is an array or an object.',
    js: 'typeof $0 === "object" && $0 !== null',
    evaluate: (node) => typeof node === 'object' && node !== null,
  }),
  isArray: intrinsic('json.isArray', ['dynamic'], 'bool', {
    js: 'Array.isArray($0)',
    evaluate: Array.isArray,
  }),
  primitive: intrinsic('json.primitive', ['dynamic'], 'dynamic', {
    summary: "A node that is no container, as a value of the program's.",
    effects: effects({ pinned: true }),
    gives: PRIMITIVES,
    js: '$0',
    evaluate: (node) => node,
  }),
  keys: intrinsic('json.keys', ['dynamic'], 'Object', {
    summary: 'An array of the keys of an object. Those that are array indices come first.',
    effects: effects({ ...READS, allocates: true }),
    gives: ['host object'],
    js: 'Object.keys($0)',
    evaluate: (node) => Object.keys(Object(node)),
  }),
  length: intrinsic('json.length', ['dynamic'], 'int', {
    summary: 'The length of an array.',
    effects: READS,
    js: '$0.length',
    evaluate: (node) => Number(propertyOf(node, 'length')),
  }),
  has: intrinsic('json.has', ['dynamic', 'String'], 'bool', {
    summary: 'Whether an object has a property, of its own or inherited.',
    effects: READS,
    js: '$0[$1] !== undefined',
    evaluate: (node, key) => propertyOf(node, key) !== undefined,
  }),
  get: intrinsic('json.get', ['dynamic', 'dynamic'], 'dynamic', {
    summary: 'The node under an index or a key that a container has.',
    effects: READS,
    gives: ['host object', ...PRIMITIVES],
    stores: [],
    js: '$0[$1]',
    evaluate: propertyOf,
  }),
  set: intrinsic('json.set', ['dynamic', 'dynamic', 'dynamic'], 'void', {
    summary: 'Puts a node under an index or a key.',
    effects: effects({ changes: State.native, pinned: true }),
    stores: [],
    js: '$0[$1] = $2',
    evaluate: (container, key, node) => {
      Object(container)[String(key)] = node;
    },
  }),
  newArray: intrinsic('json.newArray', [], 'Object', {
    effects: ALLOCATES,
    gives: ['host object'],
    js: '[]',
    evaluate: () => [],
  }),
  newObject: intrinsic('json.newObject', [], 'Object', {
    effects: ALLOCATES,
    gives: ['host object'],
    js: '{}',
    evaluate: () => ({}),
  }),
} as const satisfies Record<string, Intrinsic>;
