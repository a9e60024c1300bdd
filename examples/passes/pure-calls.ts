/**
 * A whole-program pass: it finds the functions whose result follows from their arguments alone, then
 * removes the calls to them that are unused, and merges those that are repeated.
 *
 *   %a = Call square %x                    %a = Call square %x
 *   %b = Call square %x         becomes    %sum = Intrinsic num.add %a, %a
 *   %sum = Intrinsic num.add %a, %b
 *
 * A function with a loop or with recursion may never return, so it does not count as pure.
 */
import {
  blockOf,
  Call,
  definePass,
  type InstructionOf,
  type IrFunction,
  isGuarded,
  isObservable,
  type Module,
  type PassContext,
  State,
} from 'reifold';

type CallInstruction = InstructionOf<typeof Call>;

export default definePass({
  name: 'pure-calls',
  summary: 'removes unused and repeated calls of pure functions',
  bestAfter: {
    devirtualize: 'it makes the targets of calls known',
    simplify: 'it removes checks that throw',
  },
  options: {
    window: { default: 32, summary: 'how many earlier calls of a function each call is compared with' },
  },
  runOnModule(module, cx) {
    const pure = findPureFunctions(module, cx);
    for (const fn of module.functions.values()) {
      const earlierCalls = new Map<IrFunction, CallInstruction[]>();
      for (const call of fn.instructionsOf(Call)) {
        const callee = call.data.function;
        // A guarded call has an edge to a handler, which would have to go with it.
        if (!pure.has(callee) || isGuarded(call)) continue;
        const earlier = earlierCalls.get(callee) ?? [];
        earlierCalls.set(callee, earlier);
        // A tool may refuse a rewrite, and then the call is still there for later ones to reuse.
        if (!eliminate(call, earlier, cx)) earlier.push(call);
        if (earlier.length > cx.option('window')) earlier.shift();
      }
    }
  },
});

function eliminate(call: CallInstruction, earlier: readonly CallInstruction[], cx: PassContext): boolean {
  const { name } = call.data.function;
  if (call.usedBy.length === 0) return cx.remove(call, `${name} is pure, and its result is unused`);
  const block = blockOf(call);
  const twin = earlier.find(
    (other) =>
      other.inputs.every((input, index) => input === call.input(index)) &&
      cx.dominators(block.function).dominates(blockOf(other), block),
  );
  return (
    twin !== undefined && cx.replace(call, twin, `${name} is pure, and was called with the same arguments`)
  );
}

/** Works up from the leaves of the call graph, so it never reaches a function that is on a cycle. */
function findPureFunctions(module: Module, cx: PassContext): Set<IrFunction> {
  const pure = new Set<IrFunction>();
  const undecidedCallees = new Map<IrFunction, Set<IrFunction>>();
  const callers = new Map<IrFunction, IrFunction[]>([...module.functions.values()].map((fn) => [fn, []]));
  for (const fn of module.functions.values()) {
    if (!isPureApartFromCalls(fn, cx)) continue;
    const callees = new Set([...fn.instructionsOf(Call)].map((call) => call.data.function));
    undecidedCallees.set(fn, callees);
    for (const callee of callees) callers.get(callee)?.push(fn);
    if (callees.size === 0) pure.add(fn);
  }
  // The set grows while it is walked.
  for (const callee of pure) {
    for (const caller of callers.get(callee) ?? []) {
      const undecided = undecidedCallees.get(caller);
      undecided?.delete(callee);
      if (undecided?.size === 0) pure.add(caller);
    }
  }
  return pure;
}

function isPureApartFromCalls(fn: IrFunction, cx: PassContext): boolean {
  const hasNoEffects = fn
    .instructions()
    .every(
      ({ op, effects }) =>
        op === Call || !(isObservable(effects) || effects.allocates || effects.dependsOn !== State.none),
    );
  return hasNoEffects && cx.loops(fn).loops.length === 0;
}
