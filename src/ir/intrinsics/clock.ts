import { effects, State } from '../effects.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

export const clockIntrinsics = {
  /** Milliseconds, with a fraction, on a clock that never goes back. */
  now: intrinsic('clock.now', [], 'num', {
    effects: effects({ changes: State.world, dependsOn: State.world }),
    js: 'performance.now()',
    evaluate: () => performance.now(),
  }),
} as const satisfies Record<string, Intrinsic>;
