import { Helper } from '../../ir/helpers.ts';
import type { Fragment } from '../../runtime/fragment.ts';
import { fragments, runtimeGlobals } from '../../runtime/fragments.generated.ts';
import { memoized } from '../../support/memoized.ts';
import { Effect, type Expression, type TopLevel, Variable } from '../js/ast.ts';
import { call, name } from '../js/build.ts';

const FRAGMENTS: ReadonlyMap<string, Fragment> = new Map(
  fragments.map((fragment) => [fragment.name, fragment]),
);

/** The fragments that a module needs only if it has two others: one that makes a kind of type, and one that looks at types. */
const JOINTS: readonly (readonly [joint: string, maker: string, user: string])[] = [
  ['comparesSignatures', 'signature', 'isSubtype'],
  ['printsSignatures', 'signature', 'typeToString'],
  ['printsRecords', 'recordType', 'typeToString'],
];

/** Keeps track of the fixed names that a module uses: fragments of the runtime, and JavaScript's globals. */
export class RuntimeLinker {
  readonly #references = new Map<string, Expression>();
  readonly #linked = new Set<string>();
  readonly #needHelper: (helper: string) => void;

  constructor(needHelper: (helper: string) => void) {
    this.#needHelper = needHelper;
  }

  reference(word: string): Expression {
    return memoized(this.#references, word, () => {
      const reached = new Set([word]);
      for (const next of reached) {
        if (this.#linked.has(next)) continue;
        this.#linked.add(next);
        if (isHelper(next)) this.#needHelper(next);
        for (const needed of FRAGMENTS.get(next)?.needs ?? []) reached.add(needed);
      }
      return name(Variable.fixed(word));
    });
  }

  /** A call of a function with no effect, unless one is stated. */
  call(word: string, inputs: readonly Expression[], effect: Effect = Effect.none): Expression {
    return call(this.reference(word), inputs, effect);
  }

  has(word: string): boolean {
    return this.#linked.has(word);
  }

  /** The names that nothing else may take. */
  reservedNames(): string[] {
    return [...this.#linked, ...runtimeGlobals, ...Object.values(Helper)];
  }

  /** A paragraph for each fragment, or for each run of those that take one line. */
  declarations(): TopLevel[][] {
    for (const [joint, maker, user] of JOINTS) if (this.has(maker) && this.has(user)) this.reference(joint);
    const paragraphs: TopLevel[][] = [];
    let wasShort = false;
    for (const { text } of fragments.filter((fragment) => this.has(fragment.name))) {
      const isShort = !text.includes('\n');
      if (!isShort || !wasShort) paragraphs.push([]);
      paragraphs.at(-1)?.push({ kind: 'verbatim', text });
      wasShort = isShort;
    }
    return paragraphs;
  }
}

export function isHelper(word: string): boolean {
  return Object.values(Helper).some((helper) => helper === word);
}
