// The JavaScript of each instruction, over operands that are names or literals.
import type { LoopForest } from '../../ir/analysis/loops.ts';
import { type Effects, isObservable, State } from '../../ir/effects.ts';
import type { Instruction, Value } from '../../ir/instruction.ts';
import type { Intrinsic } from '../../ir/intrinsics/intrinsic.ts';
import * as ops from '../../ir/ops/index.ts';
import type { Shape } from '../../ir/selector.ts';
import { allocationParts } from '../../ir/values.ts';
import { argumentKey } from '../../runtime/argument-keys.ts';
import { fault } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { Effect, type Expression, type Statement } from '../js/ast.ts';
import { array, call, literal, member, store } from '../js/build.ts';
import { Template } from '../js/template.ts';
import { allocate, newList, TYPE_PROPERTY } from '../module/objects.ts';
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
import { writeTypeExpression, writeVariableRead } from './type-values.ts';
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
  const { output, use } = site;
  const { calls, constants, members, reached, runtime } = output;
  const { inputs, previous, span } = instruction;
  const first = (): Expression => use(instruction.input(0));
  const rest = (): Expression[] => inputs.slice(1).map(use);
  const emit = (statement: Statement): undefined => void site.statements.push(statement);

  if (previous && readThatChecks(output, previous)) return writeCheckingRead(site, instruction);
  if (instruction.is(ops.Intrinsic)) return writeIntrinsic(site, instruction.data.intrinsic, inputs);
  if (instruction.is(ops.FieldGet)) {
    const { field } = instruction.data;
    return member(first(), members.fieldName(field), field.mutable ? Effect.reads : Effect.none);
  }
  if (instruction.is(ops.FieldSet)) {
    return emit(store(member(first(), members.fieldName(instruction.data.field)), use(instruction.input(1))));
  }
  if (instruction.is(ops.Call)) {
    const callee = instruction.data.function;
    const receivers = callee.receiver && reached.hierarchy.classesOf(instruction.input(0));
    return calls.direct(callee, inputs.map(use), receivers);
  }
  if (instruction.is(ops.CallMethod)) {
    return calls.method(
      instruction.data.selector,
      reached.hierarchy.receiversOf(instruction),
      first(),
      rest(),
    );
  }
  if (instruction.is(ops.CallClosure)) {
    const callee = first();
    const { types, positional, named } = splitArguments(instruction.data.shape, rest());
    return call(callee, [...types, ...positional, ...named]);
  }
  if (instruction.is(ops.CallSpread)) return runtime.call('callSpread', inputs.map(use), Effect.acts);
  if (instruction.is(ops.CallChecked)) {
    const { shape } = instruction.data;
    const callee = first();
    const { types, positional, named } = splitArguments(shape, rest());
    const names = named.map(() => array(shape.names.map(literal)));
    return runtime.call(
      'callChecked',
      [callee, array(types), array(positional), ...names, ...named],
      Effect.acts,
    );
  }
  if (instruction.is(ops.Allocate)) {
    return allocate(output, instruction.data.class, first, allocationParts(instruction).fields.map(use));
  }
  if (instruction.is(ops.NewList)) return newList(output, first, rest());
  if (instruction.is(ops.Closure)) return writeClosure(site, instruction);
  if (instruction.is(ops.Instantiate)) return runtime.call('instantiate', inputs.map(use));
  if (instruction.is(ops.GlobalGet)) return constants.global(instruction.data.global);
  if (instruction.is(ops.GlobalSet)) return emit(store(constants.global(instruction.data.global), first()));
  if (instruction.is(ops.TypeInfoReadRaw)) return member(first(), TYPE_PROPERTY);
  if (instruction.is(ops.TypeInfoReadVariable)) return writeVariableRead(site, instruction);
  if (instruction.is(ops.TypeInfoExpression)) return writeTypeExpression(site, instruction);
  if (instruction.is(ops.Is)) return writeTest(site, instruction.input(0), instruction.input(1));
  if (instruction.is(ops.As)) return writeCast(site, instruction);
  if (instruction.is(ops.NullCheck)) return writeNullCheck(site, instruction);
  if (instruction.is(ops.BoundsCheck)) return writeBoundsCheck(site, instruction, writeInstruction);
  if (instruction.is(ops.Throw))
    return emit({ kind: 'throw', value: runtime.call('thrown', [first()], Effect.acts), span });
  if (instruction.is(ops.Yield)) return { kind: 'yield', effect: Effect.acts };
  if (instruction.is(ops.Rethrow)) return emit({ kind: 'throw', value: first(), span });
  return fault(`there is no JavaScript for ${instruction.op.name}`);
}

function writeIntrinsic({ output, use }: Site, row: Intrinsic, inputs: readonly Value[]): Expression {
  const template = memoized(
    output.templates,
    row,
    () => new Template(row.js, effectOf(row.effects), (word) => output.runtime.reference(word)),
  );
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
