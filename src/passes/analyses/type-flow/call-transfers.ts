import type { IrFunction } from '../../../ir/function.ts';
import { Helper, type HelperName } from '../../../ir/helpers.ts';
import type { Instruction } from '../../../ir/instruction.ts';
import {
  Call,
  CallChecked,
  CallClosure,
  CallMethod,
  CallSpread,
  Closure,
  Instantiate,
} from '../../../ir/ops/index.ts';
import { NO_ARGUMENTS, type Shape } from '../../../ir/selector.ts';
import type { Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type { AbstractClosure, AbstractValue, ValueSet } from './abstract-values.ts';
import { NOTHING, setOf, union, unionAll } from './abstract-values.ts';
import { bindsTypes } from './calling-context.ts';
import type { Flow } from './flow.ts';
import { newReceivers, transfer } from './flow.ts';

/** One choice of types for the parameters that bind them, and the arguments that go with that choice. */
interface Case {
  readonly bound: Type[];
  readonly given: readonly ValueSet[];
}

/** Splits the arguments for the first parameters of `fn`, from `first` on, by the types that they bind. */
function casesOf(flow: Flow, fn: IrFunction, given: readonly ValueSet[], first = 0): Case[] {
  const parameters = fn.parameters.slice(0, given.length);
  const positions = parameters.flatMap((parameter, index) =>
    index >= first && bindsTypes(parameter) ? index : [],
  );
  if (positions.length === 0) return [{ bound: [], given }];
  const groups = positions.map((index) =>
    groupByBoundType(flow, at(parameters, index).type, at(given, index)),
  );
  return flow.partial.combinations(groups.map((group) => [...group.keys()])).map((bound) => {
    const narrowed = [...given];
    for (const [choice, index] of positions.entries()) {
      const type = at(bound, choice);
      // `?` may also come from too many choices, and then stands for all of them.
      if (type !== flow.partial.unknown) narrowed[index] = at(groups, choice).get(type) ?? NOTHING;
    }
    return { bound, given: narrowed };
  });
}

function groupByBoundType(
  { module, partial }: Flow,
  declared: Type,
  values: ValueSet,
): Map<Type, AbstractValue[]> {
  const groups = new Map<Type, AbstractValue[]>();
  for (const value of values) {
    let type: Type | undefined = value.kind === 'type' ? value.denotes : undefined;
    if (declared.hasVariables && declared.kind === 'Interface' && value.type.kind === 'Interface') {
      type = module.types.asInstanceOf(value.type, declared.class);
    }
    memoized(groups, type ?? partial.unknown, () => []).push(value);
  }
  return groups;
}

function callPlain(flow: Flow, fn: IrFunction, given: readonly ValueSet[]): undefined {
  if (!fn.parameters.some(bindsTypes)) flow.call(fn, [], given);
  else for (const each of casesOf(flow, fn, given)) flow.call(fn, each.bound, each.given);
}

export function callHelper(flow: Flow, name: HelperName, given: readonly ValueSet[]): void {
  const helper = flow.module.functions.get(name);
  if (helper) flow.work.discardingResults(() => callPlain(flow, helper, given));
}

function noteTarget(flow: Flow, call: Instruction, target: IrFunction): void {
  memoized(flow.targets, call, () => new Set()).add(target);
}

/** The arguments for each parameter of a closure, if the call's shape fits it. */
function argumentsFor(
  flow: Flow,
  closure: AbstractClosure,
  shape: Shape,
  inputs: readonly ValueSet[],
): ValueSet[] | undefined {
  const rest = inputs.slice(1);
  const passedTypes = rest.splice(0, shape.typeCount);
  const typeArguments = closure.typeArguments?.map((type) => [flow.domain.type(type)]) ?? passedTypes;
  const positional = rest.splice(0, shape.positionalCount);
  const given = closure.function.parameters.map(({ isCaptured, role, label, defaultValue }, index) => {
    if (isCaptured) return flow.work.read(at(closure.captures, index));
    if (role === 'type') return typeArguments.shift() ?? [flow.domain.type(flow.partial.unknown)];
    const passed = label === undefined ? positional.shift() : rest[shape.names.indexOf(label)];
    return passed ?? (defaultValue && flow.domain.ofConstant(defaultValue));
  });
  return positional.length === 0 && given.every((values) => values !== undefined) ? given : undefined;
}

function callClosures(
  call: Instruction<{ readonly shape: Shape }>,
  inputs: readonly ValueSet[],
  flow: Flow,
): undefined {
  for (const closure of at(inputs, 0)) {
    const given = closure.kind === 'closure' && argumentsFor(flow, closure, call.data.shape, inputs);
    if (given) callClosure(flow, call, closure, given);
  }
}

/** Runs the closures as the event loop does: with no arguments, and for no result. */
export function callTasks(scheduling: Instruction, closures: ValueSet, flow: Flow): void {
  for (const closure of closures) {
    const given = closure.kind === 'closure' && argumentsFor(flow, closure, NO_ARGUMENTS, []);
    if (given) flow.work.discardingResults(() => callClosure(flow, scheduling, closure, given));
  }
}

/** Runs the closures as JavaScript does: with two foreign values, and for a result that the program never sees. */
export function callBack(escaping: Instruction, closures: ValueSet, flow: Flow): void {
  const foreign = [flow.domain.host];
  const shape = { ...NO_ARGUMENTS, positionalCount: 2 };
  for (const closure of closures) {
    const given =
      closure.kind === 'closure' && argumentsFor(flow, closure, shape, [closures, foreign, foreign]);
    if (given) flow.work.discardingResults(() => callClosure(flow, escaping, closure, given));
  }
}

function callClosure(
  flow: Flow,
  call: Instruction,
  closure: AbstractClosure,
  given: readonly ValueSet[],
): void {
  noteTarget(flow, call, closure.function);
  for (const each of casesOf(flow, closure.function, given, closure.captures.length)) {
    flow.call(closure.function, [...closure.capturedTypes, ...each.bound], each.given);
  }
}

/** Any of the arguments may go to any parameter of its kind, and any optional one may be left out. */
function callSpread(call: Instruction, inputs: readonly ValueSet[], flow: Flow): undefined {
  const { domain, work, partial } = flow;
  const elementsOf = (lists: ValueSet): ValueSet =>
    unionAll(lists.map((list) => (list.kind === 'list' ? work.read(list.contents) : NOTHING)));
  const [positional, named] = [elementsOf(at(inputs, 1)), elementsOf(at(inputs, 3))];
  callRefusals(flow);
  for (const closure of at(inputs, 0)) {
    if (closure.kind !== 'closure') continue;
    const typeArguments = [...(closure.typeArguments ?? [])];
    const given = closure.function.parameters.map(({ isCaptured, role, label, defaultValue }, index) => {
      if (isCaptured) return work.read(at(closure.captures, index));
      if (role === 'type') return [domain.type(typeArguments.shift() ?? partial.unknown)];
      const passed = label === undefined ? positional : named;
      return defaultValue ? union(passed, domain.ofConstant(defaultValue)) : passed;
    });
    callClosure(flow, call, closure, given);
  }
}

function callRefusals(flow: Flow): void {
  callHelper(flow, Helper.throwTypeError, [flow.domain.string]);
  callHelper(flow, Helper.throwNoSuchMethod, [flow.domain.string]);
}

export const callTransfers = [
  transfer(Call, (call, inputs, flow) => callPlain(flow, call.data.function, inputs)),

  transfer(CallMethod, (call, inputs, flow, task) => {
    const { selector } = call.data;
    const receiversByTarget = new Map<IrFunction, AbstractValue[]>();
    for (const receiver of newReceivers(task, inputs)) {
      const target = receiver.kind === 'host' ? undefined : flow.module.lookUp(receiver.cls, selector);
      if (!target) continue;
      memoized(flow.sent, receiver.cls, () => new Set()).add(selector);
      memoized(receiversByTarget, target, () => []).push(receiver);
    }
    receiversByTarget.forEach((receivers, target) => {
      noteTarget(flow, call, target);
      callPlain(flow, target, inputs.with(0, receivers));
    });
    return undefined;
  }),

  transfer(CallClosure, callClosures),

  transfer(CallChecked, (call, inputs, flow) => {
    callRefusals(flow);
    return callClosures(call, inputs, flow);
  }),

  transfer(CallSpread, callSpread),

  transfer(Closure, ({ data: { function: fn } }, inputs, flow) => {
    const captures = inputs.slice(
      inputs.length - fn.parameters.filter(({ isCaptured }) => isCaptured).length,
    );
    const [only, other] = flow.partial.typesIn(at(inputs, 0));
    const signature = only && !other ? only : flow.partial.unknown;
    const made = casesOf(flow, fn, captures).map(({ bound, given }) => {
      const closure = flow.domain.closure(fn, signature, bound);
      for (const [index, values] of given.entries()) flow.work.write(at(closure.captures, index), values);
      return closure;
    });
    return setOf(made);
  }),

  transfer(Instantiate, (_, inputs, { domain, partial }) => {
    const choices = inputs
      .slice(1)
      .map((input) => partial.typesIn(input).map((type) => partial.shallow(type)));
    const made = partial
      .combinations(choices)
      .flatMap((types) =>
        at(inputs, 0).flatMap((generic) =>
          generic.kind === 'closure' && !generic.typeArguments ? domain.instantiation(generic, types) : [],
        ),
      );
    return setOf(made);
  }),
];
