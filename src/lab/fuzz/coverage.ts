/** Counts the rewrites of the passes under test, and tells which of them put a pass to a test that it had not met. */
import type { Counts } from '../../ir/interpreter/index.ts';
import type { Remark } from '../../passes/framework/context.ts';
import { memoized } from '../../support/memoized.ts';
import { type SourceFile, type Span, userSpan } from '../../support/source.ts';

/** A kind of rewrite is rare if it has less than this share of the places. */
const RARE_SHARE = 0.1;

/** How well one pass was tested. */
export class Coverage {
  readonly pass: string;
  rewrites = 0;
  /** The places of its rewrites in code that ran. A line that many programs share, as in the library, is one place. */
  readonly places = new Set<string>();
  readonly #placesByKind = new Map<string, Set<string>>();

  constructor(pass: string) {
    this.pass = pass;
  }

  /** Rewrites are of one kind if their reasons differ only in names and numbers. */
  add(place: string, reason: string): { isNew: boolean; isRare: boolean } {
    const kind = reason.split(' ').filter((word) => /^[a-z]+$/.test(word));
    const ofKind = memoized(this.#placesByKind, kind.join(' '), () => new Set<string>());
    const isNew = !ofKind.has(place);
    ofKind.add(place);
    this.places.add(place);
    return { isNew, isRare: ofKind.size < this.places.size * RARE_SHARE };
  }
}

/** The rewrites in one program. Its figures are about the pass that the run aims at. */
export class Sightings {
  /** Where in the program's file the pass has rewritten code that ran. */
  readonly offsets: number[] = [];
  /** Those of them at which the rewrite was of a rare kind. */
  readonly rareOffsets: number[] = [];
  /** How many rewrites in code that ran were in the program's own code or at a new place. */
  hits = 0;
  newPlaces = 0;
  readonly #file: SourceFile;
  readonly #target: Coverage;
  readonly #functionsRun: ReadonlySet<string>;
  readonly #spansRun: ReadonlySet<string>;

  /** `counts` are those of the program without passes; absent if it cannot be run. */
  constructor(file: SourceFile, counts: Counts | undefined, target: Coverage) {
    this.#target = target;
    this.#file = file;
    this.#functionsRun = new Set([...(counts?.byFunction.keys() ?? [])].map(({ name }) => name));
    this.#spansRun = new Set(
      [...(counts?.byInstruction.keys() ?? [])].flatMap(({ span }) => (span ? keyOf(span) : [])),
    );
  }

  note(remark: Remark, coverage: Coverage): void {
    coverage.rewrites++;
    if (!this.#hasRun(remark)) return;
    const { isNew, isRare } = coverage.add(this.#placeOf(remark), remark.reason);
    if (coverage !== this.#target) return;
    const own = userSpan(remark.span);
    if (own?.file === this.#file) {
      this.offsets.push(own.start);
      if (isRare && isNew) this.rareOffsets.push(own.start);
    }
    if (isNew) this.newPlaces++;
    if (isNew || own) this.hits++;
  }

  #hasRun({ function: fn, instruction }: Remark): boolean {
    if (instruction?.span && !instruction.op.isPhi) return this.#spansRun.has(keyOf(instruction.span));
    return fn ? this.#functionsRun.has(fn.name) : this.#functionsRun.size > 0;
  }

  #placeOf({ function: fn, instruction, span, reason }: Remark): string {
    // A rewrite of a whole function or module depends on more than a line.
    if (!instruction || !span) return `${userSpan(span) || !fn ? this.#file.path : ''} ${fn?.name} ${reason}`;
    const { text } = span.file;
    const end = text.indexOf('\n', span.start);
    return text.slice(text.lastIndexOf('\n', span.start) + 1, end < 0 ? undefined : end).trim();
  }
}

function keyOf({ file, start }: Span): string {
  return `${file.path}:${start}`;
}
