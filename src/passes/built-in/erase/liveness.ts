import type {
  AbstractValue,
  ClassDef,
  Constant,
  Instruction,
  IrFunction,
  Parameter,
  Type,
  TypeFlow,
  TypeVariable,
} from 'reifold/passes';
import {
  Allocate,
  As,
  at,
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
}

/** Finds the holders whose types can reach an observer, breadth first, so each chain of needs is a shortest one. */
export class Liveness {
  readonly needs = new Map<Holder, Need>();
  /** The inputs that only hand a type on, each with the holders that it is for. */
  readonly handovers: {
    readonly user: Instruction;
    readonly index: number;
    readonly to: readonly Holder[];
  }[] = [];
  readonly #flow: TypeFlow;
  readonly #sources = new Map<Holder, { readonly source: Holder; readonly user: Instruction }[]>();

  constructor(flow: TypeFlow) {
    this.#flow = flow;
    for (const fn of flow.module.functions.values()) {
      for (const instruction of fn.instructions()) {
        this.#linkInputs(instruction);
        if (looksAtTypes(instruction)) this.#linkObjects(instruction);
      }
    }
    for (const holder of this.needs.keys()) {
      for (const { source, user } of this.#sources.get(holder) ?? []) {
        if (!this.needs.has(source)) this.needs.set(source, { user, target: holder });
      }
    }
  }

  isLive(holder: Holder): boolean {
    return this.needs.has(holder);
  }

  /** `source` is needed if `consumer` is, or in any case if there is none. */
  #link(source: Holder, consumer: Holder | undefined, user: Instruction): void {
    if (consumer) memoized(this.#sources, consumer, () => []).push({ source, user });
    else if (!this.needs.has(source)) this.needs.set(source, { user, target: undefined });
  }

  #linkInputs(user: Instruction): void {
    user.inputs.forEach((input, index) => {
      const isTypeValue =
        input.kind === 'instruction'
          ? isTypeInstruction(input)
          : input.kind === 'parameter' && input.role === 'type';
      const consumers = consumersOf(user, index, this.#flow);
      if (consumers) this.handovers.push({ user, index, to: consumers });
      if (isTypeValue) for (const consumer of consumers ?? [undefined]) this.#link(input, consumer, user);
    });
  }

  /** Links an instruction that looks at the types of objects to what holds those types. */
  #linkObjects(instruction: Instruction): void {
    const flow = this.#flow;
    const link = (holders: readonly Holder[], consumer?: Holder): void => {
      for (const holder of holders) this.#link(holder, consumer, instruction);
    };

    if (instruction.is(TypeInfoReadVariable)) {
      const { variable } = instruction.data;
      const { owner } = variable;
      link([variable], instruction);
      link(
        flow.valuesOf(instruction.input(0)).map(({ cls }) => cls),
        instruction,
      );
      if (!owner) return;
      const position = owner.typeParameters.indexOf(variable);
      for (const value of flow.valuesOf(instruction.input(0)))
        link(this.#holdersOfArgument(value, owner, position), instruction);
    } else if (instruction.is(TypeInfoReadRaw)) {
      // A copy of an instance needs no more than the original has.
      if (instruction.usedBy.every((user) => user.is(Allocate))) return;
      for (const value of flow.valuesOf(instruction.input(0))) link(holdersOf(value), instruction);
    } else if (instruction.is(Is) || instruction.is(As)) {
      const tested = constantTypeOf(instruction.input(1));
      if (tested && isDecidedByClass(flow.module.types, tested)) return;
      link(flow.valuesOf(instruction.input(0)).map(({ cls }) => cls));
      for (const { value, type } of flow.trialsOf(instruction)) link(this.#holdersTested(value, type));
    } else if (instruction.is(CallSpread)) {
      const operands = instruction.inputs.flatMap((input) => flow.valuesOf(input));
      for (const value of operands.flatMap((each) => (each.kind === 'list' ? flow.elementsOf(each) : each)))
        link(this.#holdersWithin(value));
    } else {
      for (const input of instruction.inputs)
        for (const value of flow.valuesOf(input)) link(this.#holdersWithin(value));
    }
  }

  #holdersTested(value: AbstractValue, tested: Type): readonly Holder[] {
    const flow = this.#flow;
    const { types } = flow.module;
    if (isUnion(tested) && !types.isTop(tested))
      return membersOf(types, tested).flatMap((member) => this.#holdersTested(value, member));
    if (tested.kind === 'Interface') {
      return tested.arguments.flatMap((argument, position) =>
        types.isTop(argument) ? [] : this.#holdersOfArgument(value, tested.class, position),
      );
    }
    if (tested.kind === 'Signature') return value.kind === 'closure' ? holdersOf(value) : [];
    if (tested.kind === 'Tuple') {
      if (!hasShape(types, value.cls, tested)) return [];
      // The parts of a deep type may be shared so often that following each would take too long.
      const parts = partsOf(flow.shallow(tested));
      return (flow.recordFieldsOf(value) ?? []).flatMap((field, index) =>
        field.flatMap((part) => [part.cls, ...this.#holdersTested(part, parts[index] ?? flow.unknown)]),
      );
    }
    return types.isTop(tested) || tested.kind === 'Never' ? [] : this.#holdersWithin(value);
  }

  /** What holds any part of the value's run-time type. That of a record is made of its fields'. */
  #holdersWithin(value: AbstractValue): readonly Holder[] {
    const reached = new Set([value]);
    for (const next of reached)
      for (const part of this.#flow.recordFieldsOf(next)?.flat() ?? []) reached.add(part);
    return [...reached].flatMap(holdersOf);
  }

  /** What holds one of the arguments that the value has when it is seen as a `cls`. */
  #holdersOfArgument(value: AbstractValue, cls: ClassDef, position: number): readonly Holder[] {
    const seen = this.#flow.module.types.supertypesOf(value.cls).get(cls);
    const variables = seen ? freeVariables(at(seen.arguments, position)) : [];
    return value.kind === 'list' && variables.length > 0 ? [value.site] : variables;
  }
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

/** The holders that an input hands a type on to. Nothing, if the instruction makes any other use of it. */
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
  const shape = user.is(CallMethod)
    ? user.data.selector.shape
    : user.is(CallClosure)
      ? user.data.shape
      : undefined;
  if (!shape || index < 1 || index > shape.typeCount) return undefined;
  return [...flow.targetsOf(user)].flatMap((target) => ownTypeParameters(target)[index - 1] ?? []);
}

function ifTypeParameter(parameter: Parameter): Holder[] | undefined {
  return parameter.role === 'type' ? [parameter] : undefined;
}

function ownTypeParameters(fn: IrFunction): Parameter[] {
  return fn.parameters.filter(({ role, isCaptured }) => role === 'type' && !isCaptured);
}
