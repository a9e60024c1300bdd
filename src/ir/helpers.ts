/**
 * The library functions that instructions call without a `Call`. A module that holds such an
 * instruction holds its helpers, under these names and with these signatures.
 */
export const Helper = {
  /** `Never (String message)` */
  throwTypeError: '_throwTypeError',
  /** `Never (int index, int length)` */
  throwIndexError: '_throwIndexError',
  /** `Never (String message)` */
  throwNoSuchMethod: '_throwNoSuchMethod',
  /** `String (Object thrown)`: the text that an uncaught exception prints. */
  describeUncaught: '_describeUncaught',
} as const;

export type HelperName = (typeof Helper)[keyof typeof Helper];
