import { cleared, grown, loud, moved, property } from './foreign.mjs';

export const bytes: Uint8Array = cleared(new Uint8Array(1));
export const numbers: number[] = grown([1]);
export const text: Promise<string> = loud(Promise.resolve('a'));
moved({ x: 1 });
// @ts-expect-error: a number is no object
moved(1);
// @ts-expect-error: the key is a string
property({}, 1);
// @ts-expect-error: the elements are numbers
grown(['a']);
