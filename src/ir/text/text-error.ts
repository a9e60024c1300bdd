import type { Diagnostics } from '../../support/diagnostics.ts';
import type { Span } from '../../support/source.ts';
import { likelyMeant } from '../../support/suggest.ts';
import type { Name } from './syntax.ts';

/** Abandons the line or declaration that holds a mistake. It never leaves the parser. */
export class TextError extends Error {
  readonly id: string;
  readonly span: Span;
  readonly help: string | undefined;

  constructor(id: string, span: Span, message: string, help?: string) {
    super(message);
    this.id = id;
    this.span = span;
    this.help = help;
  }
}

/** Suggestions cost a pass over the candidates, so a text with endless mistakes is cut short. */
const MOST_ERRORS = 50;

/** Runs the steps of one parse, and reports each that fails. */
export class Attempts {
  readonly #diagnostics: Diagnostics;
  #failures = 0;

  constructor(diagnostics: Diagnostics) {
    this.#diagnostics = diagnostics;
  }

  get hasFailed(): boolean {
    return this.#failures > 0;
  }

  run<T>(step: () => T): T | undefined {
    if (this.#failures >= MOST_ERRORS) return undefined;
    try {
      return step();
    } catch (error) {
      if (!(error instanceof TextError)) throw error;
      this.#failures++;
      this.#diagnostics.error(error.id, error.span, error.message, { help: error.help });
      return undefined;
    }
  }

  each<T>(items: Iterable<T>, step: (item: T) => void): void {
    for (const item of items) this.run(() => step(item));
  }
}

export function unknown(what: string, { text, span }: Name, candidates: Iterable<string>): never {
  const meant = likelyMeant(text, candidates);
  const id = `unknown-${what.replaceAll(' ', '-')}`;
  throw new TextError(id, span, `unknown ${what} '${text}'`, meant && `did you mean '${meant}'?`);
}

export function declare<T>(table: Map<string, T>, what: string, name: Name, item: T, key = name.text): void {
  if (table.has(key))
    throw new TextError('duplicate-name', name.span, `${what} '${name.text}' is defined twice`);
  table.set(key, item);
}
