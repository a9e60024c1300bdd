import type { SelectorInfo, Shape } from '../selector.ts';

export const FORMAT_VERSION = 1;

/** What each sort of name may look like without quotes. The printer and the scanner share these. */
export const BareName = {
  /** A class, a variable, a value, a block or a label. `$0` is a hole. */
  simple: /(?!\$\d)[A-Za-z_$][\w$@#]*/y,
  /** A field, or a selector that is no operator. */
  member: /[A-Za-z_$][\w$@#.]*/y,
  operator: /unary-|\[\]=?|==|<<|>>>?|[<>]=?|~\/|[-+*/%&|^~]/y,
  /** A function, a global or an intrinsic. */
  path: /[A-Za-z_$](?:[\w$@#.=+\-*~<>[\]%&|^]|\/(?!\/))*/y,
} as const;

/** The words that mean something of their own where a class or a variable could stand. */
const TYPE_KEYWORDS: ReadonlySet<string> = new Set(['dynamic', 'void', 'Never', 'descriptor', 'required']);

function matchesWhole(pattern: RegExp, name: string): boolean {
  pattern.lastIndex = 0;
  return pattern.test(name) && pattern.lastIndex === name.length;
}

function quote(name: string): string {
  return `'${JSON.stringify(name).slice(1, -1).replaceAll("'", '\\u0027')}'`;
}

export function spell(pattern: RegExp, name: string): string {
  return matchesWhole(pattern, name) ? name : quote(name);
}

export function spellTypeName(name: string): string {
  return TYPE_KEYWORDS.has(name) ? quote(name) : spell(BareName.simple, name);
}

export function spellPath({ name }: { readonly name: string }): string {
  return spell(BareName.path, name);
}

/** `<1>(2, from, to)`: one type argument, two positional arguments and two named ones. */
export function spellShape({ typeCount, positionalCount, names }: Shape): string {
  const labels = names.map((name) => spell(BareName.simple, name));
  const values = positionalCount > 0 ? [positionalCount, ...labels] : labels;
  return `${typeCount > 0 ? `<${typeCount}>` : ''}(${values.join(', ')})`;
}

/** `size`, `size=`, `add(1)`, `add(1) dynamic`. */
export function spellSelector({ access, name, shape, isDynamic }: SelectorInfo): string {
  const isOperator = access === 'method' && shape.typeCount === 0 && matchesWhole(BareName.operator, name);
  const ending = access === 'method' ? spellShape(shape) : access === 'setter' ? '=' : '';
  return `${isOperator ? name : spell(BareName.member, name)}${ending}${isDynamic ? ' dynamic' : ''}`;
}

/** Tells apart things that share a name: `x`, `x.2`, `x.3`. */
export class UniqueSpellings {
  readonly #counts = new Map<string, number>();

  has(spelling: string): boolean {
    return this.#counts.has(spelling);
  }

  /** With `avoidBare`, even the first gets a suffix. */
  claim(spelling: string, avoidBare = false): string {
    let count = this.#counts.get(spelling) ?? (avoidBare ? 1 : 0);
    let unique: string;
    do unique = ++count === 1 ? spelling : `${spelling}.${count}`;
    while (this.#counts.has(unique));
    this.#counts.set(unique, 1).set(spelling, count);
    return unique;
  }
}
