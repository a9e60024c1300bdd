import type { Span } from './source.ts';

export interface Note {
  readonly message: string;
  readonly span?: Span | undefined;
}

/** What may accompany a message: where the expectation came from, and a way out. */
export interface Advice {
  readonly notes?: readonly Note[] | undefined;
  readonly help?: string | undefined;
}

/** A message for the user, as data. Only the command line turns it into text. */
export interface Diagnostic extends Advice {
  /** Names the kind of mistake, in kebab case: `unknown-type`. */
  readonly id: string;
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly span: Span | undefined;
}

/** Collects the diagnostics of one compilation, dropping exact repeats. */
export class Diagnostics {
  readonly #all: Diagnostic[] = [];
  readonly #seen = new Set<string>();
  #errorCount = 0;
  #throwsAtError = false;

  get errorCount(): number {
    return this.#errorCount;
  }

  add(diagnostic: Diagnostic): void {
    const key = `${diagnostic.span?.file.path}:${diagnostic.span?.start}:${diagnostic.message}`;
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    this.#all.push(diagnostic);
    if (diagnostic.severity !== 'error') return;
    this.#errorCount++;
    if (this.#throwsAtError) throw new Error(diagnostic.message);
  }

  /** For work that cannot go on after an error. */
  throwAtNextError(): void {
    this.#throwsAtError = true;
  }

  clear(): void {
    this.#all.length = 0;
    this.#seen.clear();
    this.#errorCount = 0;
    this.#throwsAtError = false;
  }

  error(id: string, span: Span | undefined, message: string, advice: Advice = {}): void {
    this.add({ id, severity: 'error', message, span, ...advice });
  }

  /** Refuses valid Dart that lies outside the subset. `feature` reads as a singular subject. */
  unsupported(span: Span | undefined, feature: string, advice: Advice = {}): void {
    this.error('not-supported', span, `${feature} is not supported`, advice);
  }

  /** In source order, files in the order of their first diagnostic. */
  sorted(): Diagnostic[] {
    const files = [...new Set(this.#all.map(({ span }) => span?.file))];
    return [...this.#all].sort(
      (a, b) =>
        files.indexOf(a.span?.file) - files.indexOf(b.span?.file) ||
        (a.span?.start ?? 0) - (b.span?.start ?? 0),
    );
  }
}
