import { copyFunction } from '../../ir/copy-function.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Instruction } from '../../ir/instruction.ts';
import { Call, CallClosure, CallMethod } from '../../ir/ops/index.ts';
import { formatType } from '../../ir/types/format.ts';
import { type Activation, bindsTypes } from '../analyses/type-flow/activation.ts';
import { analyzeTypeFlow } from '../analyses/type-flow/analysis.ts';
import type { Flow } from '../analyses/type-flow/flow.ts';
import type { PassContext } from '../framework/context.ts';
import { definePass } from '../framework/pass.ts';
import { CallGraph } from './inline/call-graph.ts';

/**
 * Copies a generic function for each choice of closed type arguments, where that gives a call in its inner
 * loop fewer targets. `type-flow` can then make the call direct, and V8 keeps separate feedback for each copy.
 *
 *   function Heap.sink(%this)                function 'Heap.sink#Heap<int>'(%this)      // compares ints
 *     ... CallClosure %compare         =>    function 'Heap.sink#Heap<String>'(%this)   // compares strings
 *
 * The generic callers on the way there are copied too. Classes are never copied: call sites would see more
 * shapes. Copies are exact, so any caller may use any of them. A function with many choices, as under
 * polymorphic recursion, stays shared.
 */
export const specialize = definePass({
  name: 'specialize',
  summary: 'copies generic functions for closed type arguments, where calls in their loops gain by it',
  bestAfter: { inline: 'a call in a small callee is then seen to lie in a loop' },
  options: {
    budget: { default: 1000, summary: 'how many instructions all the copies may add' },
    copies: { default: 4, summary: 'the most copies of one function' },
  },
  runOnModule(module, cx) {
    const graph = new CallGraph(cx);
    const candidates = [...module.functions.values()].flatMap((fn) => {
      const calls = fn.kind === 'plain' && fn.parameters.some(bindsTypes) ? innerCalls(fn, graph) : [];
      return calls.length > 0 ? { fn, calls } : [];
    });
    if (candidates.length === 0) return;
    const flow = analyzeTypeFlow(module);
    if (typeof flow === 'string') return cx.missed(module, flow);

    const chosen = new Set<IrFunction>();
    let budget = cx.option('budget');
    for (const { fn, calls } of candidates) {
      if (!isCopyable(fn, flow, cx) || !calls.some((call) => gainsByCopying(call, flow.activationsOf(fn))))
        continue;
      const added = [...withGenericCallers(fn, flow, cx)].filter((each) => !chosen.has(each));
      const cost = added.reduce(
        (sum, each) => sum + graph.profile(each).size * (flow.activationsOf(each).length - 1),
        0,
      );
      if (cost > budget) cx.missed(fn, `${fn.name} is not specialized: the copies would be over the budget`);
      else {
        budget -= cost;
        for (const each of added) chosen.add(each);
      }
    }
    if (chosen.size > 0) copyAll(chosen, flow, cx);
  },
});

/** The calls of unknown target in the loops, or the recursion, of a function that is itself called repeatedly. */
function innerCalls(fn: IrFunction, graph: CallGraph): Instruction[] {
  const { hasLoop, callsItself } = graph.profile(fn);
  if (!graph.mayRepeat(fn) || !(hasLoop || callsItself)) return [];
  return fn
    .instructions()
    .filter((each) => (each.is(CallMethod) || each.is(CallClosure)) && (callsItself || graph.isInLoop(each)));
}

function isCopyable(fn: IrFunction, flow: Flow, cx: PassContext): boolean {
  const activations = flow.activationsOf(fn);
  const isClosed = ({ bound }: Activation): boolean =>
    bound.length > 0 && bound.every((type) => !type.hasVariables);
  return (
    fn.kind === 'plain' &&
    activations.length > 1 &&
    activations.length <= cx.option('copies') &&
    activations.every(isClosed)
  );
}

function calleesOf(call: Instruction, activations: readonly Activation[]): Set<Activation> {
  return new Set(activations.flatMap(({ tasks }) => [...(tasks.get(call)?.callees ?? [])]));
}

/** Whether the call has several targets in all, but one at most for each choice of types. */
function gainsByCopying(call: Instruction, activations: readonly Activation[]): boolean {
  const targetCount = (among: readonly Activation[]): number =>
    new Set([...calleesOf(call, among)].map((callee) => callee.function)).size;
  return targetCount(activations) > 1 && activations.some((activation) => targetCount([activation]) === 1);
}

function withGenericCallers(fn: IrFunction, flow: Flow, cx: PassContext): Set<IrFunction> {
  const found = new Set([fn]);
  for (const callee of found) {
    for (const caller of flow.activationsOf(callee).flatMap(({ callers }) => [...callers])) {
      const { activation, instruction } = caller;
      if (
        found.has(activation.function) ||
        !instruction.is(Call) ||
        !isCopyable(activation.function, flow, cx)
      )
        continue;
      if (calleesOf(instruction, flow.activationsOf(activation.function)).size > 1)
        found.add(activation.function);
    }
  }
  return found;
}

function copyAll(chosen: ReadonlySet<IrFunction>, flow: Flow, cx: PassContext): void {
  const { module } = cx;
  const names = [...chosen].map(({ name }) => name).join(', ');
  cx.rewrite(module, `${names}: copied for each choice of type arguments`, (edit) => {
    const calls = [...module.functions.values()].flatMap((fn) =>
      [...fn.instructionsOf(Call)].map((call) => ({
        call,
        callees: calleesOf(call, flow.activationsOf(fn)),
      })),
    );
    const copies = new Map<Activation, IrFunction>();
    for (const activation of [...chosen].flatMap((fn) => flow.activationsOf(fn))) {
      const fn = activation.function;
      let name = `${fn.name}#${activation.bound.map(formatType).join()}`;
      while (module.functions.has(name)) name += "'";
      const copy = copyFunction(fn, name, (original, made) => {
        if (made.is(Call)) calls.push({ call: made, callees: calleesOf(original, [activation]) });
      });
      copies.set(activation, copy);
      edit.prune(() => module.functions.set(name, copy));
    }
    for (const { call, callees } of calls) {
      const [only, other] = callees;
      const copy = only && !other && copies.get(only);
      if (copy) edit.replaceWith(call, Call, { function: copy }, call.inputs);
    }
  });
}
