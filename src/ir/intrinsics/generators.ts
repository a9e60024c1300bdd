import { ANYTHING } from '../effects.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

export const generatorIntrinsics = {
  /** Runs a generator until it suspends, which gives true, or ends. */
  resume: intrinsic('generator.resume', ['Object'], 'bool', { effects: ANYTHING, js: '!$0.next().done' }),
} as const satisfies Record<string, Intrinsic>;
