export const RESERVED_WORDS: readonly string[] =
  `arguments async await break case catch class const continue debugger
  default delete do else enum eval export extends false finally for function if implements import in Infinity
  instanceof interface let NaN new null of package private protected public return static super switch this throw
  true try typeof undefined var void while with yield`.split(/\s+/);

export function isIdentifier(text: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(text);
}

const OPERATOR_WORDS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    '+': 'plus',
    '-': 'minus',
    'unary-': 'negate',
    '*': 'times',
    '/': 'divide',
    '~/': 'truncatingDivide',
    '%': 'modulo',
    '==': 'equals',
    '<': 'less',
    '<=': 'lessOrEqual',
    '>': 'greater',
    '>=': 'greaterOrEqual',
    '&': 'and',
    '|': 'or',
    '^': 'xor',
    '~': 'complement',
    '<<': 'shiftLeft',
    '>>': 'shiftRight',
    '>>>': 'shiftRightUnsigned',
    '[]': 'at',
    '[]=': 'setAt',
  }),
);

/** An identifier that recalls a name of the IR: `Foo.size=` gives `Foo_set_size`, and `Foo.+` `Foo_plus`. */
export function identifierFor(text: string): string {
  if (isIdentifier(text)) return text;
  const words = text
    .replaceAll(/@[^.#=]*/g, '')
    .split(/[.#]/)
    .map((word) => OPERATOR_WORDS.get(word) ?? word.replace(/^(.*)=$/, 'set_$1'));
  const joined = words
    .join('_')
    .replaceAll(/[^\w$]+/g, '_')
    .replace(/(?<=.)_$/, '');
  return isIdentifier(joined) ? joined : `_${joined}`;
}

/** Hands out distinct names, and takes back those of a scope that has ended. */
export class NameScope {
  /** A freed name keeps its entry: V8 slows down when a large table has one key deleted again and again. */
  readonly #isTaken = new Map<string, boolean>();
  readonly #lastSuffix = new Map<string, number>();
  readonly #given: { readonly name: string; readonly hint: string; readonly suffixBefore: number }[] = [];

  constructor(taken: Iterable<string>) {
    for (const name of taken) this.#isTaken.set(name, true);
  }

  /** `hint`, which is an identifier, or the like with a number. */
  fresh(hint: string): string {
    const suffixBefore = this.#lastSuffix.get(hint) ?? 1;
    const stem = /\d$/.test(hint) ? `${hint}_` : hint;
    let suffix = suffixBefore;
    let name = hint;
    while (this.#isTaken.get(name)) name = `${stem}${++suffix}`;
    this.#isTaken.set(name, true);
    this.#lastSuffix.set(hint, suffix);
    this.#given.push({ name, hint, suffixBefore });
    return name;
  }

  within<Result>(action: () => Result): Result {
    const start = this.#given.length;
    const result = action();
    for (const { name, hint, suffixBefore } of this.#given.splice(start).reverse()) {
      this.#isTaken.set(name, false);
      this.#lastSuffix.set(hint, suffixBefore);
    }
    return result;
  }
}
