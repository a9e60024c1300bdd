import type { CallGraph, ClassDef, Instruction, IrFunction, PassContext } from 'reifold/passes';
import {
  applies,
  blockOf,
  branchFacts,
  Catch,
  callGraph,
  constantTypeOf,
  definePass,
  exactClassOf,
  GlobalGet,
  GlobalSet,
  Intrinsic,
  intrinsics,
  memoized,
  populationOf,
  Throw,
  Unreachable,
} from 'reifold/passes';
import { Callers } from './elide-stacks/callers.ts';
import { Handlers, handlerOf, type Outcome } from './elide-stacks/handlers.ts';

/**
 * Spares a throw the capture of its stack, which is most of its cost, where nothing can read that stack. That is so
 * when a handler is waiting that discards exceptions of the value's class, and no handler on the way there reads them.
 *
 * If that handler is in the thrower's own function, the throw never captures. Otherwise the same throw may also run
 * with no handler above it, so the handler's calls set a bit for the class while they run:
 *
 *   Call parse                    GlobalSet awaited, %before | 1
 *   Guard b1, b2           =>     Call parse                        // and both edges put %before back
 *   ...                           Guard b1, b2
 *   Throw %e                      if (awaited & 1) exception.throwWithFrames %e, "" else Throw %e
 *
 * It leaves throws of several classes, classes that can be asked for their first throw, handlers that run too rarely
 * to repay the code, and the calls of generators, which may be resumed under other handlers.
 */
export default definePass({
  name: 'elide-stacks',
  summary: 'spares a throw the capture of a stack that nothing can read',
  bestAfter: { inline: 'a handler then tests what was thrown by itself' },
  runOnModule(_module, cx) {
    const code = survey(cx);
    if (code.catches.length === 0) return;
    const graph = cx.get(callGraph);
    const handlers = new Handlers(cx);
    const repeated = code.catches.filter((each) => mayRepeat(each, graph, cx));
    let callers: Callers | undefined;
    const plans: Plan[] = [];
    for (const [cls, throws] of code.throws) {
      const discarding = repeated.filter(
        (each) => handlers.outcomeOf(each, cls) === 'discards' && isMeantFor(each, cls, handlers),
      );
      if (discarding.length === 0) continue;
      if (code.firstThrowReads.some((read) => mayAskAbout(read, cls, cx))) {
        for (const each of throws) cx.missed(each, `the program can ask a ${cls.name} for its stack`);
        continue;
      }
      callers ??= new Callers(cx);
      const outcomeOf = (each: Instruction): Outcome => handlers.outcomeOf(each, cls);
      plans.push(planFor(throws, discarding, code, outcomeOf, callers, cx));
    }
    for (const each of plans.flatMap(({ local }) => local)) {
      cx.rewrite(each, 'its handler discards the stack', (edit) =>
        edit.replaceWith(each, Intrinsic, { intrinsic: THROW_WITH_FRAMES }, [
          each.input(0),
          cx.constants.primitive(''),
        ]),
      );
    }
    const signalled = plans.filter(({ calls }) => calls.length > 0).slice(0, MOST_BITS);
    if (signalled.length > 0) signal(signalled, cx);
  },
});

const THROW_WITH_FRAMES = intrinsics['exception.throwWithFrames'];

/** So many fit a small integer of every engine. */
const MOST_BITS = 30;

interface Survey {
  readonly catches: readonly Instruction[];
  /** Those whose value has one class. */
  readonly throws: ReadonlyMap<ClassDef, readonly Instruction[]>;
  readonly firstThrowReads: readonly Instruction[];
}

function survey(cx: PassContext): Survey {
  const catches: Instruction[] = [];
  const throws = new Map<ClassDef, Instruction[]>();
  const firstThrowReads: Instruction[] = [];
  for (const fn of cx.module.functions.values()) {
    for (const instruction of fn.instructions()) {
      if (instruction.op === Catch) catches.push(instruction);
      else if (instruction.op === Throw) {
        const cls = exactClassOf(cx, instruction.input(0));
        if (cls && !cls.isNative) memoized(throws, cls, () => []).push(instruction);
      } else if (applies(instruction, intrinsics['exception.firstThrowOf']))
        firstThrowReads.push(instruction);
    }
  }
  return { catches, throws, firstThrowReads };
}

function functionOf(instruction: Instruction): IrFunction {
  return blockOf(instruction).function;
}

function mayRepeat(handler: Instruction, graph: CallGraph, cx: PassContext): boolean {
  const { function: fn, predecessors } = blockOf(handler);
  return graph.mayRepeat(fn) || predecessors.some((block) => cx.loops(fn).loopOf(block));
}

