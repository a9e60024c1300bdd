import type {
  AbstractValue,
  ClassDef,
  Constant,
  Instruction,
  IrFunction,
  Mixture,
  Parameter,
  Type,
  TypeFlow,
  TypeVariable,
} from 'reifold/passes';
import {
  Allocate,
  As,
  argumentsOf,
  at,
  blockOf,
  Call,
  CallClosure,
  CallMethod,
  CallSpread,
  Closure,
  closureParts,
  constantTypeOf,
  freeVariables,
  hasShape,
  Intrinsic,
  Is,
  isDecidedByClass,
  isTypeInstruction,
  isUnion,
  membersOf,
  memoized,
  NewList,
  partsOf,
  Refine,
  TypeInfoExpression,
  TypeInfoReadRaw,
  TypeInfoReadVariable,
} from 'reifold/passes';

/**
 * What can hold a type at run time: a type value, a class or one of its variables in every instance, the lists that
 * one `NewList` makes or a constant list, or the signatures of the closures of a function.
 */
export type Holder = Instruction | Parameter | TypeVariable | ClassDef | Constant | IrFunction;

/** A liveness edge: `user` passes this type to `target`. With no target, `user` observes it. */
export interface Need {
  readonly user: Instruction;
  readonly target: Holder | undefined;
  /** Set if the type is that of an object which is known to reach `user` only as a member of this mixture. */
  readonly mixture?: Mixture | undefined;
}

/** An input that only hands a type on. */
export interface Handover {
  readonly user: Instruction;
  readonly index: number;
}

/** The holders that some handovers are for. The calls that have the same targets share one. */
interface Destination {
  readonly handovers: Handover[];
  isLive: boolean;
}

type Values = readonly (AbstractValue | Mixture)[];

/**
 * Finds the holders whose types can reach an observer, breadth first, so each chain of needs is a shortest one. It looks
 * at the members of a mixture once for each way of observing them, however many instructions do so.
 */
export class Liveness {
  readonly needs = new Map<Holder, Need>();
  readonly #flow: TypeFlow;
  readonly #destinations: Destination[] = [];
  readonly #destinationsWith = new Map<Holder, Destination[]>();
  readonly #ofTargets = new Map<ReadonlySet<IrFunction>, Destination[]>();
  /** The ways in which each mixture or record has been observed. */
  readonly #observed = new Map<AbstractValue | Mixture, Set<Type | TypeVariable | 'class' | 'all'>>();

  constructor(flow: TypeFlow) {
    this.#flow = flow;
    for (const fn of flow.module.functions.values()) {
      for (const instruction of fn.instructions()) {
        this.#linkInputs(instruction);
        if (looksAtTypes(instruction) && !isTypeInstruction(instruction))
          this.#observeOperands({ user: instruction, target: undefined });
      }
    }
    for (const holder of this.needs.keys()) {
      for (const destination of this.#destinationsWith.get(holder) ?? []) {
        if (destination.isLive) continue;
        destination.isLive = true;
        for (const { user, index } of destination.handovers) this.#needInput(user, index, holder);
      }
      if ('op' in holder && isTypeInstruction(holder))
        this.#observeOperands({ user: holder, target: holder });
    }
  }

  isLive(holder: Holder): boolean {
    return this.needs.has(holder);
  }

  /**
   * Carries on a need that ends at a phi or at an ordinary parameter, where other passes put types after erasure. Gives the
   * next use of the type, if there is one.
   */
  needBeyond({ user }: Need, holder: Holder): Need | undefined {
    const carriers = new Set(carriersOf(user, holder));
    for (const carrier of carriers) {
      for (const next of carrier.usedBy) {
        const further = carriersOf(next, carrier);
        for (const each of further) carriers.add(each);
        if (further.length > 0) continue;
        const consumers = consumersOf(next, next.inputs.indexOf(carrier), this.#flow);
        const target = consumers?.find((each) => this.isLive(each));
        if (target || !consumers) return { user: next, target };
      }
    }
    return undefined;
  }

  /** The inputs that hand a type on to no holder that is live. */
  needlessInputs(): Handover[] {
    return this.#destinations.flatMap(({ handovers, isLive }) => (isLive ? [] : handovers));
  }

  #need(holders: readonly Holder[], need: Need): void {
    for (const holder of holders) if (!this.needs.has(holder)) this.needs.set(holder, need);
  }

