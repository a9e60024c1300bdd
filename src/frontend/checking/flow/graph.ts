import type * as ast from '../../syntax/ast.ts';
import type { LanguageVersion } from '../../syntax/language-version.ts';
import type { TypeSystem } from '../types/type-system.ts';
import {
  type Closure,
  type Facts,
  type FlowState,
  intersection,
  type Outcomes,
  type Slot,
  union,
  unreachable,
  type Version,
} from './facts.ts';
import { chainPromotions } from './promotion.ts';
import { insert, lookup, merge } from './trie.ts';
import { type BodySyntax, WriteAnalysis, type Writes } from './writes.ts';

/**
 * Carries facts along the control flow of one body. The checker walks the source in order of
 * execution: it keeps `state` at a fork, sets it at the start of each branch, and joins the ends.
 */
export class FlowGraph {
  state: FlowState = { deadEnds: 0, facts: undefined };
  protected readonly system: TypeSystem;
  protected readonly language: LanguageVersion;
  readonly #root: BodySyntax;
  readonly #slots = new Map<ast.Identifier, Slot>();
  #writeAnalysis: WriteAnalysis | undefined;
  #slotCount = 0;
  #joinCount = 0;
  #closure: Closure | undefined;

  constructor(system: TypeSystem, root: BodySyntax, language: LanguageVersion) {
    this.system = system;
    this.language = language;
    this.#root = root;
  }

  markUnreachable(): void {
    this.state = unreachable(this.state);
  }

