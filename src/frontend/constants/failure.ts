import type { Note } from '../../support/diagnostics.ts';
import type { Span } from '../../support/source.ts';

export interface Problem {
  readonly id: string;
  readonly span: Span;
  readonly message: string;
  readonly notes?: readonly Note[];
}

/** Thrown to end the evaluation of a constant. It has no `problem` if the cause was reported before. */
export class ConstantFailure {
  readonly problem: Problem | undefined;

  constructor(problem: Problem | undefined) {
    this.problem = problem;
  }
}

export function fail(id: string, span: Span, message: string, notes: readonly Note[] = []): never {
  throw new ConstantFailure({ id, span, message, notes });
}

export function failQuietly(): never {
  throw new ConstantFailure(undefined);
}
