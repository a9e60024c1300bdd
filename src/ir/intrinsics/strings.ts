import { effects, MAY_THROW, PINNED, State } from '../effects.ts';
import { UINT32, wholes } from '../range.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

function conversion<Name extends 'toLowerCase' | 'toUpperCase'>(name: Name): Intrinsic<`string.${Name}`> {
  return intrinsic(`string.${name}`, ['String'], 'String', {
    js: `$0.${name}()`,
    evaluate: (s) => s[name](),
  });
}

function search<Name extends 'indexOf' | 'lastIndexOf'>(name: Name): Intrinsic<`string.${Name}`> {
  return intrinsic(`string.${name}`, ['String', 'String', 'int'], 'int', {
    js: `$0.${name}($1, $2)`,
    evaluate: (s, part, start) => s[name](part, start),
  });
}

/** JavaScript's own operations on strings. `string.concat` is among the language's intrinsics. */
export const stringIntrinsics = {
  length: intrinsic('string.length', ['String'], 'int', {
    range: () => UINT32,
    js: '$0.length',
    evaluate: (s) => s.length,
  }),
  codeUnitAt: intrinsic('string.codeUnitAt', ['String', 'int'], 'int', {
    summary: 'The UTF-16 code unit at an index in range.',
    effects: PINNED,
    range: () => wholes(0, 0xffff),
    js: '$0.charCodeAt($1)',
    evaluate: (s, index) => s.charCodeAt(index),
  }),
  charAt: intrinsic('string.charAt', ['String', 'int'], 'String', {
    summary: 'The string of the one code unit at an index in range.',
    effects: PINNED,
    js: '$0[$1]',
    evaluate: (s, index) => s.charAt(index),
  }),
  substring: intrinsic('string.substring', ['String', 'int', 'int'], 'String', {
    js: '$0.substring($1, $2)',
    evaluate: (s, start, end) => s.substring(start, end),
  }),
  less: intrinsic('string.less', ['String', 'String'], 'bool', {
    summary: 'Compares by code units.',
    js: '$0 < $1',
    evaluate: (a, b) => a < b,
  }),
  indexOf: search('indexOf'),
  lastIndexOf: search('lastIndexOf'),
  startsWith: intrinsic('string.startsWith', ['String', 'String', 'int'], 'bool', {
    js: '$0.startsWith($1, $2)',
    evaluate: (s, part, start) => s.startsWith(part, start),
  }),
  endsWith: intrinsic('string.endsWith', ['String', 'String'], 'bool', {
    js: '$0.endsWith($1)',
    evaluate: (s, part) => s.endsWith(part),
  }),
  toLowerCase: conversion('toLowerCase'),
  toUpperCase: conversion('toUpperCase'),
  repeat: intrinsic('string.repeat', ['String', 'int'], 'String', {
    summary:
      'The string, a number of times. It throws if that is negative, or the result too long for the host.',
    effects: MAY_THROW,
    js: '$0.repeat($1)',
    evaluate: (s, times) => s.repeat(times),
  }),
  quote: intrinsic('string.quote', ['String'], 'String', {
    summary: 'The string as a JSON literal.',
    js: 'JSON.stringify($0)',
    evaluate: (s) => JSON.stringify(s),
  }),
  fromCodeUnit: intrinsic('string.fromCodeUnit', ['int'], 'String', {
    js: 'String.fromCharCode($0)',
    evaluate: (unit) => String.fromCharCode(unit),
  }),
  fromCodeUnits: intrinsic('string.fromCodeUnits', ['List'], 'String', {
    summary:
      'The string of a native list of code units, which is short enough to be the arguments of a call.',
    effects: effects({ dependsOn: State.listElements | State.listLengths }),
    js: 'String.fromCharCode.apply(null, $0)',
    evaluate: (units) => String.fromCharCode(...units.map(Number)),
  }),
} as const satisfies Record<string, Intrinsic>;