  /** The state where two paths meet. An absent one stands for no path. */
  join(a: FlowState | undefined, b: FlowState): FlowState {
    this.#joinCount++;
    if (!a || a === b) return b;
    if (a.deadEnds !== b.deadEnds) return a.deadEnds < b.deadEnds ? a : b;
    const fields: Facts[] = [];
    let facts = merge(a.facts, b.facts, 'neither', (x, y) => {
      const [first, second] = [this.#seenHere(x), this.#seenHere(y)];
      const version = this.#joinVersions([first.version, a], [second.version, b], fields);
      return joinFacts(first, second, version);
    });
    for (const field of fields) facts = insert(facts, field.slot.key, field);
    return { deadEnds: a.deadEnds, facts };
  }

  /** Forgets what `part` may change, where control can arrive from anywhere inside it. */
  forgetWritesIn(part: object): void {
    const writes = this.#writes.within(part);
    for (const name of writes?.written ?? []) this.#forget(name, writes?.captured.has(name) ?? false);
  }

  /** Checks code that may run at any later time, or never. */
  inClosure<T>(part: object, check: () => T): T {
    for (const name of this.#writes.within(part)?.written ?? []) this.#forget(name, true);
    const [state, closure] = [this.state, this.#closure];
    this.#closure = { entered: new Map() };
    const result = check();
    [this.state, this.#closure] = [state, closure];
    return result;
  }

  /** Leaves a loop by `exit`, keeping the types that were tested on the way to `endOfBody`. */
  leaveLoop(exit: FlowState, endOfBody: FlowState): void {
    const facts = merge(exit.facts, endOfBody.facts, 'first', (x, y) => {
      const tested = union(x.tested, y.tested);
      return tested === x.tested ? x : { ...x, tested };
    });
    this.state = { deadEnds: exit.deadEnds, facts };
  }

  /**
   * Checks a `finally` block from the current state, and goes on from `afterTry` with what it taught.
   * `jumps` hold the states of the jumps that leave through it.
   */
  inFinally<T>(
    block: ast.Block,
    afterTry: FlowState,
    jumps: readonly { state: FlowState | undefined }[],
    check: () => T,
  ): T {
    const [beforeFinally, joinCount] = [this.state, this.#joinCount];
    const result = check();
    if (this.state === beforeFinally && this.#joinCount === joinCount) {
      this.state = afterTry;
      return result;
    }
    if (this.state.deadEnds === beforeFinally.deadEnds)
      for (const jump of jumps) jump.state &&= this.#markStale(jump.state, block);
    this.#leaveFinally(afterTry, beforeFinally);
    return result;
  }

  /** Dart lets a jump keep its promotions whatever the `finally` block assigns, which is unsound. */
  #markStale(jump: FlowState, block: ast.Block): FlowState {
    let { facts } = jump;
    for (const name of this.#writes.within(block)?.written ?? []) {
      const slot = this.#slots.get(name);
      const known = slot && this.factsOf(slot, jump);
      if (known) facts = insert(facts, known.slot.key, { ...known, mayBeStale: true });
    }
    return { deadEnds: jump.deadEnds, facts };
  }

  #leaveFinally(afterTry: FlowState, beforeFinally: FlowState): void {
    const facts = merge(afterTry.facts, this.state.facts, 'either', (x, y) => {
      const [tried, last] = [this.#seenHere(x), this.#seenHere(y)];
      const isAssigned = tried.isAssigned || last.isAssigned;
      const before = this.factsOf(last.slot, beforeFinally);
      const isUnchanged = last.version !== undefined && (!before || before.version === last.version);
      if (!isUnchanged) return { ...last, isAssigned };
      const [first, second] = this.language.has('soundFlowAnalysis') ? [tried, last] : [last, tried];
      const promotions = chainPromotions(this.system, this.language, first.promotions, second.promotions);
      return {
        ...last,
        isAssigned,
        promotions,
        mayBeStale: tried.mayBeStale || last.mayBeStale,
        version: tried.version,
      };
    });
    this.state = { deadEnds: afterTry.deadEnds + this.state.deadEnds - beforeFinally.deadEnds, facts };
  }

  /**
   * What a condition that was evaluated earlier, and kept in a variable, still tells. If that variable
   * `mayBeStale`, it tells only what a read can check: promotions.
   */
  protected replay({ whenTrue, whenFalse }: Outcomes, mayBeStale: boolean): Outcomes {
    const liveliest = Math.min(whenTrue.deadEnds, whenFalse.deadEnds);
    const rebase = (earlier: FlowState): FlowState => {
      const facts = merge(this.state.facts, earlier.facts, 'either', (x, y) => {
        const [now, then] = [this.#seenHere(x), this.#seenHere(y)];
        const isUnchanged = now.version !== undefined && now.version === then.version;
        return {
          ...now,
          promotions: isUnchanged
            ? chainPromotions(this.system, this.language, then.promotions, now.promotions)
            : now.promotions,
          tested: union(now.tested, then.tested),
          isAssigned: now.isAssigned || (then.isAssigned && !mayBeStale),
          mayBeStale: now.mayBeStale || mayBeStale,
        };
      });
      return { deadEnds: this.state.deadEnds + (mayBeStale ? 0 : earlier.deadEnds - liveliest), facts };
    };
    return { whenTrue: rebase(whenTrue), whenFalse: rebase(whenFalse) };
  }

  /** The variables that the body assigns anywhere, and those that a closure in it does. */
  protected get writesAnywhere(): Writes {
    return this.#writes.anywhere;
  }

  protected newSlot(declaration?: ast.Identifier): Slot {
    const slot = { key: this.#slotCount++, declaration };
    if (declaration) this.#slots.set(declaration, slot);
    return slot;
  }

  protected slotOf(declaration: ast.Identifier): Slot | undefined {
    return this.#slots.get(declaration);
  }

  protected factsOf(slot: Slot, state = this.state): Facts | undefined {
    const facts = lookup(state.facts, slot.key);
    return facts && this.#seenHere(facts);
  }

  protected freshFacts(slot: Slot, version: Version, isAssigned = true): Facts {
    return {
      slot,
      promotions: [],
      tested: [],
      isAssigned,
      isUnassigned: !isAssigned,
      version,
      demotedAt: undefined,
      mayBeStale: false,
      closure: this.#closure,
    };
  }

  protected stateWith(facts: Facts): FlowState {
    return { deadEnds: this.state.deadEnds, facts: insert(this.state.facts, facts.slot.key, facts) };
  }

  get #writes(): WriteAnalysis {
    this.#writeAnalysis ??= new WriteAnalysis(this.#root);
    return this.#writeAnalysis;
  }

  #forget(name: ast.Identifier, isCaptured: boolean): void {
    const slot = this.#slots.get(name);
    const facts = slot && this.factsOf(slot);
    if (facts) this.state = this.stateWith(afterUnknownWrite(facts, isCaptured));
  }

  /**
   * A closure cannot rely on a variable that is assigned anywhere. That is applied to each variable
   * as it is looked at, so that entering a closure costs nothing.
   */
  #seenHere(facts: Facts): Facts {
    const closure = this.#closure;
    const { declaration } = facts.slot;
    if (!closure || !declaration || facts.closure === closure) return facts;
    const { written, captured } = this.writesAnywhere;
    if (!written.has(declaration)) return facts;
    const entered = closure.entered.get(facts) ?? {
      ...afterUnknownWrite(facts, captured.has(declaration)),
      closure,
    };
    closure.entered.set(facts, entered);
    return entered;
  }

  /** A value that is one of two. Its fields are promoted as far as both are: `fields` gets their facts. */
  #joinVersions(
    [a, stateOfA]: readonly [Version | undefined, FlowState],
    [b, stateOfB]: readonly [Version | undefined, FlowState],
    fields: Facts[],
  ): Version | undefined {
    if (!a || !b) return undefined;
    if (a === b) return a;
    const joined: Version = {};
    for (const [name, x] of a.fields ?? []) {
      const y = b.fields?.get(name);
      if (!y) continue;
      const slot = this.newSlot();
      const version = this.#joinVersions([x.version, stateOfA], [y.version, stateOfB], fields) ?? {};
      joined.fields = (joined.fields ?? new Map()).set(name, { slot, version });
      const [first, second] = [this.factsOf(x.slot, stateOfA), this.factsOf(y.slot, stateOfB)];
      if (first && second) fields.push({ ...joinFacts(first, second, version), slot });
    }
    return joined;
  }
}

function joinFacts(a: Facts, b: Facts, version: Version | undefined): Facts {
  const promotions = intersection(a.promotions, b.promotions);
  const joined: Facts = {
    slot: a.slot,
    promotions,
    mayBeStale: a.mayBeStale || b.mayBeStale,
    tested: union(a.tested, b.tested),
    isAssigned: a.isAssigned && b.isAssigned,
    isUnassigned: a.isUnassigned && b.isUnassigned,
    version,
    demotedAt: a.demotedAt ?? b.demotedAt,
    closure: a.closure,
  };
  const saysTheSame = (facts: Facts): boolean =>
    facts.version === version &&
    facts.mayBeStale === joined.mayBeStale &&
    facts.promotions.length === joined.promotions.length &&
    facts.tested.length === joined.tested.length &&
    facts.isAssigned === joined.isAssigned &&
    facts.isUnassigned === joined.isUnassigned;
  return [a, b].find(saysTheSame) ?? joined;
}

function afterUnknownWrite(facts: Facts, isCaptured: boolean): Facts {
  const version = isCaptured || !facts.version ? undefined : {};
  return { ...facts, promotions: [], isUnassigned: false, version };
}