/**
 * Whether the class is likely to come often. A handler that takes everything is seldom there for the failed checks of
 * a library, which are thrown in many places and share a superclass.
 */
function isMeantFor(handler: Instruction, cls: ClassDef, handlers: Handlers): boolean {
  return handlers.isNamed(handler, cls) || cls.superclassChain().length <= 2;
}

function mayAskAbout(read: Instruction, cls: ClassDef, cx: PassContext): boolean {
  const value = read.input(0);
  const bounds = cx
    .get(branchFacts, functionOf(read))
    .about(value, blockOf(read))
    .flatMap(({ relation, operand, holds }) => (relation === 'is' && holds && constantTypeOf(operand)) || []);
  return populationOf(cx, value, bounds).classes.has(cls);
}

/** What to do for the throws of one class. */
interface Plan {
  /** The throws whose own function discards them. */
  readonly local: readonly Instruction[];
  /** The throws that ask for the bit, and the calls that set it. */
  readonly distant: readonly Instruction[];
  readonly calls: readonly Instruction[];
}

function planFor(
  throws: readonly Instruction[],
  discarding: readonly Instruction[],
  code: Survey,
  outcomeOf: (handler: Instruction) => Outcome,
  callers: Callers,
  cx: PassContext,
): Plan {
  const outcomeAt = (each: Instruction): Outcome => {
    const handler = handlerOf(each);
    return handler ? outcomeOf(handler) : 'passes';
  };
  const local = throws.filter((each) => outcomeAt(each) === 'discards');
  const leaving = throws.filter((each) => outcomeAt(each) === 'passes');
  const throwing = callers.reaching(leaving.map(functionOf));
  const readers = code.catches.filter((each) => outcomeOf(each) === 'reads');
  const reading = callers.reaching([...readers.map(functionOf), ...callers.callingHost]);
  const calls = discarding
    .filter((handler) => !functionOf(handler).isGenerator)
    .flatMap((handler) =>
      blockOf(handler).predecessors.flatMap(({ terminator }) => terminator.previous ?? []),
    )
    .filter((call) => {
      if (!callers.mayEnter(call, throwing)) return false;
      if (!callers.mayEnter(call, reading) && !callers.isHostCall(call)) return true;
      cx.missed(call, 'a handler below this call may read the stack of what is thrown');
      return false;
    });
  const entered = callers.enteredBy(calls);
  return { local, distant: leaving.filter((each) => entered.has(functionOf(each))), calls };
}

function signal(plans: readonly Plan[], cx: PassContext): void {
  const { module, constants, types } = cx;
  const masks = new Map<Instruction, number>();
  for (const [index, { calls }] of plans.entries())
    for (const call of calls) masks.set(call, (masks.get(call) ?? 0) | (1 << index));

  cx.rewrite(module, 'throws capture no stack while a handler waits that discards it', (edit) => {
    const global = edit.declare((m) => m.addGlobal('discardedStacks', types.int, constants.primitive(0)));
    // Every call leaves the bits as it found them, so one read serves a whole function.
    const onEntry = new Map<IrFunction, Instruction>();
    const restoring = new Set<Instruction | undefined>();
    for (const [call, mask] of masks) {
      const fn = functionOf(call);
      const before = memoized(onEntry, fn, () =>
        edit.insert(fn.entry.first ?? call, GlobalGet, { global }, [], types.int),
      );
      const bits = edit.insert(call, Intrinsic, { intrinsic: intrinsics['int.or'] }, [
        before,
        constants.primitive(mask),
      ]);
      edit.insert(call, GlobalSet, { global }, [bits]);
      const handler = handlerOf(call);
      const onward = blockOf(call).successor(0).instructions();
      const places = [onward.find(({ op }) => !op.isPhi), !restoring.has(handler) && handler?.next];
      for (const place of places)
        if (place && place.op !== Unreachable) edit.insert(place, GlobalSet, { global }, [before]);
      restoring.add(handler);
    }
    for (const [index, { distant }] of plans.entries()) {
      for (const each of distant) {
        edit.build(each, (b) => {
          const bits = b.emit(GlobalGet, { global }, [], types.int);
          const bit = b.intrinsic(intrinsics['int.and'], [bits, b.constant(1 << index)]);
          b.when(b.intrinsic(intrinsics['num.greater'], [bit, b.constant(0)]), () => {
            b.intrinsic(THROW_WITH_FRAMES, [each.input(0), b.constant('')]);
            b.unreachable();
          });
        });
      }
    }
  });
}
