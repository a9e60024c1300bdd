/** Where type flow starts to merge what it would otherwise tell apart. Any limits give sound results. */
export interface TypeFlowLimits {
  /** How many kinds of objects one value can hold before they become a mixture. */
  readonly values: number;
  /**
   * How many choices of type arguments one function is analysed for. It also bounds the other things that are made once
   * for each of many cases, such as the mixtures of one static type.
   */
  readonly contexts: number;
}

export const DEFAULT_LIMITS: TypeFlowLimits = { values: 32, contexts: 48 };

/** The options with which a pass lets its user set the limits: see `typeFlowFor`. */
export const typeFlowOptions = {
  values: {
    default: DEFAULT_LIMITS.values,
    summary: 'how many kinds of objects one value can hold before they become a mixture',
  },
  contexts: {
    default: DEFAULT_LIMITS.contexts,
    summary: 'how many choices of type arguments one function is analysed for',
  },
} as const;

/** The first keys that are asked for get an entry each. All later ones share one. */
export class Variants<Key, Variant> {
  readonly #own = new Map<Key, Variant>();
  readonly #limit: number;
  #shared: Variant | undefined = undefined;

  constructor(limit: number) {
    this.#limit = limit;
  }

  all(): Variant[] {
    return this.#shared ? [...this.#own.values(), this.#shared] : [...this.#own.values()];
  }

  /** The entry that the key has been given, or would share. */
  find(key: Key): Variant | undefined {
    return this.#own.get(key) ?? (this.#own.size >= this.#limit ? this.#shared : undefined);
  }

  get(key: Key, make: (isShared: boolean) => Variant): Variant {
    const known = this.#own.get(key);
    if (known) return known;
    if (this.#own.size >= this.#limit) return this.shared(make);
    const variant = make(false);
    this.#own.set(key, variant);
    return variant;
  }

  shared(make: (isShared: boolean) => Variant): Variant {
    this.#shared ??= make(true);
    return this.#shared;
  }
}
