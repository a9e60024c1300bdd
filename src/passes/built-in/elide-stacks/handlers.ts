/** What a handler does with an exception whose value has a given class, found by running its type tests on that class. */

import type {
  Block,
  ClassDef,
  Instruction,
  IntrinsicRow,
  IrFunction,
  PassContext,
  Value,
} from 'reifold/passes';
import {
  applies,
  at,
  Branch,
  blockOf,
  Call,
  Catch,
  constantTypeOf,
  Guard,
  Is,
  intrinsics,
  isDecidedByClass,
  memoized,
  Refine,
  Rethrow,
  Return,
  unrefined,
} from 'reifold/passes';

/**
 * It `discards` the exception if that ends there with its stack unread. It `passes` it if it may also throw it on, out of
 * the function. Anything else `reads` it.
 */
export type Outcome = 'discards' | 'passes' | 'reads';

const IGNORES_STACK: ReadonlySet<IntrinsicRow | undefined> = new Set([
  intrinsics['exception.value'],
  intrinsics['exception.isStackOverflow'],
  intrinsics['exception.message'],
]);

/** Callees and outer handlers are followed this far. */
const DEEPEST = 16;

/** The `Catch` to which a throw of the instruction goes. */
export function handlerOf(instruction: Instruction): Instruction | undefined {
  if (instruction.next?.op !== Guard) return undefined;
  return blockOf(instruction)
    .successor(1)
    .instructions()
    .find(({ op }) => op === Catch);
}

interface Run {
  readonly outcome: Outcome;
  /** Whether a type test picks the class out. */
  readonly isNamed: boolean;
  /** Whether all that it returns is the thrown value. */
  readonly returnsValue: boolean;
}

const UNKNOWN: Run = { outcome: 'reads', isNamed: false, returnsValue: false };

export class Handlers {
  readonly #cx: PassContext;
  readonly #runs = new Map<ClassDef, Map<Value, Run>>();
  #depth = 0;

  constructor(cx: PassContext) {
    this.#cx = cx;
  }

  outcomeOf(handler: Instruction, cls: ClassDef): Outcome {
    return this.#run(handler, blockOf(handler), cls).outcome;
  }

  isNamed(handler: Instruction, cls: ClassDef): boolean {
    return this.#run(handler, blockOf(handler), cls).isNamed;
  }

