// Has V8 write the stacks of a running program in the source's terms. Nothing is computed until one is read.

import { type EmitOptions, emitLocated, type Origin } from '../../backend/index.ts';
import type { Module } from '../../ir/module.ts';
import { type Activation, DEEPEST_TRACE, formatStack } from '../../ir/stack-trace.ts';
import { countLeading } from '../../support/search.ts';

/** What a running program calls itself. It keeps a `data:` URL, which holds all the code, out of the stacks. */
export const PROGRAM_URL = 'reifold:program';

/** The line and the column of a frame, both from 1; null for one that is not the program's. */
export type Site = readonly [line: number, column: number] | null;

export type StackWriter = (sites: readonly Site[]) => string;

export function stackWriter(module: Module, options?: EmitOptions): StackWriter {
  let origins: readonly Origin[] | undefined;
  return (sites) => {
    origins ??= emitLocated(module, options).origins;
    const activations: Activation[] = [];
    for (const site of sites) {
      const origin = site && originAt(origins, site[0] - 1, site[1] - 1);
      if (origin?.function) activations.push({ function: origin.function, span: origin.span });
    }
    return formatStack(activations, sites.length >= DEEPEST_TRACE);
  };
}

/** For a program that runs in this process, until the result is called. Other errors keep JavaScript's frames. */
export function writeStacksWith(write: StackWriter): () => void {
  const { stackTraceLimit, prepareStackTrace } = Error;
  Error.stackTraceLimit = DEEPEST_TRACE;
  Error.prepareStackTrace = (error, frames) => {
    const sites = frames.map(
      (frame): Site =>
        frame.getScriptNameOrSourceURL() === PROGRAM_URL
          ? [frame.getLineNumber() ?? 0, frame.getColumnNumber() ?? 0]
          : null,
    );
    return sites.some(Boolean) ? `Error\n${write(sites)}` : [error, ...frames].join('\n    at ');
  };
  return () => Object.assign(Error, { stackTraceLimit, prepareStackTrace });
}

function originAt(origins: readonly Origin[], line: number, column: number): Origin | undefined {
  return origins[countLeading(origins, (origin) => (origin.line - line || origin.column - column) <= 0) - 1];
}
