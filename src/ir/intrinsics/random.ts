import { effects, State } from '../effects.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

const DRAWS = effects({ changes: State.world, dependsOn: State.world });

export const randomIntrinsics = {
  /** From zero up to one. */
  fraction: intrinsic('random.fraction', [], 'num', {
    effects: DRAWS,
    js: 'Math.random()',
    evaluate: Math.random,
  }),
  /** Thirty-two bits that are fit for cryptography, unsigned. */
  secureWord: intrinsic('random.secureWord', [], 'int', {
    effects: DRAWS,
    js: 'crypto.getRandomValues(new Uint32Array(1))[0]',
    evaluate: () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0,
  }),
} as const satisfies Record<string, Intrinsic>;
