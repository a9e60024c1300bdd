/**
 * Proves casts that sets of values cannot decide, because the types in them have been lost: under polymorphic recursion,
 * or past a limit. It writes type arguments in the variables of each function, so one proof serves all their choices.
 *
 *   function fill(type %T: T, %xs: List<T>, %x: T)      // every caller passes a list of exactly its own `T`
 *     %E = TypeInfoReadVariable List.E %xs              // so this is `T`,
 *     As %x, %E                                         // and this passes
 *
 * A static type only suggests an argument, since a `List<num>` may be a `List<int>`. The suggestion becomes a claim, which
 * rests on claims about the places that the value comes from: callers, results, fields and captured variables. Each is
 * about a value that was computed earlier, so claims may rest on one another in a cycle, by induction on the run.
 */

import type { Constant } from '../../../ir/constants.ts';
import type { IrFunction } from '../../../ir/function.ts';
import { Helper } from '../../../ir/helpers.ts';
import type { Instruction, Parameter, Value } from '../../../ir/instruction.ts';
import type { Module } from '../../../ir/module.ts';
import {
  Allocate,
  Call,
  CallMethod,
  Closure,
  FieldGet,
  FieldSet,
  NewList,
  Refine,
  Return,
  TypeInfoExpression,
  TypeInfoReadVariable,
} from '../../../ir/ops/index.ts';
import { rootsOf } from '../../../ir/roots.ts';
import { fillHoles } from '../../../ir/type-values.ts';
import type { Field, TypeVariable } from '../../../ir/types/declarations.ts';
import { interfaceOf } from '../../../ir/types/narrowing.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import { replaceVariables, substituteArguments } from '../../../ir/types/substitution.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import { allocationParts, closureParts, refinementsOf, unrefined } from '../../../ir/values.ts';
import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import { once } from '../../../support/once.ts';
import type { Flow } from './flow.ts';

// These keep the work for one cast constant.
const MOST_CLAIMS = 400;
const MOST_TARGETS = 32;
const MOST_CELL_ALIASES = 32;
const DEEPEST_EXPRESSION = 6;

interface Claim {
  /** Whether it holds, provided that all the claims do which this assumes. */
  readonly check: () => boolean;
  /** Set once it has been checked. */
  assumptions?: Claim[];
  holds?: boolean;
}

/** Gives a type in the variables of another function, if it can be written there. */
type Translation = (type: Type) => Type | undefined;

/** What type flow has found of calls. */
interface Calls {
  targetsOf(call: Instruction): ReadonlySet<IrFunction>;
  ownerOf(parameter: Parameter): IrFunction | undefined;
}

