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
import type { Shape } from '../../../ir/selector.ts';
import type { Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import { bindsTypes } from './activation.ts';
import { type Atom, type Atoms, atomsFrom, type ClosureAtom, NOTHING, union, unionAll } from './atoms.ts';
import type { Flow } from './flow.ts';
import { newReceivers, rule } from './rule.ts';

/** One choice of types for the parameters that bind them, and the arguments that go with that choice. */
interface Case {
  readonly bound: Type[];
  readonly given: readonly Atoms[];
}

/** Splits the arguments for the first parameters of `fn`, from `first` on, by the types that they bind. */
function casesOf(flow: Flow, fn: IrFunction, given: readonly Atoms[], first = 0): Case[] {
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

function groupByBoundType({ module, partial }: Flow, declared: Type, atoms: Atoms): Map<Type, Atom[]> {
  const groups = new Map<Type, Atom[]>();
  for (const atom of atoms) {
    let type: Type | undefined = atom.kind === 'type' ? atom.value : undefined;
    if (declared.hasVariables && declared.kind === 'Interface' && atom.type.kind === 'Interface') {
      type = module.types.asInstanceOf(atom.type, declared.class);
    }
    memoized(groups, type ?? partial.unknown, () => []).push(atom);
  }
  return groups;
}

function callPlain(flow: Flow, fn: IrFunction, given: readonly Atoms[]): undefined {
  if (!fn.parameters.some(bindsTypes)) flow.call(fn, [], given);
  else for (const each of casesOf(flow, fn, given)) flow.call(fn, each.bound, each.given);
}

export function callHelper(flow: Flow, name: HelperName, given: readonly Atoms[]): void {
  const helper = flow.module.functions.get(name);
  if (helper) flow.work.discardingResults(() => callPlain(flow, helper, given));
}

function noteTarget(flow: Flow, call: Instruction, target: IrFunction): void {
  memoized(flow.targets, call, () => new Set()).add(target);
}

/** The arguments for each parameter of a closure, if the call's shape fits it. */
function argumentsFor(
  flow: Flow,
  closure: ClosureAtom,
  shape: Shape,
  inputs: readonly Atoms[],
): Atoms[] | undefined {
  const rest = inputs.slice(1);
  const passedTypes = rest.splice(0, shape.typeCount);
  const typeArguments = closure.typeArguments?.map((type) => [flow.atoms.type(type)]) ?? passedTypes;
  const positional = rest.splice(0, shape.positionalCount);
  const given = closure.function.parameters.map(({ isCaptured, role, label, defaultValue }, index) => {
    if (isCaptured) return flow.work.read(at(closure.captures, index));
    if (role === 'type') return typeArguments.shift() ?? [flow.atoms.type(flow.partial.unknown)];
    const passed = label === undefined ? positional.shift() : rest[shape.names.indexOf(label)];
    return passed ?? (defaultValue && flow.atoms.ofConstant(defaultValue));
  });
  return positional.length === 0 && given.every((atoms) => atoms !== undefined) ? given : undefined;
}

function callClosures(
  call: Instruction<{ readonly shape: Shape }>,
  inputs: readonly Atoms[],
  flow: Flow,
): undefined {
  for (const closure of at(inputs, 0)) {
    const given = closure.kind === 'closure' && argumentsFor(flow, closure, call.data.shape, inputs);
    if (given) callClosure(flow, call, closure, given);
  }
}

function callClosure(flow: Flow, call: Instruction, closure: ClosureAtom, given: readonly Atoms[]): void {
  noteTarget(flow, call, closure.function);
  for (const each of casesOf(flow, closure.function, given, closure.captures.length)) {
    flow.call(closure.function, [...closure.capturedTypes, ...each.bound], each.given);
  }
}

/** Any of the arguments may go to any parameter of its kind, and any optional one may be left out. */
function callSpread(call: Instruction, inputs: readonly Atoms[], flow: Flow): undefined {
  const { atoms, work, partial } = flow;
  const elementsOf = (lists: Atoms): Atoms =>
    unionAll(lists.map((list) => (list.kind === 'list' ? work.read(list.contents) : NOTHING)));
  const [positional, named] = [elementsOf(at(inputs, 1)), elementsOf(at(inputs, 3))];
  callRefusals(flow);
  for (const closure of at(inputs, 0)) {
    if (closure.kind !== 'closure') continue;
    const typeArguments = [...(closure.typeArguments ?? [])];
    const given = closure.function.parameters.map(({ isCaptured, role, label, defaultValue }, index) => {
      if (isCaptured) return work.read(at(closure.captures, index));
      if (role === 'type') return [atoms.type(typeArguments.shift() ?? partial.unknown)];
      const passed = label === undefined ? positional : named;
      return defaultValue ? union(passed, atoms.ofConstant(defaultValue)) : passed;
    });
    callClosure(flow, call, closure, given);
  }
}

function callRefusals(flow: Flow): void {
  callHelper(flow, Helper.throwTypeError, [flow.atoms.string]);
  callHelper(flow, Helper.throwNoSuchMethod, [flow.atoms.string]);
}

export const callRules = [
  rule(Call, (call, inputs, flow) => callPlain(flow, call.data.function, inputs)),

  rule(CallMethod, (call, inputs, flow, task) => {
    const { selector } = call.data;
    const receiversByTarget = new Map<IrFunction, Atom[]>();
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

  rule(CallClosure, callClosures),

  rule(CallChecked, (call, inputs, flow) => {
    callRefusals(flow);
    return callClosures(call, inputs, flow);
  }),

  rule(CallSpread, callSpread),

  rule(Closure, ({ data: { function: fn } }, inputs, flow) => {
    const captures = inputs.slice(
      inputs.length - fn.parameters.filter(({ isCaptured }) => isCaptured).length,
    );
    const [only, other] = flow.partial.typesIn(at(inputs, 0));
    const signature = only && !other ? only : flow.partial.unknown;
    const made = casesOf(flow, fn, captures).map(({ bound, given }) => {
      const closure = flow.atoms.closure(fn, signature, bound);
      for (const [index, atoms] of given.entries()) flow.work.write(at(closure.captures, index), atoms);
      return closure;
    });
    return atomsFrom(made);
  }),

  rule(Instantiate, (_, inputs, { atoms, partial }) => {
    const choices = inputs
      .slice(1)
      .map((input) => partial.typesIn(input).map((type) => partial.shallow(type)));
    const made = partial
      .combinations(choices)
      .flatMap((types) =>
        at(inputs, 0).flatMap((generic) =>
          generic.kind === 'closure' && !generic.typeArguments ? atoms.instantiation(generic, types) : [],
        ),
      );
    return atomsFrom(made);
  }),
];
