import type { IrFunction } from '../../../ir/function.ts';
import { Helper, type HelperName } from '../../../ir/helpers.ts';
import type { Instruction, Parameter } from '../../../ir/instruction.ts';
import {
  Call,
  CallChecked,
  CallClosure,
  CallMethod,
  CallSpread,
  Closure,
  Instantiate,
} from '../../../ir/ops/index.ts';
import { NO_ARGUMENTS, type Shape, shapeKey } from '../../../ir/selector.ts';
import type { Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type { AbstractClosure, AbstractValue, ValueSet } from './abstract-values.ts';
import { isPlain, NOTHING, setOf, union, unionAll } from './abstract-values.ts';
import { bindsTypes, type CallingContext } from './calling-context.ts';
import type { Task } from './cells.ts';
import type { Flow } from './flow.ts';
import { transfer } from './flow.ts';
import type { Mixture } from './mixtures.ts';

/** One choice of types for the parameters that bind them, and the arguments that go with that choice. */
interface Case {
  readonly bound: Type[];
  readonly given: readonly ValueSet[];
}

/** Splits the arguments for the first parameters of `fn`, from `first` on, by the types that they bind. */
function casesOf(flow: Flow, fn: IrFunction, given: readonly ValueSet[], first = 0): Case[] {
  const positions: number[] = [];
  const bound: Type[] = [];
  for (let index = first; index < given.length; index++) {
    const parameter = at(fn.parameters, index);
    if (!bindsTypes(parameter)) continue;
    const values = at(given, index);
    positions.push(index);
    if (values.length === 1 && isPlain(values)) bound.push(boundType(flow, parameter, at(values, 0)));
  }
  if (bound.length === positions.length) return [{ bound, given }];
  const groups = positions.map((index) => groupByBoundType(flow, at(fn.parameters, index), at(given, index)));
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
  flow: Flow,
  parameter: Parameter,
  values: ValueSet,
): Map<Type, (AbstractValue | Mixture)[]> {
  const groups = new Map<Type, (AbstractValue | Mixture)[]>();
  // Only a closure's captured receiver can still be a mixture here.
  for (const value of parameter.role === 'receiver' ? flow.work.expand(values) : values) {
    const type = value.kind === 'mixed' ? flow.partial.unknown : boundType(flow, parameter, value);
    memoized(groups, type, () => []).push(value);
  }
  return groups;
}

function boundType({ module, partial }: Flow, { type: declared }: Parameter, value: AbstractValue): Type {
  if (declared.hasVariables && declared.kind === 'Interface' && value.type.kind === 'Interface')
    return module.types.asInstanceOf(value.type, declared.class) ?? partial.unknown;
  return value.kind === 'type' ? value.denotes : partial.unknown;
}

function callPlain(flow: Flow, fn: IrFunction, given: readonly ValueSet[]): undefined {
  if (!fn.parameters.some(bindsTypes)) flow.call(fn, NOTHING, given);
  else for (const each of casesOf(flow, fn, given)) flow.call(fn, each.bound, each.given);
}

export function callHelper(flow: Flow, name: HelperName, given: readonly ValueSet[]): void {
  const helper = flow.module.functions.get(name);
  if (helper) for (const each of casesOf(flow, helper, given)) flow.run(helper, each.bound, each.given);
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
  { data: { shape } }: Instruction<{ readonly shape: Shape }>,
  inputs: readonly ValueSet[],
  flow: Flow,
  task: Task,
): undefined {
  const callees = at(inputs, 0);
  for (const closure of isPlain(callees) ? callees : flow.receivers(task, inputs, shapeKey(shape))) {
    const given = closure.kind === 'closure' && argumentsFor(flow, closure, shape, inputs);
    if (given) for (const callee of runClosure(flow, closure, given)) flow.work.forward(callee.result);
  }
}

/** Runs the closures as the event loop does: with no arguments, and for no result. */
export function callTasks(closures: ValueSet, flow: Flow): void {
  for (const closure of flow.work.expand(closures)) {
    const given = closure.kind === 'closure' && argumentsFor(flow, closure, NO_ARGUMENTS, []);
    if (given) runClosure(flow, closure, given);
  }
}

/** Runs the closures as JavaScript does: with two foreign values, and for a result that the program never sees. */
export function callBack(closures: ValueSet, flow: Flow): void {
  const foreign = [flow.domain.host];
  const shape = { ...NO_ARGUMENTS, positionalCount: 2 };
  for (const closure of flow.work.expand(closures)) {
    const given =
      closure.kind === 'closure' && argumentsFor(flow, closure, shape, [closures, foreign, foreign]);
    if (given) runClosure(flow, closure, given);
  }
}

/** Runs the closures with one argument. The running task gives what they return. */
export function callWith(closures: ValueSet, argument: ValueSet, flow: Flow): void {
  const shape = { ...NO_ARGUMENTS, positionalCount: 1 };
  for (const closure of flow.work.expand(closures)) {
    const given = closure.kind === 'closure' && argumentsFor(flow, closure, shape, [closures, argument]);
    if (given) for (const callee of runClosure(flow, closure, given)) flow.work.forward(callee.result);
  }
}

/** The running task calls the closure. Gives the contexts in which that runs. */
function runClosure(flow: Flow, closure: AbstractClosure, given: readonly ValueSet[]): CallingContext[] {
  return casesOf(flow, closure.function, given, closure.captures.length).map((each) => {
    const callee = flow.run(closure.function, closure.capturedTypes.concat(each.bound), each.given);
    flow.work.noteCall(callee);
    return callee;
  });
}

/** Any of the arguments may go to any parameter of its kind, and any optional one may be left out. */
function callSpread(_call: Instruction, inputs: readonly ValueSet[], flow: Flow): undefined {
  const { domain, work, partial } = flow;
  const elementsOf = (lists: ValueSet): ValueSet =>
    unionAll(work.expand(lists).map((list) => (list.kind === 'list' ? work.read(list.contents) : NOTHING)));
  const [positional, named] = [elementsOf(at(inputs, 1)), elementsOf(at(inputs, 3))];
  callRefusals(flow);
  for (const closure of work.expand(at(inputs, 0))) {
    if (closure.kind !== 'closure') continue;
    const typeArguments = [...(closure.typeArguments ?? [])];
    const given = closure.function.parameters.map(({ isCaptured, role, label, defaultValue }, index) => {
      if (isCaptured) return work.read(at(closure.captures, index));
      if (role === 'type') return [domain.type(typeArguments.shift() ?? partial.unknown)];
      const passed = label === undefined ? positional : named;
      return defaultValue ? union(passed, domain.ofConstant(defaultValue)) : passed;
    });
    for (const callee of runClosure(flow, closure, given)) work.forward(callee.result);
  }
}

function callRefusals(flow: Flow): void {
  callHelper(flow, Helper.throwTypeError, [flow.domain.string]);
  callHelper(flow, Helper.throwNoSuchMethod, [flow.domain.string]);
}

export const callTransfers = [
  transfer(Call, ({ data: { function: fn } }, inputs, flow, task) => {
    const first = fn.parameters[0];
    if (first?.role !== 'receiver' || !bindsTypes(first) || isPlain(at(inputs, 0)))
      return callPlain(flow, fn, inputs);
    return callPlain(flow, fn, inputs.with(0, flow.receivers(task, inputs, fn)));
  }),

  transfer(CallMethod, (call, inputs, flow, task) => {
    const { selector } = call.data;
    const receiversByTarget = new Map<IrFunction, AbstractValue[]>();
    for (const receiver of flow.newReceivers(task, inputs, selector)) {
      const target = receiver.kind === 'host' ? undefined : flow.module.lookUp(receiver.cls, selector);
      if (!target) continue;
      memoized(flow.sent, receiver.cls, () => new Set()).add(selector);
      memoized(receiversByTarget, target, () => []).push(receiver);
    }
    receiversByTarget.forEach((receivers, target) => void callPlain(flow, target, inputs.with(0, receivers)));
    return undefined;
  }),

  transfer(CallClosure, callClosures),

  transfer(CallChecked, (call, inputs, flow, task) => {
    callRefusals(flow);
    return callClosures(call, inputs, flow, task);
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

  transfer(Instantiate, (_, inputs, { domain, partial, work }) => {
    const generics = work.expand(at(inputs, 0));
    const choices = inputs
      .slice(1)
      .map((input) => partial.typesIn(input).map((type) => partial.shallow(type)));
    const made = partial
      .combinations(choices)
      .flatMap((types) =>
        generics.flatMap((generic) =>
          generic.kind === 'closure' && !generic.typeArguments ? domain.instantiation(generic, types) : [],
        ),
      );
    return setOf(made);
  }),
];
