import { SymbolicTypes } from '../../ir/analysis/symbolic-types.ts';
import { blockOf } from '../../ir/block.ts';
import { IrFunction } from '../../ir/function.ts';
import type { Instruction } from '../../ir/instruction.ts';
import { languageIntrinsics } from '../../ir/intrinsics/language.ts';
import type { Module } from '../../ir/module.ts';
import {
  Allocate,
  As,
  CallChecked,
  CallSpread,
  Closure,
  Is,
  NewList,
  TypeInfoExpression,
  TypeInfoReadRaw,
  TypeInfoReadVariable,
} from '../../ir/ops/index.ts';
import { type ClassDef, TypeVariable } from '../../ir/types/declarations.ts';
import { formatType } from '../../ir/types/format.ts';
import { freeVariables } from '../../ir/types/type.ts';
import type { TypeFlow } from '../../passes/analyses/type-flow/index.ts';
import { analyzeTypeFlow } from '../../passes/analyses/type-flow/index.ts';
import { type Holder, Liveness } from '../../passes/built-in/erase/liveness.ts';
import { at } from '../../support/fault.ts';
import { userSpan } from '../../support/source.ts';
import { type Place, placeOf } from '../places.ts';

export interface Link {
  readonly text: string;
  readonly place: Place | undefined;
}

/** Something that the program still pays for at run time. */
export interface KeptCost {
  readonly kind: 'type-argument' | 'check';
  /** `Box.T is kept`. */
  readonly title: string;
  /** The classes, variables and functions that it concerns. */
  readonly subjects: readonly string[];
  /** For a type argument, a shortest way from it to an observer. For a check, what may fail it. */
  readonly chain: readonly Link[];
}

export function isAbout({ subjects }: KeptCost, name: string): boolean {
  return subjects.some(
    (subject) => subject === name || subject.startsWith(`${name}.`) || subject.startsWith(`${name}#`),
  );
}

/** The type arguments and the checks that are left in an optimized module. */
export function explainCosts(module: Module): KeptCost[] {
  const flow = analyzeTypeFlow(module);
  if (!flow.ok) {
    return [
      {
        kind: 'type-argument',
        title: 'Every type argument is kept',
        subjects: [],
        chain: [{ text: flow.reason, place: undefined }],
      },
    ];
  }
  const liveness = new Liveness(flow);
  const functions = [...module.functions.values()];
  const instructions = functions.flatMap((fn) => fn.instructions());
  const kept = (holder: Holder, name: string, subjects: readonly string[]): KeptCost[] => {
    const chain = liveness.isLive(holder)
      ? chainFrom(holder, liveness)
      : [{ text: "nothing observes it, but 'erase' has not removed it", place: undefined }];
    return [{ kind: 'type-argument', title: `${name} is kept`, subjects, chain }];
  };
  const costs = [
    ...[...module.classes.values()].flatMap((cls) =>
      cls.typeParameters
        .filter((variable) => !module.isErased(variable) && !module.isAbstract(cls))
        .flatMap((variable) =>
          kept(variable, `${cls.name}.${variable.name}`, namesOf(variable, cls, module)),
        ),
    ),
    ...functions.flatMap((fn) =>
      fn.parameters.flatMap((parameter) => {
        const name = `${fn.name}.${parameter.variable?.name}`;
        return parameter.variable && parameter.usedBy.length > 0 ? kept(parameter, name, [name]) : [];
      }),
    ),
    ...instructions.flatMap((each) => {
      const isTypedList = each.is(NewList) && each.input(0) !== module.constants.null;
      return isTypedList
        ? kept(each, `List.E of the list made${whereIs(each)}`, ['List.E', functionOf(each)])
        : [];
    }),
    ...functions.flatMap((fn) =>
      fn.kind === 'plain' || module.isErased(fn) ? [] : kept(fn, `The signature of ${fn.name}`, [fn.name]),
    ),
    ...instructions.flatMap((each) => explainCheck(each, flow)),
  ];
  return [...new Map(costs.map((cost) => [JSON.stringify(cost), cost])).values()];
}

