/** Counts the rewrites of the passes under test, and tells which of them put a pass to a test that it had not met. */
import type { Counts } from '../../ir/interpreter/index.ts';
import type { Remark } from '../../passes/framework/context.ts';
import { type SourceFile, type Span, userSpan } from '../../support/source.ts';

/** How well one pass was tested. */
export class Coverage {
  readonly pass: string;
  rewrites = 0;
  /** The places of its rewrites in code that ran. A line that many programs share, as in the library, is one place. */
  readonly places = new Set<string>();

  constructor(pass: string) {
    this.pass = pass;
  }
}

/** The rewrites in one program. Its figures are about the pass that the run aims at. */
export class Sightings {
  /** Where in the program's file the pass has rewritten code that ran. */
  readonly offsets: number[] = [];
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
    const place = this.#placeOf(remark);
    const isNew = !coverage.places.has(place);
    coverage.places.add(place);
    if (coverage !== this.#target) return;
    const own = userSpan(remark.span);
    if (own?.file === this.#file) this.offsets.push(own.start);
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