  /** `exception` is a `Catch`, or a parameter that is given one. */
  #run(exception: Value, start: Block, cls: ClassDef): Run {
    const runs = memoized(this.#runs, cls, () => new Map<Value, Run>());
    const known = runs.get(exception);
    if (known || this.#depth === DEEPEST) return known ?? UNKNOWN;
    // This is what a cycle finds.
    runs.set(exception, UNKNOWN);
    this.#depth++;
    const paths = this.#pathsFrom(exception, start, cls);
    const run = { ...paths, outcome: this.#outcome(exception, start.function, paths, cls) };
    this.#depth--;
    runs.set(exception, run);
    return run;
  }

  #runCallee(callee: IrFunction, index: number, cls: ClassDef): Run {
    return callee.isGenerator ? UNKNOWN : this.#run(at(callee.parameters, index), callee.entry, cls);
  }

  /** Only the blocks that `start` dominates can name the exception, so only they are visited. */
  #pathsFrom(exception: Value, start: Block, cls: ClassDef): Paths {
    const { constants, hierarchy, types } = this.#cx;
    const dominators = this.#cx.dominators(start.function);
    const region = [start];
    for (const block of region) for (const child of dominators.childrenOf(block)) region.push(child);
    region.sort((a, b) => dominators.position(a) - dominators.position(b));

    const taken = new Map<Block, readonly Block[]>();
    // The edges of a block that is not visited yet, which close loops, count as taken.
    const isTaken = (from: Block, to: Block): boolean => taken.get(from)?.includes(to) ?? true;
    const live = new Set<Block>();
    const thrown = new Set<Value>();
    const isThrown = (value: Value): boolean => thrown.has(unrefined(value));
    let [isNamed, returnsValue] = [false, true];

    const givesThrown = (instruction: Instruction, block: Block): boolean => {
      const { op, inputs } = instruction;
      if (op.isPhi) {
        const isSame = (input: Value, edge: number): boolean =>
          isThrown(input) || !isTaken(at(block.predecessors, edge), block);
        return block !== start && inputs.every(isSame);
      }
      const index = inputs.findIndex((input) => unrefined(input) === exception);
      if (index < 0) return false;
      if (instruction.is(Call)) return this.#runCallee(instruction.data.function, index, cls).returnsValue;
      return applies(instruction, intrinsics['exception.value']);
    };
    const decide = (condition: Value): boolean | undefined => {
      if (condition.kind !== 'instruction') return undefined;
      const [subject, other] = condition.inputs;
      if (!subject || !other || !isThrown(subject)) return undefined;
      if (applies(condition, intrinsics.identical)) return other === constants.null ? false : undefined;
      const type = condition.op === Is ? constantTypeOf(other) : undefined;
      if (type?.kind !== 'Interface') return undefined;
      if (!hierarchy.classesOfType(type).has(cls)) return false;
      if (!isDecidedByClass(types, type)) return undefined;
      isNamed = true;
      return true;
    };

    for (const block of region) {
      if (block !== start && !block.predecessors.some((from) => taken.get(from)?.includes(block))) {
        taken.set(block, []);
        continue;
      }
      live.add(block);
      for (const each of block.instructions()) if (givesThrown(each, block)) thrown.add(each);
      const { terminator, successors } = block;
      if (terminator.op === Return) returnsValue &&= isThrown(terminator.input(0));
      const answer = terminator.op === Branch ? decide(terminator.input(0)) : undefined;
      taken.set(block, answer === undefined ? successors : [block.successor(answer ? 0 : 1)]);
    }
    return { isNamed, returnsValue, isTaken, isDead: (block) => taken.has(block) && !live.has(block) };
  }

  #outcome(exception: Value, fn: IrFunction, paths: Paths, cls: ClassDef): Outcome {
    let outcome: Outcome = 'discards';
    // A phi may keep the exception until the handler runs for another, so the paths say nothing past one.
    const carriers = new Map<Value, boolean>([[exception, true]]);
    for (const [carrier, isOnPaths] of carriers) {
      for (const user of carrier.kind === 'constant' ? [] : carrier.usedBy) {
        const block = blockOf(user);
        if (user.op.isPhi) {
          const arrives = (input: Value, edge: number): boolean =>
            input === carrier && (!isOnPaths || paths.isTaken(at(block.predecessors, edge), block));
          if (user.inputs.some(arrives)) carriers.set(user, false);
          continue;
        }
        if (isOnPaths && paths.isDead(block)) continue;
        if (user.op === Refine) carriers.set(user, isOnPaths);
        else if (user.op === Rethrow) {
          const outer = handlerOf(user);
          // A generator may be suspended with the exception in hand, and throw it on under other handlers.
          const onward = outer ? this.outcomeOf(outer, cls) : fn.isGenerator ? 'reads' : 'passes';
          if (onward === 'reads') return onward;
          if (onward === 'passes') outcome = onward;
        } else if (user.is(Call)) {
          const isKept = (input: Value, index: number): boolean =>
            input === carrier && this.#runCallee(user.data.function, index, cls).outcome !== 'discards';
          if (user.inputs.some(isKept)) return 'reads';
        } else if (!IGNORES_STACK.has(user.data.intrinsic)) return 'reads';
      }
    }
    return outcome;
  }
}

/** Where control can go from a handler. */
interface Paths extends Omit<Run, 'outcome'> {
  isTaken(from: Block, to: Block): boolean;
  isDead(block: Block): boolean;
}
