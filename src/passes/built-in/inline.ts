import type {
  CallGraph,
  CallSite,
  Instruction,
  InstructionOf,
  IrFunction,
  PassContext,
} from 'reifold/passes';
import {
  Allocate,
  allocationParts,
  blockOf,
  Call,
  CallClosure,
  CallMethod,
  callGraph,
  callSiteAt,
  definePass,
  devirtualizeCall,
  FieldGet,
  memoized,
  primitiveOf,
  Unreachable,
  unrefined,
} from 'reifold/passes';
import type { Profile } from './inline/policy.ts';
import { judge, profileOf, sizeWithConstants } from './inline/policy.ts';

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
export default definePass({
  name: 'inline',
  summary: 'replaces calls by the bodies of their targets, within a size budget',
  options: {
    budget: {
      default: 32,
      summary: 'the size, in instructions, of a callee that is worth inlining for a gain',
    },
  },
  runOnModule(_module, cx) {
    const inliner = new Inliner(cx);
    for (const fn of inliner.graph.calleesFirst) inliner.inlineInto(fn);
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

/** Works from the call graph as it was when the pass began. */
class Inliner {
  readonly graph: CallGraph;
  readonly #cx: PassContext;
  readonly #profiles = new Map<IrFunction, Profile>();
  /** The functions that have gained a reference since. */
  readonly #referredToAgain = new Set<IrFunction>();

  constructor(cx: PassContext) {
    this.graph = cx.get(callGraph);
    this.#cx = cx;
  }

  inlineInto(fn: IrFunction): void {
    const { graph } = this;
    const cx = this.#cx;
    const calls = fn.instructions().filter(isCandidate);
    if (calls.length === 0) return;
    const loops = cx.loops(fn);
    const pending: Candidate[] = calls
      .map((call) => ({ call, within: [fn], isInLoop: loops.loopOf(blockOf(call)) !== undefined }))
      .reverse();
    let callerSize = this.#profile(fn).size;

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
      const around = {
        callerSize,
        isInLoop,
        isCold,
        isOnlyUse: this.#isOnlyUse(site),
        sizeWithConstants: () => sizeWithConstants(site, cx.module),
      };
      const decision = judge(site, this.#profile(callee), around, cx.option('budget'));
      if (!decision.inline) {
        cx.missed(call, `${callee.name} is not inlined: ${decision.reason}`);
        continue;
      }
      cx.rewrite(call, `${callee.name} is inlined: ${decision.reason}`, (edit) => {
        const copies = edit.inline(call);
        // The original of a function's only use is about to go, so its copy adds no references.
        if (!around.isOnlyUse) for (const copy of copies) this.#noteReferences(copy);
        const inner = { within: [...within, callee], isInLoop: isInLoop || this.#profile(callee).hasLoop };
        for (const copy of copies.filter(isCandidate).reverse()) pending.push({ call: copy, ...inner });
        callerSize += this.#profile(callee).size;
      });
    }
    this.#profiles.delete(fn);
  }

  #profile(fn: IrFunction): Profile {
    return memoized(this.#profiles, fn, () => profileOf(fn));
  }

  #noteReferences(copy: Instruction): void {
    for (const input of copy.inputs) {
      if (input.kind === 'constant' && input.info.kind === 'closure')
        this.#referredToAgain.add(input.info.function);
    }
    const [callee, other] = copy.is(CallMethod) ? this.#cx.hierarchy.targetsOf(copy) : [copy.data.function];
    if (callee && !other) this.#referredToAgain.add(callee);
  }

  #isOnlyUse({ call, callee }: CallSite): boolean {
    if (!this.graph.isReferredToOnce(callee) || this.#referredToAgain.has(callee)) return false;
    const closure = call.is(CallClosure) ? unrefined(call.input(0)) : undefined;
    return closure?.kind !== 'instruction' || closure.usedBy.length === 1;
  }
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
