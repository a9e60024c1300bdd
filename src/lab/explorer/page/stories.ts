// Questions about what was recorded.
import { at } from '../../../support/fault.ts';
import type { Exploration, FunctionStory, Row, SourceSpan, Version } from '../model.ts';

export function versionAt(fn: FunctionStory, step: number): Version | undefined {
  return fn.versions.findLast((version) => version.step <= step);
}

export function rowsAt(fn: FunctionStory, step: number): Row[] {
  return versionAt(fn, step)?.rows.map((row) => at(fn.rows, row)) ?? [];
}

export function removalOf({ versions }: FunctionStory): number | undefined {
  const last = versions.at(-1);
  return last?.rows.length === 0 ? last.step : undefined;
}

/** The step itself if the function exists there. Or else the one that changes it last before its removal, or makes it. */
export function nearestStepWith(fn: FunctionStory, step: number): number {
  const version = versionAt(fn, step);
  if (!version) return at(fn.versions, 0).step;
  return version.rows.length > 0 ? step : (fn.versions.findLast(({ rows }) => rows.length > 0)?.step ?? step);
}

export function defines(row: Row, value: number): boolean {
  return row.key === 'header' ? mentions(row, value) : row.value === value;
}

export function mentions(row: Row, value: number): boolean {
  return Object.values(row.mentions ?? {}).includes(value);
}

/** A span, then the calls through which it was inlined, from the innermost out. */
export function chainOf({ spans }: Exploration, index: number | undefined): SourceSpan[] {
  const chain: SourceSpan[] = [];
  for (let span = spans[index ?? -1]; span; span = spans[span.call ?? -1]) chain.push(span);
  return chain;
}

/** The innermost link of a chain that the user wrote. */
export function ownSpan(data: Exploration, index: number | undefined): SourceSpan | undefined {
  const chain = chainOf(data, index);
  return chain.find(({ file }) => !at(data.files, file).isLibrary) ?? chain[0];
}

/** Where a function is written: from its own span, which may be only its name, to the last of its code. */
export function homeOf({ spans }: Exploration, fn: FunctionStory): SourceSpan | undefined {
  const heading = spans[fn.span ?? -1];
  if (!heading) return undefined;
  let { end } = heading;
  for (const value of fn.values) {
    const span = spans[value.span ?? -1];
    if (span?.file === heading.file && span.callee === undefined) end = Math.max(end, span.end);
  }
  return { ...heading, end };
}

/** The emitted functions that hold the code of `fn`: itself, or those where it is inlined or a closure. */
export function hostsOf(data: Exploration, fn: FunctionStory): FunctionStory[] {
  const hosts = new Set([fn]);
  for (const guest of hosts) {
    if (guest.code) continue;
    for (const host of data.functions) if (holds(data, host, guest)) hosts.add(host);
  }
  return [...hosts].filter(({ code }) => code);
}

function holds(data: Exploration, host: FunctionStory, { name }: FunctionStory): boolean {
  return rowsAt(host, Infinity).some(
    ({ target, value }) =>
      target === name || chainOf(data, host.values[value ?? -1]?.span).some(({ callee }) => callee === name),
  );
}
