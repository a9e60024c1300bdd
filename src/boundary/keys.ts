/** The objects and arrays with fixed keys that JavaScript passes: named arguments, type arguments and records. */
import type { Value } from '../ir/instruction.ts';
import type { AdapterBuilder } from './builder.ts';

/** The named argument with which a caller gives type arguments. */
export const TYPES_KEY = '$types';

/** Gives the object, or an empty one for `undefined`. Any other key, or a missing one, is a `TypeError`. */
export function checkKeys(
  b: AdapterBuilder,
  foreign: Value,
  place: Value | string,
  known: readonly string[],
  required: readonly string[],
): Value {
  const { constants, types } = b.module;
  const listOf = (keys: readonly string[]): Value =>
    constants.intern({
      kind: 'list',
      elementType: types.string,
      elements: keys.map((key) => constants.primitive(key)),
    });
  return b.run('boundary.checkKeys', foreign, place, listOf(known), listOf(required));
}

/** Anything but an array of this length is a `TypeError`. */
export function checkLength(b: AdapterBuilder, foreign: Value, place: Value | string, length: number): void {
  const expected = `an array of length ${length}`;
  b.demand(b.run('foreign.isArray', foreign), foreign, place, expected);
  const fits = b.run('identical', b.run('boundary.length', foreign), b.constant(length));
  b.demand(fits, foreign, place, expected);
}

/** What every object inherits, such as `toString`, does not count as given. */
export function readKey(b: AdapterBuilder, object: Value, key: string): Value {
  return b.run(key in Object.prototype ? 'boundary.own' : 'foreign.get', object, key);
}
