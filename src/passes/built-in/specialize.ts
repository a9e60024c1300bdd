import type {
  CallGraph,
  CallingContext,
  Instruction,
  IrFunction,
  PassContext,
  TypeFlow,
} from 'reifold/passes';
import {
  bindsTypes,
  blockOf,
  Call,
  CallClosure,
  CallMethod,
  callGraph,
  definePass,
  formatType,
  typeFlow,
} from 'reifold/passes';
import { sizeOfBody, specializeArguments } from './specialize/arguments.ts';

/**
 * Copies a function for what its callers know, where its loop gains by that. One kind of copy is for a typed list
 * whose elements the loop reads or writes through an interface, or for a constant by which it divides or shifts.
 *
 *   Call checksum %bytes, 65521        =>    Call 'checksum#0=Uint8List,1=65521' %bytes, 65521
 *
 * The other is for each choice of closed type arguments, where that gives a call in a generic function's inner
 * loop fewer targets. `type-flow` can then make the call direct, and V8 keeps separate feedback for each copy.
 *
 *   function Heap.sink(%this)                function 'Heap.sink#Heap<int>'(%this)      // compares ints
 *     ... CallClosure %compare         =>    function 'Heap.sink#Heap<String>'(%this)   // compares strings
 *
 * The generic callers on the way there are copied too. Classes are never copied: call sites would see more
 * shapes. These copies are exact, so any caller may use any of them. A function with many choices, as under
 * polymorphic recursion, stays shared.
 */
export default definePass({
  name: 'specialize',
  summary:
    'copies functions for typed lists, constants and closed type arguments, where their loops gain by it',
  bestAfter: { inline: 'a call in a small callee is then seen to lie in a loop' },
  options: {
    budget: { default: 1000, summary: 'how many instructions all the copies may add' },
    copies: { default: 4, summary: 'the most copies of one function' },
    types: { default: 1, summary: '0 to make no copies for type arguments, which take a run of type flow' },
  },
  runOnModule(module, cx) {
    let budget = specializeArguments(cx, cx.option('budget'));
    if (cx.option('types') === 0) return;
    const graph = cx.get(callGraph);
    const candidates = [...module.functions.values()].flatMap((fn) => {
      const calls = fn.kind === 'plain' && fn.parameters.some(bindsTypes) ? innerCalls(fn, graph, cx) : [];
      return calls.length > 0 ? { fn, calls } : [];
    });
    if (candidates.length === 0) return;
    const flow = cx.get(typeFlow);
    if (!flow.ok) return cx.missed(module, flow.reason);

    const chosen = new Set<IrFunction>();
    for (const { fn, calls } of candidates) {
      if (!isCopyable(fn, flow, cx) || !calls.some((call) => gainsByCopying(call, flow.contextsOf(fn))))
        continue;
      const added = [...withGenericCallers(fn, flow, cx)].filter((each) => !chosen.has(each));
      const cost = added.reduce(
        (sum, each) => sum + sizeOfBody(each) * (flow.contextsOf(each).length - 1),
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
function innerCalls(fn: IrFunction, graph: CallGraph, cx: PassContext): Instruction[] {
  if (!graph.mayRepeat(fn)) return [];
  const instructions = fn.instructions();
  const callsItself = instructions.some(({ data }) => data.function === fn);
  return instructions.filter(
    (each) =>
      (each.is(CallMethod) || each.is(CallClosure)) && (callsItself || cx.loops(fn).loopOf(blockOf(each))),
  );
}

function isCopyable(fn: IrFunction, flow: TypeFlow, cx: PassContext): boolean {
  const contexts = flow.contextsOf(fn);
  const isClosed = ({ bound }: CallingContext): boolean =>
    bound.length > 0 && bound.every((type) => !type.hasVariables);
  return (
    fn.kind === 'plain' &&
    contexts.length > 1 &&
    contexts.length <= cx.option('copies') &&
    contexts.every(isClosed)
  );
}

function calleesOf(call: Instruction, contexts: readonly CallingContext[]): Set<CallingContext> {
  return new Set(contexts.flatMap((context) => [...context.calleesOf(call)]));
}

/** Whether the call has several targets in all, but one at most for each choice of types. */
function gainsByCopying(call: Instruction, contexts: readonly CallingContext[]): boolean {
  const targetCount = (among: readonly CallingContext[]): number =>
    new Set([...calleesOf(call, among)].map((callee) => callee.function)).size;
  return targetCount(contexts) > 1 && contexts.some((context) => targetCount([context]) === 1);
}

function withGenericCallers(fn: IrFunction, flow: TypeFlow, cx: PassContext): Set<IrFunction> {
  const found = new Set([fn]);
  for (const callee of found) {
    for (const caller of flow.contextsOf(callee).flatMap(({ callers }) => callers)) {
      const { context, instruction } = caller;
      if (found.has(context.function) || !instruction.is(Call) || !isCopyable(context.function, flow, cx))
        continue;
      if (calleesOf(instruction, flow.contextsOf(context.function)).size > 1) found.add(context.function);
    }
  }
  return found;
}

function copyAll(chosen: ReadonlySet<IrFunction>, flow: TypeFlow, cx: PassContext): void {
  const { module } = cx;
  const names = [...chosen].map(({ name }) => name).join(', ');
  cx.rewrite(module, `${names}: copied for each choice of type arguments`, (edit) => {
    const calls: { call: Instruction; callees: Set<CallingContext> }[] = [
      ...module.functions.values(),
    ].flatMap((fn) =>
      [...fn.instructionsOf(Call)].map((call) => ({
        call,
        callees: calleesOf(call, flow.contextsOf(fn)),
      })),
    );
    const copies = new Map<CallingContext, IrFunction>();
    for (const context of [...chosen].flatMap((fn) => flow.contextsOf(fn))) {
      const fn = context.function;
      const clone = edit.cloneFunction(fn, `${fn.name}#${context.bound.map(formatType).join()}`);
      for (const original of fn.instructionsOf(Call)) {
        calls.push({ call: clone.instructionOf(original), callees: calleesOf(original, [context]) });
      }
      copies.set(context, clone.function);
    }
    for (const { call, callees } of calls) {
      const [only, other] = callees;
      const copy = only && !other && copies.get(only);
      if (copy) edit.replaceWith(call, Call, { function: copy }, call.inputs);
    }
  });
}
