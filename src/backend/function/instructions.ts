// The JavaScript of each instruction, over operands that are names or literals.

import type { LoopForest } from '../../ir/analysis/loops.ts';
import { type Effects, isObservable, State } from '../../ir/effects.ts';
import type { Instruction, InstructionOf, Value } from '../../ir/instruction.ts';
import type { Intrinsic } from '../../ir/intrinsics/intrinsic.ts';
import { isSystemIntrinsic } from '../../ir/intrinsics/system.ts';
import * as ops from '../../ir/ops/index.ts';
import type { Op } from '../../ir/ops/op.ts';
import type { Shape } from '../../ir/selector.ts';
import { allocationParts } from '../../ir/values.ts';
import { argumentKey } from '../../runtime/argument-keys.ts';
import { fault } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { Effect, type Expression, type Statement } from '../js/ast.ts';
import { array, call, literal, member, store } from '../js/build.ts';
import { Template } from '../js/template.ts';
import { allocate, newList } from '../module/objects.ts';
import type { Output } from '../module/output.ts';
import {
  readThatChecks,
  writeBoundsCheck,
  writeCast,
  writeCheckingRead,
  writeNullCheck,
  writeTest,
} from './checks.ts';
import { writeClosure } from './closures.ts';
import { writeRawRead, writeTypeExpression, writeVariableRead } from './type-values.ts';
import type { Values } from './values.ts';

/** What writing one instruction needs. */
export interface Site {
  readonly output: Output;
  readonly values: Values;
  readonly loops: LoopForest;
  /** How many closures this function is written inside. */
  readonly depth: number;
  /** What runs before the instruction's value is computed. */
  readonly statements: Statement[];
  /** What runs once the value is in its variable. */
  readonly after: Statement[];
  use(value: Value): Expression;
}

/** The instruction's value. One that is only a statement leaves that in the site. */
export function writeInstruction(site: Site, instruction: Instruction): Expression | undefined {
  const { previous, op } = instruction;
  if (previous && readThatChecks(site.output, previous)) return writeCheckingRead(site, instruction);
  const write = WRITERS.get(op)?.write ?? fault(`a ${op.name} has no JavaScript of its own`);
  return write(site, instruction);
}

interface Writer<O extends Op> {
  readonly op: O;
  readonly write?: (site: Site, instruction: Instruction) => Expression | undefined;
}

function writes<O extends Op>(
  op: O,
  write: (site: Site, instruction: InstructionOf<O>) => Expression | undefined,
): Writer<O> {
  return { op, write: (site, instruction) => (instruction.is(op) ? write(site, instruction) : undefined) };
}

/** How many arguments the runtime's `callPositional` takes. */
const MOST_POSITIONAL = 4;

/** Control flow is written by `structure`, and a `Refine` is one of the `Aliases`. */
const WRITTEN_ELSEWHERE = [
  ops.Jump,
  ops.Branch,
  ops.Return,
  ops.Unreachable,
  ops.Guard,
  ops.Catch,
  ops.Refine,
];

