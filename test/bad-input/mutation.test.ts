// MUTANTS=50000 tries more inputs, and MUTANTS_FROM=N starts at another seed.
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { mutant, outcomeOf } from './mutants.ts';

const first = Number(process.env.MUTANTS_FROM ?? 0);
const count = Number(process.env.MUTANTS ?? 60);

test(`${count} damaged inputs compile or get a diagnostic`, { timeout: 0 }, async () => {
  const outcomes = {};
  for (let seed = first; seed < first + count; seed++) {
    const input = mutant(seed);
    try {
      const outcome = `${input.language} ${outcomeOf(input)}`;
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    } catch (cause) {
      throw new Error(`seed ${seed} is a fault of the compiler:\n${input.text}`, { cause });
    }
    await setImmediate();
  }
  if (process.env.MUTANTS) console.log(outcomes);
  else
    expect(Object.keys(outcomes).sort()).toEqual([
      'dart compiled',
      'dart refused',
      'rir compiled',
      'rir refused',
    ]);
});
