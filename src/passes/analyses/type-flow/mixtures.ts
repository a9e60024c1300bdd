/**
 * Saturation, after Wimmer et al., "Scaling Type-Based Points-to Analysis with Saturation" (PLDI 2024). When a cell holds
 * too many objects, they become the members of a mixture, which flows on as one value. So no set is large, and a cell
 * changes only a few times. Unlike theirs, a mixture has just the objects that came to it, and a cell with a narrower
 * static type gets back the members that fit, one by one if they are few. Primitives are never mixed.
 */

import type { Instruction } from '../../../ir/instruction.ts';
import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { TypeStore } from '../../../ir/types/store.ts';
import type { Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import { memoized } from '../../../support/memoized.ts';
import type { AbstractValue, ValueSet } from './abstract-values.ts';
import { hasMixture, includesAll, setOf, union } from './abstract-values.ts';
import type { Storage, Task } from './cells.ts';
import { Cell } from './cells.ts';
import type { TypeFlowLimits } from './limits.ts';
import { Variants } from './limits.ts';
import type { PartialTypes } from './partial-types.ts';
import type { Worklist } from './worklist.ts';

/** With more mixtures than this, a cell is saturated too. */
const MOST_MIXTURES = 3;
/** Times the limit on values. Larger mixtures have much the same members, and each would be searched for itself. */
const LARGEST_OWN_MIXTURE = 8;

/** Takes some values, and tells whether it wants to hear of more. */
export type Watcher = (values: readonly AbstractValue[]) => boolean;

/** A list that only grows, and those who are told of each of its values once. */
export class Feed {
  readonly values: AbstractValue[] = [];
  #watchers: { readonly watcher: Watcher; told: number }[] = [];

  watch(watcher: Watcher): void {
    this.#watchers.push({ watcher, told: 0 });
  }

  tellWatchers(): void {
    const watchers = this.#watchers;
    this.#watchers = [];
    for (const entry of watchers) {
      const news = this.values.slice(entry.told);
      entry.told = this.values.length;
      if (news.length === 0 || entry.watcher(news)) this.#watchers.push(entry);
    }
  }
}

/** Where objects became too many to follow one by one. */
export interface MixtureOrigin {
  readonly storage: Storage | undefined;
  /** The instruction that brought the last of them, if one did. */
  readonly instruction: Instruction | undefined;
}

/** Many abstract values, which type flow follows as one. None is a primitive. */
export class Mixture {
  readonly kind = 'mixed';
  /** Negative, so that mixtures sort first. @internal */
  readonly id: number;
  /** A type that every member may have. A cell of a supertype takes the mixture whole. @internal */
  readonly bound: Type;
  readonly origin: MixtureOrigin;
  /** The one cell that fills it. Absent if many share it. @internal */
  readonly home: Cell | undefined;
  /** The tasks to run again when it gains members. @internal */
  readonly readers = new Set<Task>();
  /** The mixtures that have come to it. Their later members follow, if they fit its home. @internal */
  readonly parts = new Set<Mixture>();
  readonly #types: TypeStore;
  readonly #known = new Set<AbstractValue>();
  /** Each member is under its class and all its supertypes. */
  readonly #feeds = new Map<ClassDef, Feed>();

  /** @internal */
  constructor(types: TypeStore, id: number, bound: Type, origin: MixtureOrigin, home: Cell | undefined) {
    this.home = home;
    this.#types = types;
    this.id = id;
    this.bound = bound;
    this.origin = origin;
  }

  get members(): readonly AbstractValue[] {
    return this.feedOf(this.#types.core.Object).values;
  }

  /** The members that a test for the type does not reject by their class alone. */
  candidatesFor(type: Type): readonly AbstractValue[] {
    return this.feedOf(classAbove(this.#types, type)).values;
  }

  /** Whether a cell that holds this mixture can do without the value. @internal */
  covers(value: AbstractValue | Mixture, cell: Cell): boolean {
    if (value.kind !== 'mixed') return this.#known.has(value);
    return this.parts.has(value) && (!this.home || this.home === cell);
  }

  /** @internal */
  feedOf(cls: ClassDef): Feed {
    return memoized(this.#feeds, cls, () => new Feed());
  }

  /** @internal */
  add(value: AbstractValue, work: Worklist): void {
    if (this.#known.has(value)) return;
    this.#known.add(value);
    for (const cls of this.#types.supertypesOf(value.cls).keys()) {
      const feed = this.feedOf(cls);
      feed.values.push(value);
      work.announce(feed);
    }
  }
}

function isCovered(value: AbstractValue | Mixture, by: ValueSet, cell: Cell): boolean {
  for (const other of by) {
    if (other.kind !== 'mixed') return false;
    if (other.covers(value, cell)) return true;
  }
  return false;
}

/** A class that all the objects of a type implement. */
function classAbove({ core }: TypeStore, type: Type): ClassDef {
  const inner = withoutQuestionMark(type);
  if (inner.kind === 'Interface') return inner.class;
  return inner.kind === 'Signature' ? core.Function : inner.kind === 'Tuple' ? core.Record : core.Object;
}

/** Makes mixtures, and decides what a cell holds when one is involved. */
export class Saturation {
  readonly #types: TypeStore;
  readonly #partial: PartialTypes;
  readonly #work: Worklist;
  readonly #limits: TypeFlowLimits;
  readonly #mixtures = {
    filtered: new Map<Type, Variants<Cell, Mixture>>(),
    open: new Map<Type, Variants<Cell, Mixture>>(),
  };
  readonly #arrived = new Map<Cell, Set<Mixture>>();
  readonly #narrowings = new Map<Mixture, Map<ClassDef, Variants<Type, Cell>>>();
  /** What is narrowed from a mixture was first mixed where that was. */
  readonly #origins = new Map<Cell, MixtureOrigin>();
  #count = 0;

  constructor(types: TypeStore, partial: PartialTypes, work: Worklist, limits: TypeFlowLimits) {
    this.#types = types;
    this.#partial = partial;
    this.#work = work;
    this.#limits = limits;
  }

  /** What a cell holds once these values have come. It is `cell.values` itself if its users need not run again. */
  join(cell: Cell, values: ValueSet): ValueSet {
    const admitted = values.filter((value) => value.kind !== 'mixed' || this.#takesWhole(cell, value));
    const held = cell.values;
    const fresh = admitted.filter((value) => !held.includes(value) && !isCovered(value, held, cell));
    if (fresh.length === 0) return held;
    // Only a new mixture displaces values, and each comes once, or else a cell could change without end.
    for (const value of fresh)
      if (value.kind === 'mixed') memoized(this.#arrived, cell, () => new Set()).add(value);
    const all = union(
      hasMixture(fresh) ? held.filter((value) => !isCovered(value, fresh, cell)) : held,
      fresh,
    );
    const mixtures = all.filter((value) => value.kind === 'mixed');
    const objects = all.filter((value) => value.kind !== 'mixed' && value.kind !== 'primitive');
    if (!cell.mixture && objects.length <= this.#limits.values && mixtures.length <= MOST_MIXTURES)
      return all;

    const saturated = [this.#mix(cell, objects, mixtures), ...all.filter(({ kind }) => kind === 'primitive')];
    return includesAll(held, saturated) && includesAll(saturated, held) ? held : saturated;
  }

  /** A cell that gets the members which may be instances of a type, and perhaps more. Nothing, if the whole mixture serves. */
  narrow(mixture: Mixture, type: Type): Cell | undefined {
    const types = this.#types;
    const wanted = this.#boundFor(type);
    if (types.isSubtype(mixture.bound, wanted)) return undefined;
    const cls = classAbove(types, wanted);
    const ofMixture = memoized(this.#narrowings, mixture, () => new Map());
    const narrowed = memoized(ofMixture, cls, () => new Variants(this.#limits.contexts)).get(
      wanted,
      (isShared) => {
        const cell = new Cell(undefined, isShared ? types.rawType(cls) : wanted, true);
        this.#origins.set(cell, mixture.origin);
        if (!types.isSubtype(mixture.bound, cell.type)) {
          this.watch(mixture, cls, (members) => {
            this.#work.write(cell, setOf(members));
            return true;
          });
        }
        return cell;
      },
    );
    return types.isSubtype(mixture.bound, narrowed.type) ? undefined : narrowed;
  }

  /** Tells of the members that implement a class, present and future, but not before the running task has ended. */
  watch(mixture: Mixture, cls: ClassDef, watcher: Watcher): void {
    const feed = mixture.feedOf(cls);
    feed.watch(watcher);
    this.#work.announce(feed);
  }

  /** If not, the cell has had it already, or gets the members that fit. */
  #takesWhole(cell: Cell, mixture: Mixture): boolean {
    if (this.#arrived.get(cell)?.has(mixture)) return false;
    const narrowed = cell.isFiltered ? this.narrow(mixture, cell.type) : undefined;
    if (narrowed) this.#work.connect(narrowed, cell);
    return !narrowed;
  }

  #boundFor(type: Type): Type {
    const types = this.#types;
    const upper = this.#partial.upperBound(type);
    return upper.kind === 'Descriptor' || types.isTop(upper) ? types.object : withoutQuestionMark(upper);
  }

  /** Puts the values in the mixture of a saturated cell, and gives that. */
  #mix(cell: Cell, objects: readonly AbstractValue[], mixtures: readonly Mixture[]): Mixture {
    const previous = cell.mixture;
    const largest = this.#limits.values * LARGEST_OWN_MIXTURE;
    const isLarge =
      (previous?.members.length ?? 0) + objects.length > largest ||
      mixtures.some(({ members }) => members.length > largest);
    const whole = previous && (!isLarge || !previous.home) ? previous : this.#mixtureFor(cell, isLarge);
    cell.mixture = whole;
    for (const value of objects) whole.add(value, this.#work);
    const inherited = previous && previous !== whole ? [previous, ...previous.parts] : [];
    for (const part of [...mixtures, ...inherited]) this.#include(whole, part);
    return whole;
  }

  /** The first cells of a type get a mixture each, while that is small. All the others share one. */
  #mixtureFor(cell: Cell, isLarge: boolean): Mixture {
    const { object } = this.#types;
    const type = this.#boundFor(cell.type);
    const bound = cell.isFiltered ? type : object;
    const make = (isShared: boolean): Mixture => {
      const origin = cell.mixture?.origin ??
        this.#origins.get(cell) ?? { storage: cell.storage, instruction: this.#work.running };
      const mixture = new Mixture(this.#types, -++this.#count, bound, origin, isShared ? undefined : cell);
      this.watch(mixture, object.class, () => {
        for (const task of mixture.readers) this.#work.add(task);
        return true;
      });
      return mixture;
    };
    const table = this.#mixtures[bound === type ? 'filtered' : 'open'];
    const variants = memoized(table, type, () => new Variants(this.#limits.contexts));
    return isLarge ? variants.shared(make) : variants.get(cell, make);
  }

  #include(whole: Mixture, part: Mixture): void {
    if (whole === part || whole.parts.has(part)) return;
    whole.parts.add(part);
    // At once, since a question about a constant may saturate a cell after the last task has run.
    for (const member of part.members) whole.add(member, this.#work);
    const { home } = whole;
    this.watch(part, this.#types.core.Object, (members) => {
      if (!home) for (const member of members) whole.add(member, this.#work);
      // By way of the cell, which may find the mixture too large, and go over to the shared one.
      else if (home.mixture === whole) this.#work.write(home, setOf(members));
      return !home || home.mixture === whole;
    });
  }
}
