import { at } from '../../support/fault.ts';
import type { Value } from '../instruction.ts';
import type { Module } from '../module.ts';
import {
  Allocate,
  As,
  Closure,
  FieldGet,
  NewList,
  TypeInfoExpression,
  TypeInfoReadRaw,
  TypeInfoReadVariable,
} from '../ops/index.ts';
import { fillHoles } from '../type-values.ts';
import type { ClassDef, TypeVariable } from '../types/declarations.ts';
import { argumentsImplied, interfaceOf, isBelow } from '../types/narrowing.ts';
import type { TypeStore } from '../types/store.ts';
import { approximate, substituteArguments, type TypeRange } from '../types/substitution.ts';
import type { InterfaceType, Type } from '../types/type.ts';
import { refinementsOf, unrefined } from '../values.ts';

/** How many definitions deep a question looks. Beyond that, a value is an unknown. */
const MOST_STEPS = 8;

export function readsElement(value: Value): boolean {
  const row = value.kind === 'instruction' ? value.data.intrinsic : undefined;
  return row?.inputs[0] === 'List' && row.gives.every((source) => source === 'contents');
}

/**
 * Writes run-time types as static ones, so that the subtype relation can compare them. A type that the
 * function cannot name, such as the argument of some object, gets a *symbol*: a fresh variable that stands
 * for exactly that type, with what is known of it as its bound.
 *
 * Those bounds hold only where the values that gave them do. So one instance serves one question, at one
 * place, and no symbol may reach the IR.
 */
export class SymbolicTypes {
  readonly #module: Module;
  readonly #types: TypeStore;
  // Most questions need none of these three.
  #symbols: Set<TypeVariable> | undefined;
  #denoted: Map<Value, Type> | undefined;
  /** For each object, interfaces that it has, with its exact arguments. */
  #views: Map<Value, InterfaceType[]> | undefined;
  #steps = 0;

  constructor(module: Module) {
    this.#module = module;
    this.#types = module.types;
  }

  /** The type that a run-time type or a descriptor is. */
  denotedBy(typeValue: Value): Type {
    const value = unrefined(typeValue);
    if (value.kind === 'constant') {
      const { info } = value;
      if (info.kind === 'descriptor') return this.#hideErased(info.value);
      // Each null stands for an erased type of its own.
      return info.kind === 'type' ? info.value : this.#newSymbol();
    }
    this.#denoted ??= new Map();
    const type = this.#denoted.get(value) ?? this.#step(() => this.#denote(value)) ?? this.#newSymbol();
    this.#denoted.set(value, type);
    return type;
  }

  /** The run-time type of a constant or a new object. Numbers and records have none that tests go by. */
  exactTypeOf(value: Value): Type | undefined {
    const types = this.#types;
    const origin = unrefined(value);
    if (origin.kind === 'constant') {
      const { type } = origin;
      if (type.kind === 'Signature') return type;
      return type.kind === 'Interface' && !this.#isTestedByValue(type.class) ? type : undefined;
    }
    if (origin.is(Allocate) && origin.data.class.typeParameters.length === 0) {
      return this.#isTestedByValue(origin.data.class) ? undefined : types.interface(origin.data.class);
    }
    if (!origin.is(Allocate) && !origin.is(NewList) && !origin.is(Closure)) return undefined;
    const type = this.denotedBy(origin.input(0));
    if (type.kind === 'Variable') return undefined;
    return type.kind === 'Interface' && this.#isTestedByValue(type.class) ? undefined : type;
  }

  /** Types that the value has. */
  boundsOf(value: Value): Type[] {
    const bounds: Type[] = [];
    for (const link of refinementsOf(value)) {
      bounds.push(link.type);
      if (link.is(As)) bounds.push(this.denotedBy(link.input(1)));
    }
    const atOrigin = this.exactTypeOf(value) ?? this.#step(() => this.#declaredTypeOf(unrefined(value)));
    return atOrigin ? [...bounds, atOrigin] : bounds;
  }