const WRITERS = ops.tableOfOps([
  ...WRITTEN_ELSEWHERE.map((op): Writer<typeof op> => ({ op })),

  writes(ops.Intrinsic, (site, { data, inputs }) => writeIntrinsic(site, data.intrinsic, inputs)),
  writes(ops.Call, ({ output, use }, instruction) => {
    const callee = instruction.data.function;
    const receivers = callee.receiver && output.reached.hierarchy.classesOf(instruction.input(0));
    return output.calls.direct(callee, instruction.inputs.map(use), receivers);
  }),
  writes(ops.CallMethod, ({ output, use }, instruction) => {
    const [receiver, ...rest] = instruction.inputs;
    const receivers = output.reached.hierarchy.receiversOf(instruction);
    return output.calls.method(instruction.data.selector, receivers, use(receiver), rest.map(use));
  }),
  writes(ops.CallClosure, ({ use }, { data, inputs: [first, ...rest] }) => {
    const callee = use(first);
    const { types, positional, named } = splitArguments(data.shape, rest.map(use));
    return call(callee, [...types, ...positional, ...named]);
  }),
  writes(ops.CallChecked, ({ output, use }, { data: { shape }, inputs: [first, ...rest] }) => {
    const callee = use(first);
    const { types, positional, named } = splitArguments(shape, rest.map(use));
    if (types.length + named.length === 0 && positional.length <= MOST_POSITIONAL) {
      const count = literal(positional.length);
      return output.runtime.call('callPositional', [callee, count, ...positional], Effect.acts);
    }
    const names = named.map(() => array(shape.names.map(literal)));
    const operands = [callee, array(types), array(positional), ...names, ...named];
    return output.runtime.call('callChecked', operands, Effect.acts);
  }),
  writes(ops.CallSpread, ({ output, use }, { inputs }) =>
    output.runtime.call('callSpread', inputs.map(use), Effect.acts),
  ),
  writes(ops.Closure, (site, closure) => writeClosure(site, closure)),
  writes(ops.Instantiate, ({ output, use }, { inputs }) =>
    output.runtime.call('instantiate', inputs.map(use)),
  ),

  writes(ops.Allocate, ({ output, use }, allocation) => {
    const fields = allocationParts(allocation).fields.map(use);
    return allocate(output, allocation.data.class, () => use(allocation.input(0)), fields);
  }),
  writes(ops.NewList, ({ output, use }, { inputs: [descriptor, ...elements] }) =>
    newList(output, () => use(descriptor), array(elements.map(use))),
  ),
  writes(ops.FieldGet, ({ output, use }, { data: { field }, inputs: [receiver] }) =>
    member(use(receiver), output.members.fieldName(field), field.mutable ? Effect.reads : Effect.none),
  ),
  writes(ops.FieldSet, ({ output, use, statements }, { data, inputs: [receiver, value] }) => {
    statements.push(store(member(use(receiver), output.members.fieldName(data.field)), use(value)));
  }),
  writes(ops.GlobalGet, ({ output }, { data }) => output.constants.global(data.global)),
  writes(ops.GlobalSet, ({ output, use, statements }, { data, inputs: [value] }) => {
    statements.push(store(output.constants.global(data.global), use(value)));
  }),
  writes(ops.BoundsCheck, (site, check) => writeBoundsCheck(site, check, writeInstruction)),

  writes(ops.TypeInfoReadRaw, writeRawRead),
  writes(ops.TypeInfoReadVariable, writeVariableRead),
  writes(ops.TypeInfoExpression, writeTypeExpression),
  writes(ops.Is, writeTest),
  writes(ops.As, writeCast),
  writes(ops.NullCheck, writeNullCheck),

  writes(ops.Throw, ({ output, use, statements }, { inputs: [value], span }) => {
    statements.push({ kind: 'throw', value: output.runtime.call('thrown', [use(value)], Effect.acts), span });
  }),
  writes(ops.Rethrow, ({ use, statements }, { inputs: [exception], span }) => {
    statements.push({ kind: 'throw', value: use(exception), span });
  }),
  writes(ops.Yield, () => ({ kind: 'yield', inputs: [], effect: Effect.acts })),
  writes(ops.Await, ({ use }, { inputs }) => ({
    kind: 'yield',
    inputs: inputs.map(use),
    effect: Effect.acts,
  })),
]);

function writeIntrinsic({ output, use }: Site, row: Intrinsic, inputs: readonly Value[]): Expression {
  const template = memoized(output.templates, row, () => {
    const usesSystem = [...output.reached.intrinsics].some(isSystemIntrinsic);
    const js = (usesSystem && row.jsWithSystem) || row.js;
    return new Template(js, effectOf(row.effects), (word) => output.runtime.reference(word));
  });
  return template.fill(inputs.map(use));
}

function effectOf(effects: Effects): Effect {
  if (isObservable(effects)) return Effect.acts;
  return effects.dependsOn === State.none ? Effect.none : Effect.reads;
}

interface ClosureArguments {
  readonly types: readonly Expression[];
  readonly positional: readonly Expression[];
  /** One object, or nothing. */
  readonly named: readonly Expression[];
}

function splitArguments(
  { typeCount, positionalCount, names }: Shape,
  all: readonly Expression[],
): ClosureArguments {
  const end = typeCount + positionalCount;
  return {
    types: all.slice(0, typeCount),
    positional: all.slice(typeCount, end),
    named: names.length > 0 ? [{ kind: 'object', keys: names.map(argumentKey), inputs: all.slice(end) }] : [],
  };
}
