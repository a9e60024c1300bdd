/** The arguments of a call, in the order in which they are passed. */
export interface Shape {
  readonly typeCount: number;
  readonly positionalCount: number;
  /** Sorted. */
  readonly names: readonly string[];
}

export const NO_ARGUMENTS: Shape = { typeCount: 0, positionalCount: 0, names: [] };

export function argumentCount({ typeCount, positionalCount, names }: Shape): number {
  return typeCount + positionalCount + names.length;
}

export function shapeKey({ typeCount, positionalCount, names }: Shape): string {
  return `<${typeCount}>(${positionalCount})${JSON.stringify(names)}`;
}

export interface SelectorInfo {
  /** A setter's shape is one positional argument, a getter's none. */
  readonly access: 'method' | 'getter' | 'setter';
  /** A private name carries its library after an `@`. An operator is its symbol, or `unary-`. */
  readonly name: string;
  readonly shape: Shape;
  /** A dynamic selector has entries of its own, which check every argument. */
  readonly isDynamic: boolean;
}

/** The key of a method table, interned by `Module.selector`. Its entries take exactly its shape. */
export class Selector implements SelectorInfo {
  readonly access: SelectorInfo['access'];
  readonly name: string;
  readonly shape: Shape;
  readonly isDynamic: boolean;

  /** @internal */
  constructor(info: SelectorInfo) {
    this.access = info.access;
    this.name = info.name;
    this.shape = info.shape;
    this.isDynamic = info.isDynamic;
  }
}
