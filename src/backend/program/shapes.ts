/**
 * Decides which classes share one JavaScript class. V8 keeps a quick path for up to four shapes at each place that reads a
 * property, and past that looks the property up in a hash table. So where more classes can arrive, those of one layout are
 * given one shape, with a number in each instance that tells them apart. That makes the output harder to read, so it is
 * done only if it brings the place down to four shapes.
 */
import { expandClass } from '../../ir/layout.ts';
import type { Module } from '../../ir/module.ts';
import type { ClassDef, Field } from '../../ir/types/declarations.ts';
import { isRecordClass } from '../../ir/types/records.ts';
import type { Type } from '../../ir/types/type.ts';
import { at, fault } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import type { ClassSet, ReachedCode } from './reached-code.ts';

export const MOST_POLYMORPHIC = 4;

/** A test takes a set of members as the bits of a small integer. */
const MOST_MEMBERS = 30;

/** The property that holds an instance's index among the members of its shape. */
export const CLASS_PROPERTY = '$class';

export interface SharedShape {
  readonly isShared: true;
  readonly members: readonly ClassDef[];
  /** Their lowest common superclass. The shape inherits from it, and stands in for the classes below it. */
  readonly base: ClassDef;
}

export function isSharedShape(maker: ClassDef | SharedShape): maker is SharedShape {
  return 'isShared' in maker;
}

export class SharedShapes {
  readonly all: SharedShape[] = [];
  readonly #module: Module;
  readonly #shapes = new Map<ClassDef, SharedShape>();
  readonly #replaced = new Set<ClassDef>();
  /** The fields that lie in one place of some shape, and so need one name. */
  readonly #overlaid = new Map<Field, Set<Field>>();

  constructor(module: Module, reached: ReachedCode) {
    this.#module = module;
    const places = new Set<ClassSet>(reached.accessed);
    for (const [selector, receiverSets] of reached.calls) {
      // Nearly every class has the members of `Object`, though few come to any one call.
      if (module.lookUp(module.types.core.Object, selector)) continue;
      for (const receivers of receiverSets) places.add(receivers);
    }
    const crowded = [...places]
      .map((classes) => reached.live(classes))
      .filter((classes) => classes.length > MOST_POLYMORPHIC && classes.every((cls) => this.#canShare(cls)));
    for (const classes of crowded.sort((a, b) => b.length - a.length)) this.#share(classes);
  }

  of(cls: ClassDef): SharedShape | undefined {
    return this.#shapes.get(cls);
  }

  /** Whether some of the class's instances lack its prototype, because a shape stands in for it. */
  isReplaced(cls: ClassDef): boolean {
    return this.#replaced.has(cls);
  }

  /** The field, and those that must have the same name. */
  overlaidWith(field: Field): readonly Field[] {
    return [...(this.#overlaid.get(field) ?? [field])];
  }

  #canShare(cls: ClassDef): boolean {
    return !cls.isNative && !isRecordClass(this.#module.types, cls);
  }

  #share(classes: readonly ClassDef[]): void {
    const existing = new Set(classes.flatMap((cls) => this.of(cls) ?? []));
    const free = classes.filter((cls) => !this.of(cls));
    if (existing.size + free.length <= MOST_POLYMORPHIC) return;
    const byLayout = new Map<Type, ClassDef[][]>();
    for (const cls of free) {
      const groups = memoized(byLayout, this.#erasedLayoutOf(cls), () => []);
      const last = groups.at(-1);
      if (last && last.length < MOST_MEMBERS) last.push(cls);
      else groups.push([cls]);
    }
    const groups = [...byLayout.values()].flat();
    if (existing.size + groups.length > MOST_POLYMORPHIC) return;
    for (const members of groups) if (members.length > 1) this.#add(members);
  }

  /** Without names and types, except that a number which V8 may keep unboxed does not share a place with an object. */
  #erasedLayoutOf(cls: ClassDef): Type {
    const { types } = this.#module;
    const { layout } = expandClass(this.#module, cls);
    if (layout.kind !== 'Struct') return fault(`${cls.name} has no fields to share`);
    const fields = layout.fields.map(({ type, mutable }) => {
      const isUnboxed = type === types.double || (mutable && types.isSubtype(type, types.num));
      return { name: '', type: isUnboxed ? types.num : types.dynamic, mutable: false };
    });
    return types.intern({ kind: 'Struct', fields });
  }

  #add(members: readonly ClassDef[]): void {
    const chains = members.map((cls) => cls.superclassChain());
    const base = at(chains, 0).find((cls) => chains.every((chain) => chain.includes(cls)));
    const shape: SharedShape = { isShared: true, members, base: base ?? this.#module.types.core.Object };
    this.all.push(shape);
    for (const cls of members) this.#shapes.set(cls, shape);
    const inherited = shape.base.superclassChain();
    for (const cls of chains.flat()) if (!inherited.includes(cls)) this.#replaced.add(cls);

    const layouts = members.map((cls) => this.#module.allFieldsOf(cls));
    for (const index of at(layouts, 0).keys()) {
      const fields = new Set(layouts.flatMap((layout) => this.overlaidWith(at(layout, index))));
      for (const field of fields) this.#overlaid.set(field, fields);
    }
  }
}