  #needInput(user: Instruction, index: number, target: Holder | undefined): void {
    const input = user.input(index);
    if (input.kind === 'constant') return;
    if (input.kind === 'instruction' ? isTypeInstruction(input) : input.role === 'type')
      this.#need([input], { user, target });
  }

  #linkInputs(user: Instruction): void {
    for (let index = 0; index < user.inputs.length; index++) {
      const destination = this.#destinationOf(user, index);
      if (destination) destination.handovers.push({ user, index });
      else this.#needInput(user, index, undefined);
    }
  }

  /** Nothing, if the instruction does more with the input than to hand a type on. */
  #destinationOf(user: Instruction, index: number): Destination | undefined {
    const typeCount = user.is(CallMethod)
      ? user.data.selector.shape.typeCount
      : user.is(CallClosure)
        ? user.data.shape.typeCount
        : 0;
    if (index < 1 || index > typeCount) {
      const holders = consumersOf(user, index, this.#flow);
      return holders && this.#newDestination(holders);
    }
    const targets = this.#flow.targetsOf(user);
    const known = memoized(this.#ofTargets, targets, () => []);
    known[index] ??= this.#newDestination(
      [...targets].flatMap((fn) => ownTypeParameters(fn)[index - 1] ?? []),
    );
    return known[index];
  }

  #newDestination(holders: readonly Holder[]): Destination {
    const destination = { handovers: [], isLive: false };
    this.#destinations.push(destination);
    for (const holder of holders) memoized(this.#destinationsWith, holder, () => []).push(destination);
    return destination;
  }

  /** Needs what holds the types that an instruction sees in objects. */
  #observeOperands(need: Need): void {
    const flow = this.#flow;
    const { user } = need;
    if (user.is(TypeInfoExpression)) return;
    if (user.is(TypeInfoReadVariable)) {
      const { variable } = user.data;
      const objects = flow.compactValuesOf(user.input(0));
      this.#need([variable], need);
      this.#observeClasses(objects, need);
      this.#observeArgument(objects, variable, need);
    } else if (user.is(TypeInfoReadRaw)) {
      // A copy of an instance needs no more than the original has, and a test states its own needs.
      if (!user.usedBy.every((each) => each.is(Allocate) || each.is(Is) || each.is(As)))
        this.#observeAll(flow.compactValuesOf(user.input(0)), need);
    } else if (user.is(Is) || user.is(As)) {
      const tested = constantTypeOf(user.input(1));
      if (tested && isDecidedByClass(flow.module.types, tested)) return;
      for (const context of flow.contextsOf(blockOf(user).function)) {
        const values = flow.compactValuesOf(user.input(0), context);
        this.#observeClasses(values, need);
        for (const type of flow.testedTypesOf(user, context)) this.#observeTest(values, type, need);
      }
    } else if (user.is(CallSpread)) {
      for (const operand of user.inputs.flatMap((input) => flow.valuesOf(input)))
        this.#observeAll(operand.kind === 'list' ? flow.elementsOf(operand) : [operand], need);
    } else {
      for (const input of user.inputs) this.#observeAll(flow.compactValuesOf(input), need);
    }
  }

  #isFirstLook(value: AbstractValue | Mixture, way: Type | TypeVariable | 'class' | 'all'): boolean {
    const ways = memoized(this.#observed, value, () => new Set());
    return !ways.has(way) && Boolean(ways.add(way));
  }

  #observeClasses(values: Values, need: Need): void {
    for (const value of values) {
      if (value.kind !== 'mixed') this.#need([value.cls], need);
      else if (this.#isFirstLook(value, 'class')) this.#observeClasses(value.members, through(value, need));
    }
  }

  /** Needs the argument that each value has for a variable of one of its supertypes. */
  #observeArgument(values: Values, variable: TypeVariable, need: Need): void {
    const { types } = this.#flow.module;
    const { owner } = variable;
    if (!owner) return;
    for (const value of values) {
      if (value.kind === 'mixed') {
        if (this.#isFirstLook(value, variable))
          this.#observeArgument(value.candidatesFor(types.rawType(owner)), variable, through(value, need));
        continue;
      }
      const seen = types.supertypesOf(value.cls).get(owner);
      const variables = seen ? freeVariables(at(seen.arguments, owner.typeParameters.indexOf(variable))) : [];
      this.#need(value.kind === 'list' && variables.length > 0 ? [value.site] : variables, need);
    }
  }

  #observeTest(values: Values, tested: Type, need: Need): void {
    const { types } = this.#flow.module;
    if (types.isTop(tested) || tested.kind === 'Never') return;
    if (isUnion(tested)) {
      for (const member of membersOf(types, tested)) this.#observeTest(values, member, need);
    } else if (tested.kind === 'Interface') {
      for (const [position, argument] of tested.arguments.entries()) {
        if (!types.isTop(argument))
          this.#observeArgument(values, at(tested.class.typeParameters, position), need);
      }
    } else if (tested.kind === 'Signature' || tested.kind === 'Tuple') {
      // Every function type sees the same of a closure.
      const way = tested.kind === 'Signature' ? types.function : tested;
      for (const value of values) {
        if (value.kind === 'mixed') {
          if (this.#isFirstLook(value, way))
            this.#observeTest(value.candidatesFor(tested), tested, through(value, need));
        } else if (tested.kind === 'Tuple') this.#observeFields(value, tested, need);
        else if (value.kind === 'closure') this.#need([value.function], need);
      }
    } else this.#observeAll(values, need);
  }

  #observeFields(value: AbstractValue, tested: Extract<Type, { kind: 'Tuple' }>, need: Need): void {
    const flow = this.#flow;
    if (!hasShape(flow.module.types, value.cls, tested) || !this.#isFirstLook(value, tested)) return;
    // The parts of a deep type may be shared so often that following each would take too long.
    const parts = partsOf(flow.shallow(tested));
    for (const [index, field] of (flow.compactFieldsOf(value) ?? []).entries()) {
      this.#observeClasses(field, need);
      this.#observeTest(field, parts[index] ?? flow.unknown, need);
    }
  }

  /** Needs every part of the values' run-time types. That of a record is made of its fields'. */
  #observeAll(values: Values, need: Need): void {
    const pending = [{ values, need }];
    for (const next of pending) {
      for (const value of next.values) {
        if (!this.#isFirstLook(value, 'all')) continue;
        if (value.kind === 'mixed') pending.push({ values: value.members, need: through(value, next.need) });
        else {
          this.#need(holdersOf(value), next.need);
          for (const field of this.#flow.compactFieldsOf(value) ?? [])
            pending.push({ values: field, need: next.need });
        }
      }
    }
  }
}

