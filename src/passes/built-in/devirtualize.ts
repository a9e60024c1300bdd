import { CallMethod, definePass, devirtualizeCall } from 'reifold/passes';

/**
 * Calls a method directly when the class hierarchy leaves it one target.
 *
 *   %n = CallMethod Bag.size %bag          %linked = Refine _LinkedBag<int> %bag
 *                                    =>    %n = Call _LinkedBag.size %linked
 *
 * It knows the static types and which classes have instances, not which values flow where. `inline`
 * does the same to the calls that it meets.
 */
export default definePass({
  name: 'devirtualize',
  summary: 'calls a method directly when the class hierarchy leaves it one target',
  isIdempotent: true,
  run(fn, cx) {
    for (const call of fn.instructionsOf(CallMethod)) devirtualizeCall(call, cx);
  },
});