  /** `cls` with exactly the arguments that the object has for it, supposing that it is an instance. */
  viewOf(object: Value, cls: ClassDef): InterfaceType {
    const types = this.#types;
    const views = this.#viewsOf(unrefined(object));
    const find = (): InterfaceType | undefined =>
      views.map((view) => types.asInstanceOf(view, cls)).find((view) => view !== undefined);
    const known = find();
    if (known) return known;
    const bounds = this.boundsOf(object).flatMap((bound) => interfaceOf(bound) ?? []);
    // A subclass may fix the arguments, or tie them to one another.
    const lowest = bounds.reduce((low, bound) => (isBelow(types, bound.class, low) ? bound.class : low), cls);
    views.push(this.#newView(lowest, views, bounds));
    return find() ?? this.#newView(cls, [], []);
  }

  /** A supertype that is free of symbols. */
  staticBound(type: Type): Type {
    const symbols = this.#symbols;
    if (!symbols) return type;
    return approximate(this.#types, type, 'upper', (variable) =>
      symbols.has(variable)
        ? { lower: this.#types.never, upper: this.staticBound(variable.bound) }
        : undefined,
    );
  }

  /** Whether `sub` is no subtype of `sup`, whatever their variables stand for. */
  isNeverSubtype(sub: Type, sup: Type): boolean {
    const types = this.#types;
    const rangeOf = ({ bound }: TypeVariable): TypeRange => ({
      lower: types.never,
      upper: bound.hasVariables ? types.dynamic : bound,
    });
    return !types.isSubtype(
      approximate(types, sub, 'lower', rangeOf),
      approximate(types, sup, 'upper', rangeOf),
    );
  }

  #denote(value: Value): Type | undefined {
    if (value.kind === 'parameter') return value.variable?.type;
    if (value.is(TypeInfoExpression)) {
      const fillers = value.inputs.map((input) => this.denotedBy(input));
      return fillHoles(this.#types, value.data.template, fillers);
    }
    if (value.is(TypeInfoReadVariable)) {
      const { variable } = value.data;
      const { owner } = variable;
      return (
        owner && at(this.viewOf(value.input(0), owner).arguments, owner.typeParameters.indexOf(variable))
      );
    }
    if (value.is(TypeInfoReadRaw) && value.type.kind === 'Descriptor' && value.type.describes) {
      return this.#hideErased(this.viewOf(value.input(0), value.type.describes));
    }
    return undefined;
  }

  /** What a field or an element holds, in terms of the arguments of the very object that it is read from. */
  #declaredTypeOf(load: Value): Type | undefined {
    if (load.kind !== 'instruction') return undefined;
    if (readsElement(load)) return this.viewOf(load.input(0), this.#types.core.List).arguments[0];
    if (!load.is(FieldGet) || !load.data.field.type.hasVariables) return undefined;
    const { type, owner } = load.data.field;
    return substituteArguments(this.#types, type, this.viewOf(load.input(0), owner));
  }

  #viewsOf(origin: Value): InterfaceType[] {
    this.#views ??= new Map();
    let views = this.#views.get(origin);
    if (!views) {
      const isOwnReceiver = origin.kind === 'parameter' && origin.role === 'receiver';
      const exact = isOwnReceiver ? origin.type : this.exactTypeOf(origin);
      views = exact?.kind === 'Interface' ? [exact] : [];
      this.#views.set(origin, views);
    }
    return views;
  }

  #newView(cls: ClassDef, views: readonly InterfaceType[], bounds: readonly InterfaceType[]): InterfaceType {
    const types = this.#types;
    const exact = views.map((view) => argumentsImplied(types, view, cls));
    const upper = bounds.map((bound) => argumentsImplied(types, bound, cls));
    const typeArguments = cls.typeParameters.map(({ bound }, index) => {
      const [known] = exact.flatMap((implied) => implied[index] ?? []);
      if (known) return known;
      const limits = upper.flatMap((implied) => implied[index] ?? []);
      const declared = bound.hasVariables ? types.nullableObject : bound;
      return this.#newSymbol(limits.reduce((a, b) => (types.isSubtype(b, a) ? b : a), declared));
    });
    return types.interface(cls, typeArguments);
  }

  /** A descriptor may hold anything in the place of an erased argument. */
  #hideErased(type: InterfaceType): InterfaceType {
    return this.#module.replaceErased(type, () => this.#newSymbol());
  }

  #newSymbol(bound?: Type): Type {
    const symbol = this.#types.newVariable('?', bound);
    this.#symbols ??= new Set();
    this.#symbols.add(symbol);
    return symbol.type;
  }

  #isTestedByValue(cls: ClassDef): boolean {
    const { core } = this.#types;
    return isBelow(this.#types, cls, core.num) || isBelow(this.#types, cls, core.Record);
  }

  #step(look: () => Type | undefined): Type | undefined {
    if (this.#steps >= MOST_STEPS) return undefined;
    this.#steps++;
    const type = look();
    this.#steps--;
    return type;
  }
}
