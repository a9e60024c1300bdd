/** The version that brought each feature which changes what older code means, or whether it is valid. */
const ARRIVALS = {
  classModifiers: [3, 0],
  fieldPromotion: [3, 2],
  wildcards: [3, 7],
} as const;

/** The version of Dart that a library is written in. */
export class LanguageVersion {
  readonly #major: number;
  readonly #minor: number;

  /** As a package's configuration writes it: `3.4`. The default is the latest. */
  constructor(text = '3.12') {
    [this.#major = 3, this.#minor = 0] = text.split('.').map(Number);
  }

  get isSupported(): boolean {
    return this.#major === 2 ? this.#minor >= 12 : this.#major === 3 && this.#minor <= 12;
  }

  has(feature: keyof typeof ARRIVALS): boolean {
    const [major, minor] = ARRIVALS[feature];
    return this.#major === major ? this.#minor >= minor : this.#major > major;
  }

  /** Whether a variable, type parameter or import prefix of this name binds nothing. */
  isWildcard(name: string): boolean {
    return name === '_' && this.has('wildcards');
  }
}
