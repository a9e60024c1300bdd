import { Diagnostics, type Diagnostic as Internal } from '../support/diagnostics.ts';
import { messageOf } from '../support/fault.ts';
import { exceededLimit } from '../support/limits.ts';
import { memoized } from '../support/memoized.ts';
import { SourceFile, type Span } from '../support/source.ts';

/** Lines and columns start at 1. `start` and `end` are UTF-16 offsets, and `end` is exclusive. */
export interface SourceLocation {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly start: number;
  readonly end: number;
}

/** A message for the user, as plain data. */
export interface Diagnostic {
  /** Names the kind of mistake, in kebab case: `unknown-type`. */
  readonly id: string;
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly location: SourceLocation | undefined;
  readonly notes: readonly { readonly message: string; readonly location: SourceLocation | undefined }[];
  readonly help: string | undefined;
  /** What the caller's own pass or callback threw, or the compiler itself. */
  readonly cause?: unknown;
}

/** The fields of `T` if all went well, else at least one error. Warnings may come with either. */
export type Result<T> =
  | (T & { readonly ok: true; readonly diagnostics: readonly Diagnostic[] })
  | { readonly ok: false; readonly diagnostics: readonly Diagnostic[] };

/** `path:line:column: error: message`, with the notes and the help on further lines. */
export function formatDiagnostic({ severity, message, location, notes, help }: Diagnostic): string {
  const place = (at: SourceLocation | undefined): string =>
    at ? `${at.path}:${at.line}:${at.column}: ` : '';
  return [
    `${place(location)}${severity}: ${message}`,
    ...notes.map((note) => `  ${place(note.location)}note: ${note.message}`),
    ...(help ? [`  help: ${help}`] : []),
  ].join('\n');
}

/** Ends an `attempt` with a diagnostic of this id, where any other exception is the compiler's own fault. */
export class Failure extends Error {
  readonly id: string;
  readonly span: Span | undefined;

  constructor(id: string, message: string, cause: unknown, span?: Span) {
    super(message, { cause });
    this.id = id;
    this.span = span;
  }
}

/** Runs one call of the API. What it reports, and what it throws, come back as data. */
export function attempt<T extends object>(action: (diagnostics: Diagnostics) => T | undefined): Result<T> {
  const collected = new Diagnostics();
  const thrown: Diagnostic[] = [];
  let value: T | undefined;
  try {
    value = action(collected);
  } catch (error) {
    const { id, message, span, cause } =
      error instanceof Failure ? error : new Failure('internal-error', messageOf(error), error);
    const limit = exceededLimit(error);
    thrown.push(
      limit
        ? asData({ ...limit, span: limit.span ?? span })
        : { ...asData({ id, severity: 'error', message, span }), cause },
    );
  }
  const diagnostics = [...collected.sorted().map(asData), ...thrown];
  return value && collected.errorCount === 0
    ? { ...value, ok: true, diagnostics }
    : { ok: false, diagnostics };
}

export async function attemptAsync<T extends object>(action: () => Promise<T>): Promise<Result<T>> {
  try {
    const value = await action();
    return attempt(() => value);
  } catch (error) {
    return attempt(() => {
      throw error;
    });
  }
}

function asData({ id, severity, message, span, notes = [], help }: Internal): Diagnostic {
  return {
    id,
    severity,
    message,
    location: locationOf(span),
    notes: notes.map((note) => ({ message: note.message, location: locationOf(note.span) })),
    help,
  };
}

function locationOf(span: Span | undefined): SourceLocation | undefined {
  return (
    span && { path: span.file.path, ...span.file.position(span.start), start: span.start, end: span.end }
  );
}

/** The inverse of `asData`, for the files that `readFile` gives. A place in any other text goes into the message. */
export function withSpans(
  diagnostics: readonly Diagnostic[],
  readFile: (path: string) => string | undefined,
): Internal[] {
  const files = new Map<string, SourceFile>();
  const placed = (message: string, at: SourceLocation | undefined): Pick<Internal, 'message' | 'span'> => {
    if (!at) return { message, span: undefined };
    const file = memoized(files, at.path, () => new SourceFile(at.path, readFile(at.path) ?? ''));
    const { line, column } = file.position(at.start);
    return at.end <= file.text.length && line === at.line && column === at.column
      ? { message, span: file.span(at.start, at.end) }
      : { message: `${message} (${at.path}:${at.line}:${at.column})`, span: undefined };
  };
  return diagnostics.map(({ id, severity, message, location, notes = [], help }) => ({
    id,
    severity,
    ...placed(message, location),
    notes: notes.map((note) => placed(note.message, note.location)),
    help,
  }));
}