function through(mixture: Mixture, need: Need): Need {
  return { ...need, mixture };
}

function looksAtTypes(instruction: Instruction): boolean {
  return instruction.op.readsTypes || instruction.data.intrinsic?.readsTypes === true;
}

function holdersOf(value: AbstractValue): readonly Holder[] {
  if (value.kind === 'list') return [value.site];
  return value.kind === 'closure' ? [value.function] : [value.cls, ...value.cls.typeParameters];
}

export function isListSite(holder: Holder): boolean {
  return (
    'kind' in holder && (holder.kind === 'constant' || (holder.kind === 'instruction' && holder.is(NewList)))
  );
}

/** The holders that an input hands a type on to, where the instruction names them. */
function consumersOf(user: Instruction, index: number, flow: TypeFlow): readonly Holder[] | undefined {
  if (user.op === Intrinsic || user.op.isPhi || user.op.isTerminator) return undefined;
  if (user.is(TypeInfoExpression)) {
    const { expressionKind, template } = user.data;
    const cls = expressionKind === 'INSTANCE' && template.kind === 'Interface' ? template.class : undefined;
    // Lists are erased site by site, other classes variable by variable.
    return cls && cls !== flow.module.types.core.List ? [at(cls.typeParameters, index)] : [user];
  }
  if (user.is(Allocate)) {
    const { typeParameters } = user.data.class;
    return index === 0 && typeParameters.length > 0 ? typeParameters : undefined;
  }
  if (user.is(NewList)) return index === 0 ? [user] : undefined;
  if (user.is(Call)) return ifTypeParameter(at(user.data.function.parameters, index));
  if (user.is(Closure)) {
    const capture = index - 1 - closureParts(user).defaults.length;
    return capture < 0 ? [user.data.function] : ifTypeParameter(at(user.data.function.parameters, capture));
  }
  return undefined;
}

/** The ordinary values that are the holder's type, because the instruction passes it on. */
function carriersOf(user: Instruction, holder: Holder): (Instruction | Parameter)[] {
  if (user.op.isPhi || user.op === Refine) return [user];
  if (!user.is(Call) && !user.is(Closure)) return [];
  const given = argumentsOf(user);
  return user.data.function.parameters.filter(
    ({ role }, index) => role !== 'type' && given[index] === holder,
  );
}

function ifTypeParameter(parameter: Parameter): Holder[] | undefined {
  return parameter.role === 'type' ? [parameter] : undefined;
}

function ownTypeParameters(fn: IrFunction): Parameter[] {
  return fn.parameters.filter(({ role, isCaptured }) => role === 'type' && !isCaptured);
}
