import type { Type } from '../../../ir/types/type.ts';
import type { Note } from '../../../support/diagnostics.ts';
import { fault } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type { MemberElement } from '../../declarations/elements.ts';
import type * as ast from '../../syntax/ast.ts';
import {
  type Facts,
  type FlowState,
  type FlowValue,
  negate,
  type Outcomes,
  type Reference,
  unreachable,
} from './facts.ts';
import { FlowGraph } from './graph.ts';
import { areDisjointByNull, factor, isPromotion, promoteByTest, promoteByWrite } from './promotion.ts';

/** What reads, writes and tests tell about variables and fields. A variable is known by its declaration. */
export class FlowAnalysis extends FlowGraph {
  readonly thisReference: Reference = {
    slot: undefined,
    version: {},
    obstacle: () => ({ message: "'this' is never promoted; copy it to a local variable first" }),
  };
  readonly superReference: Reference = { slot: undefined, version: {} };
  /** A stale condition variable has been read, so no promotion of a field is certain from here on. */
  #distrustsFields = false;

  declare(name: ast.Identifier, isAssigned: boolean): void {
    this.state = this.stateWith(this.freshFacts(this.newSlot(name), {}, isAssigned));
  }

  /** Declares a variable with its first value. `declared` is its type, if one is written. */
  initialize(name: ast.Identifier, value: FlowValue, declared: Type | undefined, isFinal: boolean): void {
    const { system } = this;
    const outcomes = declared || this.language.has('untypedConditionVariables') ? value.outcomes : undefined;
    const facts = this.freshFacts(this.newSlot(name), { outcomes });
    let promoted: Type | undefined;
    if (!declared && system.demote(value.type) !== value.type) promoted = value.type;
    if (declared && !isFinal) {
      promoted = promoteByWrite(
        system,
        this.language,
        { declared, current: declared, written: value.type },
        [],
      );
    }
    this.state = this.stateWith(promoted ? { ...facts, promotions: [promoted] } : facts);
  }

  variable(name: ast.Identifier): Facts {
    const slot = this.slotOf(name) ?? fault(`'${name.name}' has not been declared`);
    return this.factsOf(slot) ?? this.freshFacts(slot, {});
  }

  /** `isShared` tells that the function which declares the variable may run between two steps of this one. */
  read(name: ast.Identifier, declared: Type, isShared = false): FlowValue {
    const facts = this.variable(name);
    const { slot, promotions, version } = facts;
    const mayBeStale = facts.mayBeStale || (isShared && this.writesAnywhere.written.has(name));
    if (mayBeStale && version?.outcomes) this.#distrustsFields = true;
    return {
      type: promotions.at(-1) ?? declared,
      reference: { slot, version: version ?? {}, mayBeStale, obstacle: () => variableObstacle(name, facts) },
      outcomes: version?.outcomes && this.replay(version.outcomes, mayBeStale),
    };
  }

  write(name: ast.Identifier, declared: Type, { type: written, outcomes }: FlowValue, span: Span): void {
    const facts = this.variable(name);
    const assigned = { ...facts, isAssigned: true, isUnassigned: false };
    if (!facts.version) {
      this.state = this.stateWith(assigned);
      return;
    }
    const kept = facts.promotions.filter((type) => this.system.types.isSubtype(written, type));
    const current = kept.at(-1) ?? declared;
    const promoted = promoteByWrite(this.system, this.language, { declared, current, written }, facts.tested);
    const promotions = promoted ? [...kept, promoted] : kept;
    const forgetsTests = !this.#isSound && promotions.length === 0 && facts.promotions.length > 0;
    this.state = this.stateWith({
      ...assigned,
      promotions,
      tested: forgetsTests ? [] : facts.tested,
      // The `finally` block may have made a closure that assigns it.
      mayBeStale: facts.mayBeStale && this.writesAnywhere.captured.has(name),
      version: { outcomes },
      demotedAt: kept.length < facts.promotions.length ? span : facts.demotedAt,
    });
  }

  /** Gives `to` all that is known of `from`, whose value it has. */
  copy(from: ast.Identifier, to: ast.Identifier): void {
    this.state = this.stateWith({ ...this.variable(from), slot: this.slotOf(to) ?? this.newSlot(to) });
  }

  /** A hidden final variable that holds `value`. */
  hold(value: FlowValue): Reference {
    return {
      slot: this.newSlot(),
      version: value.reference?.version ?? {},
      mayBeStale: value.reference?.mayBeStale,
    };
  }

  /** `value`, which was read earlier, as it is promoted now. Nothing if it can't be, or has been assigned since. */
  follow({ type, reference }: FlowValue): FlowValue | undefined {
    if (!reference?.slot) return undefined;
    const facts = this.factsOf(reference.slot);
    if (facts && facts.version !== reference.version) return undefined;
    const promoted = facts?.promotions.at(-1);
    return { type: promoted && this.system.types.isSubtype(promoted, type) ? promoted : type, reference };
  }