export class SymbolicProofs {
  readonly #flow: Flow;
  readonly #calls: Calls;
  readonly #module: Module;
  readonly #types: TypeStore;
  readonly #claims = new Map<Value | IrFunction | Field, Map<string, Claim>>();
  readonly #callers = new Map<IrFunction, readonly Instruction[]>();
  readonly #writers = once(() => this.#findWriters());
  readonly #calledFromOutside = once(
    () =>
      new Set([
        ...rootsOf(this.#module),
        ...Object.values(Helper).map((name) => this.#module.functions.get(name)),
      ]),
  );
  #assumptions: Claim[] = [];

  constructor(flow: Flow, calls: Calls) {
    this.#flow = flow;
    this.#calls = calls;
    this.#module = flow.module;
    this.#types = flow.module.types;
  }

  alwaysPasses(cast: Instruction): boolean {
    const goal: Claim = {
      check: () => {
        const tested = this.#denotedBy(cast.input(1));
        return tested !== undefined && this.#fits(cast.input(0), tested);
      },
    };
    const assumedBy = new Map<Claim, Claim | undefined>([[goal, undefined]]);
    for (const claim of assumedBy.keys()) {
      if (!claim.assumptions) {
        this.#assumptions = claim.assumptions = [];
        if (!claim.check()) claim.holds = false;
      }
      if (claim.holds) continue;
      if (claim.holds === false) {
        for (let next = assumedBy.get(claim); next; next = assumedBy.get(next)) next.holds = false;
        return false;
      }
      if (assumedBy.size + claim.assumptions.length > MOST_CLAIMS) return false;
      for (const next of claim.assumptions) if (!assumedBy.has(next)) assumedBy.set(next, claim);
    }
    for (const claim of assumedBy.keys()) claim.holds = true;
    return true;
  }

  /** Leaves a claim for later. Its type must be shallow, or polymorphic recursion could give ever new ones. */
  #assume(subject: Value | IrFunction | Field, topic: string, type: Type, check: () => boolean): boolean {
    if (this.#flow.partial.shallow(type) !== type) return false;
    const ofSubject = memoized(this.#claims, subject, () => new Map());
    this.#assumptions.push(memoized(ofSubject, `${topic} ${type.id}`, () => ({ check })));
    return true;
  }

  /** Claims that the value is an instance of the type. */
  #fits(value: Value, type: Type): boolean {
    if (refinementsOf(value).some((link) => this.#types.isSubtype(link.type, type))) return true;
    const origin = unrefined(value);
    return this.#assume(origin, 'fits', type, () =>
      this.#ofAllSources(origin, type, (source, there) => this.#fits(source, there)),
    );
  }

  /** Claims that the value has exactly this argument for the variable, if it is an instance of that class at all. */
  #has(value: Value, variable: TypeVariable, argument: Type): boolean {
    const origin = unrefined(value);
    if (origin.kind === 'constant') return this.#isExactly(this.#typeOfConstant(origin), variable, argument);
    return this.#assume(origin, `has ${variable.type.id}`, argument, () => {
      if (origin.kind === 'parameter' && origin.role === 'receiver')
        return this.#argumentIn(origin.type, variable) === argument;
      if (origin.is(Allocate) || origin.is(NewList))
        return this.#isExactly(this.#typeMadeBy(origin), variable, argument);
      if (origin.is(Call) || origin.is(CallMethod)) return this.#resultHas(origin, variable, argument);
      if (origin.is(FieldGet)) {
        const { field } = origin.data;
        return field.owner === this.#types.core._Cell
          ? this.#cellHas(origin.input(0), variable, argument)
          : this.#fieldHas(origin.input(0), field, variable, argument);
      }
      return this.#ofAllSources(origin, argument, (source, there) => this.#has(source, variable, there));
    });
  }

  #isExactly(type: InterfaceType | undefined, variable: TypeVariable, argument: Type): boolean {
    const { owner } = variable;
    if (!type || !owner) return false;
    const view = this.#types.asInstanceOf(type, owner);
    return !view || view.arguments[owner.typeParameters.indexOf(variable)] === argument;
  }

  /** Makes a claim about each input of a phi, or about what each caller passes for a parameter. */
  #ofAllSources(value: Value, type: Type, claim: (source: Value, type: Type) => boolean): boolean {
    if (value.kind === 'constant') return false;
    if (value.kind === 'instruction')
      return value.op.isPhi === true && value.inputs.every((input) => claim(input, type));
    const fn = this.#calls.ownerOf(value);
    const sites = fn && this.#sitesGiving(fn, value);
    if (!fn || !sites) return false;
    const position = fn.parameters.indexOf(value);
    return sites.every((site) => {
      const there = this.#atSite(site, fn)(type);
      return there !== undefined && claim(at(argumentsAt(site), position), there);
    });
  }

  #resultHas(call: Instruction, variable: TypeVariable, argument: Type): boolean {
    const targets = this.#calls.targetsOf(call);
    if (targets.size > MOST_TARGETS) return false;
    return [...targets].every((fn) => {
      const declared = this.#argumentIn(fn.resultType, variable);
      if (fn.isGenerator || !declared || this.#atSite(call, fn)(declared) !== argument) return false;
      return this.#assume(fn, `returns ${variable.type.id}`, declared, () =>
        [...fn.instructionsOf(Return)].every((exit) => this.#has(exit.input(0), variable, declared)),
      );
    });
  }

  /** The field must hold what its declaration says in every object, in terms of that object's own arguments. */
  #fieldHas(object: Value, field: Field, variable: TypeVariable, argument: Type): boolean {
    const declared = this.#argumentIn(field.type, variable);
    if (!declared || this.#inObject(object)(declared) !== argument) return false;
    const isRightIn = (holder: InterfaceType | undefined, values: readonly Value[]): boolean => {
      const view = holder && this.#types.asInstanceOf(holder, field.owner);
      if (!holder || !view) return false;
      const value = at(values, this.#module.allFieldsOf(holder.class).indexOf(field));
      return this.#has(value, variable, substituteArguments(this.#types, declared, view));
    };
    return this.#assume(field, `holds ${variable.type.id}`, declared, () =>
      (this.#writers().get(field) ?? []).every((writer) => {
        if (writer.kind === 'constant') return isRightIn(this.#typeOfConstant(writer), writer.parts);
        if (writer.is(Allocate)) return isRightIn(this.#typeMadeBy(writer), allocationParts(writer).fields);
        const there = this.#inObject(writer.input(0))(declared);
        return there !== undefined && this.#has(writer.input(1), variable, there);
      }),
    );
  }

  /** A cell declares no type. So the claim goes back to where it is made, and from there to all that can store in it. */
  #cellHas(cell: Value, variable: TypeVariable, argument: Type): boolean {
    const origin = unrefined(cell);
    return this.#assume(origin, `holds ${variable.type.id}`, argument, () =>
      origin.is(Allocate) && origin.data.class === this.#types.core._Cell
        ? this.#has(origin.input(0), variable, argument) && this.#storesHave(origin, variable, argument)
        : this.#ofAllSources(origin, argument, (source, there) => this.#cellHas(source, variable, there)),
    );
  }

  #storesHave(cell: Instruction, variable: TypeVariable, argument: Type): boolean {
    const aliases: { readonly alias: Instruction | Parameter; readonly outward: Translation }[] = [
      { alias: cell, outward: (type) => type },
    ];
    for (const { alias, outward } of aliases) {
      if (aliases.length > MOST_CELL_ALIASES) return false;
      for (const user of alias.usedBy) {
        if (user.is(FieldGet)) continue;
        if (user.is(FieldSet) && user.input(1) !== alias) {
          if (user.input(1) === this.#module.constants.null) continue;
          const stored = this.#argumentOf(user.input(1), variable);
          if (!stored || outward(stored) !== argument) return false;
        } else if (user.is(Closure) || user.is(Call)) {
          const callee = user.data.function;
          const toCaller = this.#atSite(user, callee);
          const further: Translation = (type) => {
            const there = toCaller(type);
            return there && outward(there);
          };
          for (const [index, given] of argumentsAt(user).entries())
            if (given === alias) aliases.push({ alias: at(callee.parameters, index), outward: further });
        } else if (user.op === Refine || user.op.isPhi) {
          if (!aliases.some((known) => known.alias === user && known.outward === outward))
            aliases.push({ alias: user, outward });
        } else return false;
      }
    }
    return true;
  }

  /** The type that a run-time type or a descriptor is, in the variables of its function. */
  #denotedBy(typeValue: Value, depth = 0): Type | undefined {
    const value = unrefined(typeValue);
    if (value.kind === 'constant')
      return value.info.kind === 'type' || value.info.kind === 'descriptor' ? value.info.value : undefined;
    if (value.kind === 'parameter') return value.variable?.type;
    if (value.is(TypeInfoReadVariable)) return this.#argumentOf(value.input(0), value.data.variable);
    if (!value.is(TypeInfoExpression) || depth > DEEPEST_EXPRESSION) return undefined;
    const fillers = value.inputs.map((input) => this.#denotedBy(input, depth + 1));
    return fillers.every((type) => type !== undefined)
      ? fillHoles(this.#types, value.data.template, fillers)
      : undefined;
  }

  /** The argument that the object's static type suggests, with the claim that it is exact. */
  #argumentOf(object: Value, variable: TypeVariable): Type | undefined {
    const suggested = refinementsOf(object)
      .map(({ type }) => this.#argumentIn(type, variable))
      .findLast((type) => type !== undefined);
    return suggested && this.#has(object, variable, suggested) ? suggested : undefined;
  }

  /** What a type gives for a variable of a supertype, or of a subtype that passes the variable on as it is. */
  #argumentIn(type: Type, variable: TypeVariable): Type | undefined {
    const { owner } = variable;
    const instance = interfaceOf(type);
    if (!owner || !instance) return undefined;
    const view = this.#types.asInstanceOf(instance, owner);
    if (view) return view.arguments[owner.typeParameters.indexOf(variable)];
    const passed = this.#types.supertypesOf(owner).get(instance.class);
    return passed && instance.arguments[passed.arguments.indexOf(variable.type)];
  }

  #typeMadeBy(allocation: Instruction): InterfaceType | undefined {
    const cls = allocation.data.class ?? this.#types.core.List;
    if (cls.typeParameters.length === 0) return this.#types.rawType(cls);
    const type = this.#denotedBy(allocation.input(0));
    return type?.kind === 'Interface' && type.class === cls ? this.#unlessErased(type) : undefined;
  }

  #typeOfConstant({ type }: Constant): InterfaceType | undefined {
    return type.kind === 'Interface' ? this.#unlessErased(type) : this.#types.object;
  }

  /** A descriptor may hold anything in the place of an erased argument. */
  #unlessErased(type: InterfaceType): InterfaceType | undefined {
    return type.class.typeParameters.some((variable) => this.#module.isErased(variable)) ? undefined : type;
  }

  /** From the variables of a callee to those of the function that calls it, or that makes a closure of it. */
  #atSite(site: Instruction, callee: IrFunction): Translation {
    const given = argumentsAt(site);
    return this.#translation((variable) => {
      const passed = given[callee.parameters.findIndex((each) => each.variable === variable)];
      if (passed) return this.#denotedBy(passed);
      const position = callee.parameters.findIndex(
        ({ role, type }) => role === 'receiver' && type.kind === 'Interface' && type.class === variable.owner,
      );
      const receiver = given[position];
      return receiver && this.#argumentOf(receiver, variable);
    });
  }

  /** From the variables of an object's class to those of the function that has the object. */
  #inObject(object: Value): Translation {
    return this.#translation((variable) => this.#argumentOf(object, variable));
  }

  #translation(meaningOf: (variable: TypeVariable) => Type | undefined): Translation {
    return (type) => {
      let isComplete = true;
      const translated = replaceVariables(this.#types, type, (variable) => {
        const meaning = meaningOf(variable);
        isComplete &&= meaning !== undefined;
        return meaning;
      });
      return isComplete ? translated : undefined;
    };
  }

  /** The instructions that give a parameter its values, if they are all known. */
  #sitesGiving(fn: IrFunction, { isCaptured }: Parameter): readonly Instruction[] | undefined {
    if (isCaptured) return (this.#writers().get(fn) ?? []).filter((site) => site.kind === 'instruction');
    if (fn.kind !== 'plain' || this.#calledFromOutside().has(fn)) return undefined;
    return memoized(this.#callers, fn, () => [
      ...new Set(
        this.#flow.contextsOf(fn).flatMap(({ callers }) => callers.map(({ instruction }) => instruction)),
      ),
    ]);
  }

  /** What gives a value to each field, and to the captures of each closure. */
  #findWriters(): Map<Field | IrFunction, (Instruction | Constant)[]> {
    const module = this.#module;
    const writers = new Map<Field | IrFunction, (Instruction | Constant)[]>();
    const note = (writer: Instruction | Constant, written: readonly (Field | IrFunction)[]): void => {
      for (const each of written) memoized(writers, each, () => []).push(writer);
    };
    for (const fn of module.functions.values()) {
      if (this.#flow.contextsOf(fn).length === 0) continue;
      for (const instruction of fn.instructions()) {
        if (instruction.is(Allocate)) note(instruction, module.allFieldsOf(instruction.data.class));
        else if (instruction.is(FieldSet)) note(instruction, [instruction.data.field]);
        else if (instruction.is(Closure)) note(instruction, [instruction.data.function]);
      }
    }
    for (const constant of this.#flow.domain.objectConstants()) {
      const { info } = constant;
      if (info.kind === 'instance') note(constant, module.allFieldsOf(info.instanceType.class));
    }
    return writers;
  }
}

/** The values for the callee's parameters, or for the first ones, which are its captures. */
function argumentsAt(site: Instruction): readonly Value[] {
  return site.is(Closure) ? closureParts(site).captures : site.inputs;
}
