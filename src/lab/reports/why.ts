import { SymbolicTypes } from '../../ir/analysis/symbolic-types.ts';
import { blockOf } from '../../ir/block.ts';
import { IrFunction } from '../../ir/function.ts';
import { type Instruction, Parameter } from '../../ir/instruction.ts';
import { languageIntrinsics } from '../../ir/intrinsics/language.ts';
import { Global, type Module } from '../../ir/module.ts';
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
import { type ClassDef, Field, TypeVariable } from '../../ir/types/declarations.ts';
import { formatType } from '../../ir/types/format.ts';
import { freeVariables, type Type } from '../../ir/types/type.ts';
import type { AbstractValue } from '../../passes/analyses/type-flow/abstract-values.ts';
import type { CallingContext } from '../../passes/analyses/type-flow/calling-context.ts';
import type { Storage } from '../../passes/analyses/type-flow/cells.ts';
import type { TypeFlow } from '../../passes/analyses/type-flow/index.ts';
import { analyzeTypeFlow } from '../../passes/analyses/type-flow/index.ts';
import type { Mixture } from '../../passes/analyses/type-flow/mixtures.ts';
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
  const describeMixture = mixtureDescriber(functions);
  const kept = (holder: Holder, name: string, subjects: readonly string[]): KeptCost[] => {
    const chain = liveness.isLive(holder)
      ? chainFrom(holder, liveness, describeMixture)
      : [
          {
            text: "nothing observes it any more; an 'erase' after the last pass would remove it",
            place: undefined,
          },
        ];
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
    ...instructions.flatMap((each) => explainCheck(each, flow, describeMixture)),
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

function chainFrom(start: Holder, liveness: Liveness, describeMixture: (mixture: Mixture) => Link): Link[] {
  const chain: Link[] = [];
  // The set grows as it is walked. A type that is passed on as a value may come round again.
  const holders = new Set([start]);
  for (const holder of holders) {
    const first = liveness.needs.get(holder);
    if (!first) break;
    const need = (!first.target && liveness.needBeyond(first, holder)) || first;
    chain.push({ text: describeStep(need.user, need.target), place: placeOfInstruction(need.user) });
    if (need.mixture) chain.push(describeMixture(need.mixture));
    if (need.target) holders.add(need.target);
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

/** Gives the link that tells where the values of a mixture met. */
function mixtureDescriber(functions: readonly IrFunction[]): (mixture: Mixture) => Link {
  const owners = new Map(functions.flatMap((fn) => fn.parameters.map((each) => [each, fn.name] as const)));
  const describe = (storage: Storage): string => {
    if (storage instanceof IrFunction) return `the result of ${storage.name}`;
    if (storage instanceof Field) return `the field ${storage.owner.name}.${storage.name}`;
    if (storage instanceof Global) return `the variable ${storage.name}`;
    if (storage instanceof Parameter)
      return `${storage.name ? `the parameter '${storage.name}'` : 'a parameter'} of ${owners.get(storage)}`;
    if (storage.kind === 'Interface') return `the elements of a ${formatType(storage)}`;
    return `${storage.name ? `'${storage.name}'` : 'a value'} in ${functionOf(storage)}`;
  };
  return ({ members, origin: { storage, instruction } }) => {
    const site = storage && 'op' in storage ? storage : instruction;
    const where = storage ? describe(storage) : site ? functionOf(site) : 'a constant';
    return {
      text: `as one of ${members.length} kinds of objects that became too mixed to follow in ${where}`,
      place: site && placeOfInstruction(site),
    };
  };
}

/** A value that may fail a check, and how it comes there. */
interface Doubt {
  readonly value: AbstractValue;
  readonly type: Type;
  readonly context: CallingContext;
  readonly mixture: Mixture | undefined;
}

function doubtsAbout(check: Instruction, flow: TypeFlow): Doubt[] {
  const contexts = flow.contextsOf(blockOf(check).function).filter((context) => context.reaches(check));
  return contexts.flatMap((context) =>
    flow.testedTypesOf(check, context).flatMap((type) =>
      flow.compactValuesOf(check.input(0), context).flatMap((found) => {
        const [mixture, values] = found.kind === 'mixed' ? [found, found.members] : [undefined, [found]];
        const value = values.find((each) => flow.verdictOn(each, type) !== 'always');
        return value ? { value, type, context, mixture } : [];
      }),
    ),
  );
}

function explainCheck(
  check: Instruction,
  flow: TypeFlow,
  describeMixture: (mixture: Mixture) => Link,
): KeptCost[] {
  if (!check.is(As)) return [];
  const symbolic = new SymbolicTypes(flow.module);
  const fn = blockOf(check).function;
  const doubts = doubtsAbout(check, flow);
  const failing = doubts.find(({ value, type }) => flow.verdictOn(value, type) === 'never');
  const doubt = failing ?? doubts[0];
  const target = symbolic.staticBound(symbolic.denotedBy(check.input(1)));
  let text = "every value passes it, but 'type-flow' has not removed it";
  if (doubt) {
    const outcome = failing ? 'may meet' : 'is not known to fit';
    text = `a value of type ${formatType(doubt.value.type)} ${outcome} ${formatType(doubt.type)}`;
  }
  const chain: Link[] = [{ text, place: placeOfInstruction(check) }];
  if (doubt?.mixture) chain.push(describeMixture(doubt.mixture));
  if (doubt?.context.isShared)
    chain.push({
      text: `where ${fn.name} has too many choices of type arguments to follow each`,
      place: undefined,
    });
  const subjects = [
    fn.name,
    ...inlinedFrom(check),
    ...(target.kind === 'Interface' ? [target.class.name] : []),
  ];
  const title = `The check for ${formatType(target)} in ${fn.name} is kept`;
  return [{ kind: 'check', title, subjects, chain }];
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
