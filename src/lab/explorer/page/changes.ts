import { memoized } from '../../../support/memoized.ts';
import type { FunctionStory, Row } from '../model.ts';
import { rowsAt } from './stories.ts';

export interface MarkedRow {
  readonly row: Row;
  readonly mark: 'same' | 'added' | 'changed' | 'moved' | 'removed';
  /** How a changed row read before. */
  readonly before?: Row;
}

/** The rows after a step, with those that it removed. Rows are matched by identity, not by their text. */
export function changesAt(fn: FunctionStory, step: number): MarkedRow[] {
  const rows = rowsAt(fn, step);
  const earlier = step === 0 ? rows : rowsAt(fn, step - 1);
  const remaining = new Set(rows.map(({ key }) => key));
  const previous = new Map(earlier.map((row) => [row.key, row]));

  // A removed row stays below the last row above it that is still in its place.
  const removedAfter = new Map<string | undefined, MarkedRow[]>();
  let anchor: string | undefined;
  for (const row of earlier) {
    if (!remaining.has(row.key)) memoized(removedAfter, anchor, () => []).push({ row, mark: 'removed' });
    else if (!hasMoved(fn, row, step)) anchor = row.key;
  }

  const marked = (row: Row): MarkedRow => {
    const before = previous.get(row.key);
    if (!before) return { row, mark: 'added' };
    if (before.text !== row.text) return { row, mark: 'changed', before };
    return { row, mark: hasMoved(fn, row, step) ? 'moved' : 'same' };
  };
  return [
    ...(removedAfter.get(undefined) ?? []),
    ...rows.flatMap((row) => [marked(row), ...(removedAfter.get(row.key) ?? [])]),
  ];
}

function hasMoved({ values }: FunctionStory, { value }: Row, step: number): boolean {
  return values[value ?? -1]?.history.some((event) => event.step === step && event.kind === 'moved') ?? false;
}
