import type { Value } from '../../../ir/instruction.ts';
import { Phi } from '../../../ir/ops/index.ts';
import { unrefined } from '../../../ir/values.ts';

const MOST_SOURCES = 12;

/** The answer that every value which reaches a phi gives, if `value` is a phi and they are few and agree. */
export function agreedBySources<T>(value: Value, ask: (source: Value) => T | undefined): T | undefined {
  const start = unrefined(value);
  if (!start.is(Phi)) return undefined;
  let agreed: T | undefined;
  let asked = 0;
  const web = new Set([start]);
  for (const phi of web) {
    for (const input of phi.inputs) {
      if (++asked > MOST_SOURCES) return undefined;
      const origin = unrefined(input);
      if (origin.is(Phi)) {
        web.add(origin);
        continue;
      }
      const answer = ask(input);
      if (answer === undefined || (agreed !== undefined && answer !== agreed)) return undefined;
      agreed = answer;
    }
  }
  return agreed;
}
