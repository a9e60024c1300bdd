type StateName = 'none' | 'fields' | 'globals' | 'listElements' | 'listLengths' | 'native' | 'world' | 'all';

/** The kinds of state that an instruction can change or depend on, as bits. The numbers may change. */
export const State = Object.freeze<Record<StateName, number>>({
  none: 0,
  /** Mutable fields, cells among them. */
  fields: 1,
  globals: 2,
  listElements: 4,
  listLengths: 8,
  /** Whatever else intrinsics keep: the contents of JavaScript maps, the flags of lists. */
  native: 16,
  /** Output and the clock. */
  world: 32,
  all: 63,
});

export interface Effects {
  readonly changes: number;
  readonly dependsOn: number;
  readonly canThrow: boolean;
  /**
   * It may overflow the stack or the length of a string. That does not keep it alive or order it, as `canThrow`
   * would, but inside a `try` it needs a `Guard`.
   */
  readonly canOverflow: boolean;
  /** Each execution gives a new identity: it may be dropped if unused, but never merged or repeated. */
  readonly allocates: boolean;
  /** It is valid only under the conditions that lead to its block, so it may not move up. */
  readonly pinned: boolean;
}

export function effects(some: Partial<Effects> = {}): Effects {
  return {
    changes: State.none,
    dependsOn: State.none,
    canThrow: false,
    canOverflow: false,
    allocates: false,
    pinned: false,
    ...some,
  };
}

export const PURE: Effects = effects();
export const MAY_THROW: Effects = effects({ canThrow: true });
export const MAY_OVERFLOW: Effects = effects({ canOverflow: true });
export const ALLOCATES: Effects = effects({ allocates: true, canOverflow: true });
export const PINNED: Effects = effects({ pinned: true });
export const ANYTHING: Effects = effects({ changes: State.all, dependsOn: State.all, canThrow: true });

/** Whether an instruction must run even when nothing uses its result. */
export function isObservable({ changes, canThrow }: Effects): boolean {
  return changes !== State.none || canThrow;
}

/** Whether an instruction can send control to a handler. */
export function needsGuard({ canThrow, canOverflow }: Effects): boolean {
  return canThrow || canOverflow;
}
