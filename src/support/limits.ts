import type { Diagnostic, Diagnostics } from './diagnostics.ts';
import type { SourceFile, Span } from './source.ts';

/** The most characters in one file. IR is several times as long as the source that it comes from. */
export const longestFile = { source: 16_000_000, IR: 128_000_000 } as const;

/** How deep a type may get through aliases and inference, so that walks over types can recurse. */
export const deepestType = 1000;

/** How many subtype questions may wait on one another. With a class in its own supertype, there may be no end. */
export const deepestSubtyping = 1100;

/** Of loops, branches and handlers in one emitted function. Source within its own limit stays below. */
export const deepestControlFlow = 500;

/** Of one call, and so the fields of one object too. Engines refuse to load a call with twice as many. */
export const mostArguments = 32_000;

/** Ends a compilation whose input is past a limit, from a place that has no diagnostics to report to. */
export class LimitExceeded extends Error {
  readonly id: string;
  span: Span | undefined;

  constructor(id: string, message: string) {
    super(message);
    this.id = id;
  }
}

/** The diagnostic for an error that is a `LimitExceeded`, or was caused by one. */
export function exceededLimit(error: unknown): Diagnostic | undefined {
  if (!(error instanceof LimitExceeded))
    return error instanceof Error ? exceededLimit(error.cause) : undefined;
  return { id: error.id, severity: 'error', message: error.message, span: error.span };
}

/** Puts a limit that `work` exceeds at `span`, unless it has a closer place. */
export function placingLimits<T>(span: Span | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof LimitExceeded) error.span ??= span;
    throw error;
  }
}

/** Reports a file that is past its limit. */
export function fitsSizeLimit(
  file: SourceFile,
  kind: keyof typeof longestFile,
  diagnostics: Diagnostics,
): boolean {
  if (file.text.length <= longestFile[kind]) return true;
  const message = `the file is too large: the limit for ${kind} is ${longestFile[kind] / 1e6} million characters`;
  diagnostics.error('size-limit', file.span(0, 0), message);
  return false;
}
