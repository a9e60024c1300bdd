import type { Type } from '../../../ir/types/type.ts';
import type { Note } from '../../../support/diagnostics.ts';
import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Trie } from './trie.ts';

/** What is known at one point of a body. It is immutable, and cheap to keep. */
export interface FlowState {
  /**
   * How many dead ends lie behind this point: none if it can be reached. Counting them lets code
   * that is dead as a whole still tell its own live branches from its dead ones.
   */
  readonly deadEnds: number;
  readonly facts: Trie<Facts>;
}

/** The states that follow a condition. */
export interface Outcomes {
  readonly whenTrue: FlowState;
  readonly whenFalse: FlowState;
}

/** Something that can be promoted: a variable, or a field of one value. */
export interface Slot {
  readonly key: number;
  /** Absent for a field. */
  readonly declaration: ast.Identifier | undefined;
}

/** Stands for one value. A variable gets a new version whenever it may have changed. */
export interface Version {
  /** What the value tells, if it is a condition's: `final ok = x != null`. */
  readonly outcomes?: Outcomes | undefined;
  /** The value's promotable fields that have been read, by selector name. */
  fields?: Map<string, { readonly slot: Slot; readonly version: Version }>;
}

/** One function literal, as seen from inside. */
export interface Closure {
  /** What is left in here of the facts that were established outside. */
  readonly entered: Map<Facts, Facts>;
}

export interface Facts {
  readonly slot: Slot;
  /** Each is a proper subtype of the one before. */
  readonly promotions: readonly Type[];
  /** An assignment promotes to these types. */
  readonly tested: readonly Type[];
  readonly isAssigned: boolean;
  readonly isUnassigned: boolean;
  /** Absent once a closure may write the variable, after which it is never promoted. */
  readonly version: Version | undefined;
  /** The assignment that last undid a promotion. */
  readonly demotedAt: Span | undefined;
  /** A `finally` block on the way here may have assigned it, which Dart overlooks. */
  readonly mayBeStale: boolean;
  /** Where these facts were established. */
  readonly closure: Closure | undefined;
}

/** An expression that names a value which flow analysis follows. */
export interface Reference {
  /** Absent if it cannot be promoted itself, though its fields may. */
  readonly slot: Slot | undefined;
  readonly version: Version;
  /**
   * Dart's rules are unsound here: the value may have been replaced since it was promoted, or since its fields
   * were. A read that relies on a promotion must check it.
   */
  readonly mayBeStale?: boolean | undefined;
  /** Why a test may have failed to promote it. */
  readonly obstacle?: (() => Note | undefined) | undefined;
}

/** What flow analysis needs to know of an expression that has just been checked. */
export interface FlowValue {
  /** Its static type, which may be promoted: `T & int`. */
  readonly type: Type;
  readonly reference?: Reference | undefined;
  readonly outcomes?: Outcomes | undefined;
}

export function unreachable({ deadEnds, facts }: FlowState): FlowState {
  return { deadEnds: deadEnds + 1, facts };
}

export function negate({ whenTrue, whenFalse }: Outcomes): Outcomes {
  return { whenTrue: whenFalse, whenFalse: whenTrue };
}

export function union(a: readonly Type[], b: readonly Type[]): readonly Type[] {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  if (shorter === longer || shorter.every((type, index) => type === longer[index])) return longer;
  return [...new Set([...a, ...b])];
}

export function intersection(a: readonly Type[], b: readonly Type[]): readonly Type[] {
  return a.every((type) => b.includes(type)) ? a : a.filter((type) => b.includes(type));
}
