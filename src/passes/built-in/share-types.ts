/**
 * Partial redundancy elimination for run-time types: no path builds one type twice.
 *
 *   if (c) a = Box<T>;            if (c) a = Box<T>; else a = Box<T>;
 *   b = Box<T>;             =>    b = a;
 *
 * Types are equal by what they stand for, not by how they are built. So in a `class Foo<T> extends Base<List<T>>`,
 * `Base.X` of an object is `List<T>`. A build is added only to a path that would have come to one anyway. Loops are left to
 * `licm`, and builds in a `try` stay.
 */
import type {
  Block,
  Instruction,
  IrFunction,
  PassContext,
  Type,
  TypeStore,
  TypeVariable,
  Value,
} from 'reifold/passes';
import {
  at,
  blockOf,
  Catch,
  constantTypeOf,
  definePass,
  fillHoles,
  interfaceOf,
  isGuarded,
  Jump,
  memoized,
  rebuildType,
  sourcesOfType,
  substituteArguments,
  TypeInfoExpression,
  TypeInfoReadVariable,
  unrefined,
} from 'reifold/passes';

export default definePass({
  name: 'share-types',
  summary: 'builds each run-time type at most once on every path',
  bestAfter: { erase: 'it cannot erase a type that goes through a phi' },
  run(fn, cx) {
    if ([...fn.instructionsOf(TypeInfoExpression)].length === 0) return;
    // A type comes before its parts, which may then turn out to be unused.
    for (const group of equalTypesIn(fn, cx).reverse()) {
      const builds = group.filter(({ block }) => block !== undefined);
      if (builds.length > 1 && builds.some((build) => build.is(TypeInfoExpression))) share(builds, cx);
    }
  },
});

/** The groups of instructions that give one type, each in reverse postorder. */
function equalTypesIn(fn: IrFunction, cx: PassContext): Instruction[][] {
  const meanings = new Meanings(cx.types);
  // A descriptor and a type may stand for the same thing, and neither serves for the other.
  const descriptors = new Map<Type, Instruction[]>();
  const types = new Map<Type, Instruction[]>();
  for (const block of cx.dominators(fn).blocks) {
    for (const instruction of block.instructions()) {
      const meaning = meanings.learn(instruction);
      if (meaning && !isGuarded(instruction) && instruction.type !== cx.types.never)
        memoized(instruction.type.kind === 'Descriptor' ? descriptors : types, meaning, () => []).push(
          instruction,
        );
    }
  }
  return [...types.values(), ...descriptors.values()];
}

/** Writes run-time types over symbols, which stand for the same thing all through a function. */
class Meanings {
  readonly #types: TypeStore;
  readonly #known = new Map<Value, Type>();
  readonly #arguments = new Map<Value, Map<TypeVariable, Type>>();

  constructor(types: TypeStore) {
    this.#types = types;
  }

  /** Call it after the instructions that give the inputs. */
  learn(instruction: Instruction): Type | undefined {
    let meaning: Type | undefined;
    if (instruction.is(TypeInfoExpression)) {
      const fillers = instruction.inputs.map(
        (input) => constantTypeOf(input) ?? memoized(this.#known, unrefined(input), () => this.#newSymbol()),
      );
      meaning = fillHoles(this.#types, instruction.data.template, fillers);
    } else if (instruction.is(TypeInfoReadVariable))
      meaning = this.#argumentOf(instruction.input(0), instruction.data.variable);
    if (meaning) this.#known.set(instruction, meaning);
    return meaning;
  }

  /** In terms of the arguments of the lowest class that the object is known to have. */
  #argumentOf(object: Value, variable: TypeVariable): Type {
    const types = this.#types;
    const symbols = memoized(this.#arguments, unrefined(object), () => new Map());
    const symbolOf = (each: TypeVariable): Type => memoized(symbols, each, () => this.#newSymbol());
    const { owner } = variable;
    const cls = interfaceOf(object.type)?.class;
    const seen = owner && cls && types.supertypesOf(cls).get(owner);
    if (!seen) return symbolOf(variable);
    const argument = at(seen.arguments, owner.typeParameters.indexOf(variable));
    return substituteArguments(types, argument, types.interface(cls, cls.typeParameters.map(symbolOf)));
  }

  #newSymbol(): Type {
    return this.#types.newVariable('?').type;
  }
}

interface Insertion {
  readonly from: Block;
  readonly to: Block;
  /** A build whose sources exist on that edge. */
  readonly model: Instruction;
}

function share(builds: readonly Instruction[], cx: PassContext): void {
  const { redundant, insertions } = plan(builds, cx);
  const [first] = redundant;
  if (!first) return;
  cx.rewrite(first, 'an earlier instruction has built the same type', (edit) => {
    const writes = new Map<Instruction, Value>();
    for (const build of builds) if (!redundant.has(build)) writes.set(build, build);
    for (const { from, to, model } of insertions) {
      const { terminator } = from.terminator.op === Jump ? from : edit.splitEdge(from, to);
      const copy = rebuildType(edit, cx.types, model, terminator);
      if (copy.kind === 'instruction') writes.set(copy, copy);
    }
    const type = edit.ssaVariable(first.name, first.type, writes);
    for (const build of redundant) edit.replaceUses(build, type.valueAt(build));
    for (const build of redundant) edit.remove(build);
  });
}

/** Follows the forward edges alone: a value that comes round a loop may stand for the last iteration's type. */
function plan(
  builds: readonly Instruction[],
  cx: PassContext,
): { redundant: Set<Instruction>; insertions: Insertion[] } {
  const [start, end] = [blockOf(at(builds, 0)), blockOf(at(builds, builds.length - 1))];
  const dominators = cx.dominators(start.function);
  const blocks = dominators.blocks.slice(dominators.position(start), dominators.position(end) + 1);
  const buildsIn = new Map<Block, Instruction[]>();
  for (const build of builds) memoized(buildsIn, blockOf(build), () => []).push(build);

  // For each block from whose start every path comes to a build: one of those.
  const anticipated = new Map<Block, Instruction>();
  for (const block of blocks.toReversed()) {
    const ahead = block.successors.map((next) => anticipated.get(next));
    const build = buildsIn.get(block)?.[0] ?? (ahead.includes(undefined) ? undefined : ahead[0]);
    if (build) anticipated.set(block, build);
  }

  const existsBefore = (source: Value, block: Block): boolean => {
    if (source.kind !== 'instruction') return true;
    const home = isGuarded(source) ? blockOf(source).successor(0) : blockOf(source);
    return home !== block && dominators.dominates(home, block);
  };
  const availableAfter = new Set<Block | undefined>();
  const redundant = new Set<Instruction>();
  const insertions: Insertion[] = [];
  for (const block of blocks) {
    const lacking = block.predecessors.filter((from) => !availableAfter.has(from));
    let isAvailable = availableAfter.has(dominators.parentOf(block));
    if (!isAvailable && lacking.length < block.predecessors.length) {
      const model = anticipated.get(block);
      const isJoin =
        !block.firstAfterPhis?.is(Catch) && !lacking.some((from) => dominators.dominates(block, from));
      if (lacking.length === 0) isAvailable = true;
      else if (
        model &&
        isJoin &&
        lacking.length === 1 &&
        [...sourcesOfType(model)].every((source) => existsBefore(source, block))
      ) {
        insertions.push({ from: at(lacking, 0), to: block, model });
        isAvailable = true;
      }
    }
    for (const build of buildsIn.get(block) ?? []) {
      if (isAvailable) redundant.add(build);
      isAvailable = true;
    }
    if (isAvailable) availableAfter.add(block);
  }
  return { redundant, insertions };
}