  /** Reads `member`, whose type is `declared`, from `target`. */
  readField(target: Reference | undefined, member: MemberElement, declared: Type): FlowValue {
    if (!member.isPromotable || !target) {
      return {
        type: declared,
        reference: { slot: undefined, version: {}, obstacle: () => fieldObstacle(member) },
      };
    }
    target.version.fields ??= new Map();
    // A representation is no field of the value, though it may have the name of one.
    const key = member.extension ? member.irName : member.selectorName;
    const reference = target.version.fields.get(key) ?? { slot: this.newSlot(), version: {} };
    target.version.fields.set(key, reference);
    const promoted = this.factsOf(reference.slot)?.promotions.at(-1);
    // The target may have been promoted since, to a class in which the field is narrower still.
    const type = promoted && this.system.types.isSubtype(promoted, declared) ? promoted : declared;
    return { type, reference: { ...reference, mayBeStale: target.mayBeStale || this.#distrustsFields } };
  }

  /** The states after `value`, which was the last thing checked, turns out true or false. */
  outcomesOf(value: FlowValue): Outcomes {
    return value.outcomes ?? { whenTrue: this.state, whenFalse: this.state };
  }

  always(result: boolean): Outcomes {
    const outcomes = { whenTrue: this.state, whenFalse: unreachable(this.state) };
    return result ? outcomes : negate(outcomes);
  }

  /** `value is tested`. */
  typeTest(value: FlowValue, tested: Type): Outcomes | undefined {
    const { system } = this;
    if (value.type === system.error || system.hasError(tested)) return undefined;
    if (system.isBottom(tested) || this.#areDisjoint(value.type, tested)) return this.always(false);
    const rest = factor(system, value.type, tested);
    if (system.isBottom(rest) && this.#isSound) {
      return { whenTrue: this.state, whenFalse: unreachable(this.#promote(value, undefined, tested)) };
    }
    if (!value.reference?.slot) return undefined;
    const promoted = promoteByTest(system, this.language, value.type, tested);
    const narrowsFailure = !system.isBottom(rest) && isPromotion(system, this.language, value.type, rest);
    return {
      whenTrue: promoted ? this.#promote(value, promoted, tested) : this.state,
      whenFalse: this.#promote(value, narrowsFailure ? rest : undefined, tested),
    };
  }

  /** `value as tested`. */
  cast(value: FlowValue, tested: Type): void {
    if (this.#areDisjoint(value.type, tested)) this.markUnreachable();
    const promoted = promoteByTest(this.system, this.language, value.type, tested);
    if (promoted) this.state = this.#promote(value, promoted, tested);
  }

  /** Whether `value` is null, as `== null`, `??`, `?.` and `!` ask. Null-aware keys are sound in every version. */
  nullTest(value: FlowValue, isSound = this.#isSound): Outcomes {
    const { system, state } = this;
    if (value.type === system.error) return { whenTrue: state, whenFalse: state };
    if (system.isNonNullable(value.type) && isSound) return this.always(false);
    if (system.isNull(value.type)) return this.always(true);
    const nonNull = system.nonNull(value.type);
    return { whenTrue: state, whenFalse: nonNull === value.type ? state : this.#promote(value, nonNull) };
  }

  /** `left == right`, where neither is written `null`. */
  equalityTest(left: FlowValue, right: FlowValue): Outcomes | undefined {
    const { system } = this;
    if (system.isNull(left.type) && system.isNull(right.type)) return this.always(true);
    return this.#areDisjoint(left.type, right.type) ? this.always(false) : undefined;
  }

  /** Older versions allowed for null in a non-nullable type, which code without null safety could put there. */
  get #isSound(): boolean {
    return this.language.has('soundFlowAnalysis');
  }

  #areDisjoint(a: Type, b: Type): boolean {
    return this.#isSound && areDisjointByNull(this.system, a, b);
  }

  #promote({ reference }: FlowValue, promoted: Type | undefined, tested?: Type): FlowState {
    if (!reference?.slot) return this.state;
    const facts = this.factsOf(reference.slot) ?? this.freshFacts(reference.slot, reference.version);
    if (facts.version !== reference.version) return this.state;
    return this.stateWith({
      ...facts,
      promotions: promoted ? [...facts.promotions, promoted] : facts.promotions,
      tested: tested && !facts.tested.includes(tested) ? [...facts.tested, tested] : facts.tested,
    });
  }
}

function variableObstacle({ name, span }: ast.Identifier, facts: Facts): Note | undefined {
  if (!facts.version) return { message: `'${name}' can't be promoted, because a closure assigns it`, span };
  if (!facts.demotedAt) return undefined;
  return { message: `'${name}' lost its promotion when it was assigned here`, span: facts.demotedAt };
}

function fieldObstacle(member: MemberElement): Note | undefined {
  const because = (reason: string): Note => ({
    message: `a test can't promote '${member.name}', because ${reason}; copy it to a local variable first`,
    span: member.library.isPlatform ? undefined : member.span,
  });
  if (member.isPromotable) return undefined;
  if (member.kind !== 'variable') return because('it is a getter');
  if (!member.name.startsWith('_')) return because('it is a public field');
  if (!member.library.version.has('fieldPromotion'))
    return because(`its library has the language version ${member.library.version.text}`);
  return because(member.isFinal ? 'a getter or a mutable field has the same name' : 'it is not final');
}
