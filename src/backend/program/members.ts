import type { IrFunction } from '../../ir/function.ts';
import type { Module } from '../../ir/module.ts';
import type { Selector } from '../../ir/selector.ts';
import type { ClassDef, Field } from '../../ir/types/declarations.ts';
import { memoized } from '../../support/memoized.ts';
import { identifierFor } from '../js/names.ts';
import type { PropertyNames } from './property-names.ts';
import type { ClassSet, ReachedCode } from './reached-code.ts';
import type { SharedShape, SharedShapes } from './shapes.ts';

/** Where a method call goes: to a function for some native classes, and `otherwise` for the rest. */
export interface Route {
  readonly cases: ReadonlyMap<IrFunction, readonly ClassDef[]>;
  /** A function, or the receiver's own property. */
  readonly otherwise: IrFunction | 'property';
}

/** A property of a class's prototype. */
export interface Slot {
  readonly owner: ClassDef;
  readonly name: string;
  readonly target: IrFunction;
}

/** A method of a shared shape, which passes the call on by the receiver's class. */
export interface SharedSlot {
  readonly shape: SharedShape;
  readonly name: string;
  readonly cases: ReadonlyMap<IrFunction, readonly ClassDef[]>;
}

/** Decides which functions are methods, what every property is called, and where each method call goes. */
export class Members {
  /** What the method calls need. A slot that is not the home of its target passes the call on. */
  readonly slots: Slot[] = [];
  readonly sharedSlots: SharedSlot[] = [];
  readonly #module: Module;
  readonly #shapes: SharedShapes;
  readonly #reached: ReachedCode;
  readonly #names: PropertyNames;
  readonly #routes = new Map<Selector, Map<ClassSet, Route>>();
  readonly #properties = new Map<Selector | Field, string>();
  readonly #homes = new Map<IrFunction, Slot>();
  readonly #overridable = new Map<Slot, Selector>();
  readonly #aboveNatives: ReadonlySet<ClassDef>;

  constructor(module: Module, reached: ReachedCode, shapes: SharedShapes, names: PropertyNames) {
    this.#shapes = shapes;
    this.#names = names;
    this.#module = module;
    this.#reached = reached;
    const natives = module.allClasses().filter(({ isNative }) => isNative);
    this.#aboveNatives = new Set(natives.flatMap((cls) => cls.superclassChain()));
    for (const [selector, receiverSets] of reached.calls) this.#addSlots(selector, receiverSets);
    for (const cls of reached.instantiated)
      for (const field of module.allFieldsOf(cls)) this.fieldName(field);
  }

  fieldName(field: Field): string {
    const known = this.#properties.get(field);
    if (known) return known;
    const fields = this.#shapes.overlaidWith(field);
    const names = [...new Set(fields.map(({ name }) => name))];
    const position = this.#module.allFieldsOf(field.owner).indexOf(field) + 1;
    const hint = names.length > 2 ? `field${position}` : names.join('_or_');
    const name = this.#names.claim(
      hint,
      fields.map(({ owner }) => owner),
    );
    for (const each of fields) this.#properties.set(each, name);
    return name;
  }

  selectorName(selector: Selector, owners: readonly ClassDef[] = []): string {
    const access = { method: '', getter: 'get$', setter: 'set$' }[selector.access];
    const hint = `${selector.isDynamic ? 'dynamic$' : ''}${access}${identifierFor(selector.name)}`;
    return memoized(this.#properties, selector, () => this.#names.claim(hint, owners));
  }

  /** Where a function is written as a method. One whose receiver can be native, or lack the class's prototype, is free instead. */
  homeOf(fn: IrFunction): Slot | undefined {
    const owner = this.#ownerOf(fn);
    if (!owner) return undefined;
    return memoized(this.#homes, fn, () => {
      const name = this.#names.claim(fn.name.slice(fn.name.indexOf('.') + 1), [owner]);
      return { owner, name, target: fn };
    });
  }

  /** Whether the slot's name finds the slot's own target on each of these classes. */
  isFinalFor(slot: Slot, receivers: readonly ClassDef[]): boolean {
    const selector = this.#overridable.get(slot);
    if (!selector) return true;
    return receivers.every((cls) => this.#declarerOf(cls, selector) === slot.owner);
  }

  routeOf(selector: Selector, receivers: ClassSet): Route {
    const known = memoized(this.#routes, selector, () => new Map());
    return memoized(known, receivers, () => this.#findRoute(selector, this.#reached.live(receivers)));
  }

  #ownerOf(fn: IrFunction): ClassDef | undefined {
    const [first] = fn.parameters;
    if (fn.kind !== 'plain' || fn.isRoot || fn.isGenerator || first?.role !== 'receiver') return undefined;
    const owner = first.type.kind === 'Interface' ? first.type.class : undefined;
    return owner && !this.#aboveNatives.has(owner) && !this.#shapes.isReplaced(owner) ? owner : undefined;
  }

  #findRoute(selector: Selector, classes: readonly ClassDef[]): Route {
    const cases = new Map<IrFunction, ClassDef[]>();
    const ofInstances = new Set<IrFunction>();
    for (const cls of classes) {
      const target = this.#module.lookUp(cls, selector);
      if (target && cls.isNative) memoized(cases, target, () => []).push(cls);
      else if (target) ofInstances.add(target);
    }
    const [last] = ofInstances.size > 0 ? ofInstances : [...cases.keys()].slice(-1);
    if (!last || ofInstances.size > 1 || this.#ownerOf(last)) return { cases, otherwise: 'property' };
    cases.delete(last);
    return { cases, otherwise: last };
  }

  #addSlots(selector: Selector, receiverSets: ReadonlySet<ClassSet>): void {
    const declarers = new Set<ClassDef>();
    const owners = new Set<ClassDef>();
    const shapes = new Set<SharedShape>();
    for (const receivers of receiverSets) {
      if (this.routeOf(selector, receivers).otherwise !== 'property') continue;
      for (const cls of this.#reached.live(receivers)) {
        const declarer = cls.isNative ? undefined : this.#declarerOf(cls, selector);
        if (!declarer) continue;
        declarers.add(declarer);
        const shape = this.#shapes.of(cls);
        if (shape && !shape.base.superclassChain().includes(declarer)) shapes.add(shape);
        else owners.add(declarer);
      }
    }
    const name = this.selectorName(selector, [...owners, ...[...shapes].flatMap(({ members }) => members)]);
    for (const shape of shapes) {
      const cases = new Map<IrFunction, ClassDef[]>();
      for (const cls of shape.members) {
        const declarer = this.#declarerOf(cls, selector);
        const target = declarer && declarers.has(declarer) && this.#module.lookUp(cls, selector);
        if (target) memoized(cases, target, () => []).push(cls);
      }
      this.sharedSlots.push({ shape, name, cases });
    }
    for (const owner of owners) {
      const target = this.#module.lookUp(owner, selector);
      if (!target) continue;
      const slot = { owner, name, target };
      this.slots.push(slot);
      this.#overridable.set(slot, selector);
      if (this.#ownerOf(target) === owner && !this.#homes.has(target)) this.#homes.set(target, slot);
    }
  }

  #declarerOf(cls: ClassDef, selector: Selector): ClassDef | undefined {
    return cls.superclassChain().find((above) => this.#module.methodsOf(above).has(selector));
  }
}
