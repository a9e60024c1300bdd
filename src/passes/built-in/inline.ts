import { blockOf } from '../../ir/block.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Instruction, InstructionOf } from '../../ir/instruction.ts';
import { Allocate, Call, CallClosure, CallMethod, FieldGet, Unreachable } from '../../ir/ops/index.ts';
import { allocationParts, primitiveOf, unrefined } from '../../ir/values.ts';
import type { PassContext } from '../framework/context.ts';
import { definePass } from '../framework/pass.ts';
import { devirtualizeCall } from '../shared/direct-calls.ts';
import { CallGraph } from './inline/call-graph.ts';
import { judge } from './inline/policy.ts';
import { type CallSite, callSiteAt } from './inline/site.ts';
import { spliceBody } from './inline/splice.ts';

/**
 * Replaces calls by the bodies of their targets: static functions, factories, constructors, methods
 * with one target and closures that are made in sight of the call.
 *
 *   %t = TypeInfoExpression COMPLETE List<$0> %T       %t = TypeInfoExpression COMPLETE List<$0> %T
 *   %bag = Call Bag.new %t                      =>    %d = TypeInfoExpression INSTANCE _LinkedBag %t
 *                                                      %bag = Allocate _LinkedBag %d
 *
 * Type arguments are substituted like any other value; folding them is left to `simplify`, and
 * removing the callee to `shake`. Callees are done before their callers. A function that calls itself is
 * never inlined, and none is inlined into a copy of itself.
 */
export const inline = definePass({
  name: 'inline',
  summary: 'replaces calls by the bodies of their targets, within a size budget',
  options: {
    budget: {
      default: 32,
      summary: 'the size, in instructions, of a callee that is worth inlining for a gain',
    },
  },
  runOnModule(_module, cx) {
    const graph = new CallGraph(cx);
    for (const fn of graph.calleesFirst) inlineInto(fn, graph, cx);
  },
});

/** Calls that inlining brought in are followed this deep in one run. */
const DEEPEST = 8;

interface Candidate {
  readonly call: Instruction;
  /** The caller, and the functions whose inlining brought the call here. */
  readonly within: readonly IrFunction[];
  readonly isInLoop: boolean;
}

function inlineInto(fn: IrFunction, graph: CallGraph, cx: PassContext): void {
  const pending: Candidate[] = fn
    .instructions()
    .filter(isCandidate)
    .map((call) => ({ call, within: [fn], isInLoop: graph.isInLoop(call) }))
    .reverse();
  if (pending.length === 0) return;
  let callerSize = graph.profile(fn).size;

  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const { within, isInLoop } = next;
    const site = next.call.block && resolve(next.call, cx);
    if (!site) continue;
    const { call, callee } = site;
    if (within.includes(callee) || within.length > DEEPEST) {
      cx.missed(
        call,
        `${callee.name} is not inlined: ${within.includes(callee) ? 'it is recursive' : 'the call lies too deep'}`,
      );
      continue;
    }
    const isCold = blockOf(call).terminator.is(Unreachable) || !(isInLoop || graph.mayRepeat(fn));
    const around = { callerSize, isInLoop, isCold, isOnlyUse: isOnlyUse(site, graph) };
    const verdict = judge(site, graph.profile(callee), around, cx.option('budget'));
    if (!verdict.inline) {
      cx.missed(call, `${callee.name} is not inlined: ${verdict.reason}`);
      continue;
    }
    cx.rewrite(call, `${callee.name} is inlined: ${verdict.reason}`, (edit) => {
      const copies = spliceBody(site, cx.types, edit).filter(({ block }) => block);
      // The original of a function's only use is about to go, so its copy adds no references.
      if (!around.isOnlyUse) for (const copy of copies) graph.count(copy);
      const inner = { within: [...within, callee], isInLoop: isInLoop || graph.profile(callee).hasLoop };
      for (const copy of copies.filter(isCandidate).reverse()) pending.push({ call: copy, ...inner });
      callerSize += graph.profile(callee).size;
    });
  }
  graph.noteChanged(fn);
}

function isCandidate({ op, data }: Instruction): boolean {
  return op === Call || op === CallMethod || op === CallClosure || (op === FieldGet && !data.field?.mutable);
}

/** A wrapper's final fields hold the receivers and closures of the calls that follow. */
function forwardField(load: InstructionOf<typeof FieldGet>, cx: PassContext): undefined {
  const object = unrefined(load.input(0));
  if (!object.is(Allocate)) return;
  const value =
    allocationParts(object).fields[cx.module.allFieldsOf(object.data.class).indexOf(load.data.field)];
  if (value && primitiveOf(value) === undefined)
    cx.replace(load, value, 'the object is allocated in this function');
}

function resolve(call: Instruction, cx: PassContext): CallSite | undefined {
  if (call.is(FieldGet)) return forwardField(call, cx);
  const direct = call.is(CallMethod) ? devirtualizeCall(call, cx) : call;
  return direct && callSiteAt(direct);
}

function isOnlyUse({ call, callee }: CallSite, graph: CallGraph): boolean {
  const closure = call.is(CallClosure) ? unrefined(call.input(0)) : undefined;
  return graph.isUsedOnce(callee) && (closure?.kind !== 'instruction' || closure.usedBy.length === 1);
}