/** A class's variable also answers for those of its supertypes and mixins, which hold nothing themselves. */
function namesOf(variable: TypeVariable, cls: ClassDef, { types }: Module): string[] {
  return [...types.supertypesOf(cls)].flatMap(([above, seen]) =>
    above.typeParameters
      .filter((_, index) => freeVariables(at(seen.arguments, index)).includes(variable))
      .map(({ name }) => `${above.name}.${name}`),
  );
}

function chainFrom(start: Holder, liveness: Liveness): Link[] {
  const chain: Link[] = [];
  for (let need = liveness.needs.get(start); need; need = need.target && liveness.needs.get(need.target)) {
    chain.push({ text: describeStep(need.user, need.target), place: placeOfInstruction(need.user) });
  }
  return chain;
}

function describeStep(at: Instruction, consumer: Holder | undefined): string {
  const { function: callee, selector, intrinsic } = at.data;
  if (at.is(TypeInfoReadVariable) || at.is(TypeInfoReadRaw)) return 'read';
  if (consumer instanceof TypeVariable && !at.is(Allocate))
    return `stored as ${consumer.owner?.name}.${consumer.name}`;
  if (at.is(Allocate)) return `given to a new ${at.data.class.name}`;
  if (at.is(TypeInfoExpression)) return `built into ${formatType(at.data.template).replace(/\$\d+/g, '_')}`;
  if (at.is(NewList)) return 'given to a new list';
  if (at.is(Closure))
    return consumer instanceof IrFunction ? "made a closure's signature" : 'captured by a closure';
  if (at.is(Is)) return "tested by 'is'";
  if (at.is(As)) return 'checked by a cast';
  if (at.is(CallChecked) || at.is(CallSpread)) return 'checked by a dynamic call';
  if (intrinsic === languageIntrinsics.runtimeType) return "read by 'runtimeType'";
  if (intrinsic === languageIntrinsics.isSubtype) return 'checked against a bound';
  if (!consumer) return 'used as a value';
  return `passed to ${callee?.name ?? selector?.name ?? 'a closure'}`;
}

function explainCheck(check: Instruction, flow: TypeFlow): KeptCost[] {
  if (!check.is(As)) return [];
  const symbolic = new SymbolicTypes(flow.module);
  const fn = blockOf(check).function;
  const doubts = flow.trialsOf(check).filter(({ verdict, isReached }) => isReached && verdict !== 'always');
  const doubt = doubts.find(({ verdict }) => verdict === 'never') ?? doubts[0];
  const target = symbolic.staticBound(symbolic.denotedBy(check.input(1)));
  let text = "every value passes it, but 'type-flow' has not removed it";
  if (doubt) {
    const outcome = doubt.verdict === 'never' ? 'may meet' : 'is not known to fit';
    text = `a value of type ${formatType(doubt.value.type)} ${outcome} ${formatType(doubt.type)}`;
  }
  const subjects = [
    fn.name,
    ...inlinedFrom(check),
    ...(target.kind === 'Interface' ? [target.class.name] : []),
  ];
  const title = `The check for ${formatType(target)} in ${fn.name} is kept`;
  return [{ kind: 'check', title, subjects, chain: [{ text, place: placeOfInstruction(check) }] }];
}

function inlinedFrom({ span }: Instruction): string[] {
  const callees: string[] = [];
  for (let call = span?.inlinedAt; call; call = call.span?.inlinedAt) callees.push(call.callee);
  return callees;
}

function functionOf(instruction: Instruction): string {
  return blockOf(instruction).function.name;
}

function placeOfInstruction({ span }: Instruction): Place | undefined {
  const shown = userSpan(span) ?? span;
  return shown && placeOf(shown);
}

function whereIs(instruction: Instruction): string {
  const place = placeOfInstruction(instruction);
  return ` in ${functionOf(instruction)}${place ? ` at ${place.line}:${place.column}` : ''}`;
}
