// A stack in the source's terms, from the activations of the interpreter or of compiled code.
import { focusOf, type Span } from '../support/source.ts';
import type { IrFunction } from './function.ts';

/** How many of the innermost activations an exception records. Each costs time at every throw. */
export const DEEPEST_TRACE = 100;

/** A run of at most this many frames is shown once if it then repeats at least `FEWEST_REPEATS` times. */
const LONGEST_CYCLE = 24;
const FEWEST_REPEATS = 3;

export interface Activation {
  readonly function: IrFunction;
  /** Of the instruction that it has reached. */
  readonly span: Span | undefined;
}

interface Frame {
  readonly name: string;
  readonly span: Span;
  /** Whether it has got no further than the function's name, as code that the frontend generates never does. */
  readonly isAtDeclaration: boolean;
}

/** A line for each frame, innermost first, as the Dart VM writes them. `isCut` says that outer activations are missing. */
export function formatStack(activations: readonly Activation[], isCut: boolean): string {
  const frames = activations
    .flatMap(framesOf)
    // An entry that checks the arguments of a method, say, is part of that method.
    .filter((frame, index, all) => !frame.isAtDeclaration || frame.name !== all[index - 1]?.name)
    .map(({ name, span }) => {
      const { line, column } = span.file.position(focusOf(span));
      return `${name} (${span.file.libraryUri ?? span.file.path}:${line}:${column})`;
    });
  const lines: string[] = [];
  for (let index = 0; index < frames.length; ) {
    const { length, end } = cycleAt(frames, index);
    for (const frame of frames.slice(index, index + length))
      lines.push(`${`#${index++}`.padEnd(7)} ${frame}`);
    if (end === index) continue;
    const subject = length === 1 ? 'the frame above repeats' : `the ${length} frames above repeat`;
    if (isCut && frames.length - end < length)
      return [...lines, `...     ${subject}; the rest is cut`].join('\n');
    lines.push(`...     ${subject} ${(end - index) / length} more times`);
    index = end;
  }
  if (isCut) lines.push('...     the rest is cut');
  return lines.join('\n');
}

/** One for each call that was inlined, then the function's own. Hidden code has none, nor has code without a source. */
function framesOf({ function: fn, span: innermost }: Activation): Frame[] {
  const frames: Frame[] = [];
  for (let span = innermost; span; span = span.inlinedAt?.span) {
    const { sourceName, isHiddenInTraces } = span.inlinedAt ?? fn;
    if (isHiddenInTraces) continue;
    const declaration = span.inlinedAt ? span.inlinedAt.declaration : fn.span;
    const isAtDeclaration = span.start === declaration?.start && span.end === declaration.end;
    frames.push({ name: sourceName, span, isAtDeclaration });
  }
  return frames;
}

/** The shortest run from `start` that repeats often enough, and where its last whole repeat ends; or else one frame. */
function cycleAt(frames: readonly string[], start: number): { length: number; end: number } {
  for (let length = 1; length <= LONGEST_CYCLE; length++) {
    let end = start + length;
    while (end < frames.length && frames[end] === frames[end - length]) end++;
    const runs = Math.floor((end - start) / length);
    if (runs > FEWEST_REPEATS) return { length, end: start + runs * length };
  }
  return { length: 1, end: start + 1 };
}
