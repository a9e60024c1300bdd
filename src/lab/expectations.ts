import type { Module } from '../ir/module.ts';
import { printFunction } from '../ir/text/index.ts';
import { type SourceFile, userSpan } from '../support/source.ts';
import { observe } from './behaviour.ts';

/** A test's program may not run longer than this. */
const MOST_STEPS = 100_000_000;
/** A test writes its comments as its `passes:` line does, since each language has its own sign for them. */
const PASSES_LINE = /^([^\w\s]+) passes:(.*)$/m;

export interface Expectation {
  readonly kind: 'expect' | 'output';
  readonly expected: string;
  readonly actual: string;
}

/** The pipeline that a test names in its `// passes:` line. */
export function passesOf(file: SourceFile): string | undefined {
  return PASSES_LINE.exec(file.text)?.[2]?.trim();
}

/** Whether the file has any of the lines of a test. */
export function looksLikeTest({ text }: SourceFile): boolean {
  return PASSES_LINE.test(text) || /^[^\w\s]+ (expect|output):[ \t]*$/m.test(text);
}

/** Matches a heading such as `// expect:`, and the comments below it. */
function sectionPattern(commentSign: string): RegExp {
  const sign = commentSign.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const heading = String.raw`^${sign} (expect|output):[ \t]*(?:\r\n?|\n|$(?![\s\S]))`;
  const comment = String.raw`${sign}(?! (?:expect|output):\s*$).*(?:\r\n?|\n|$)`;
  return new RegExp(`${heading}((?:${comment})*)`, 'gm');
}

/**
 * Holds the optimized module of a test against the comments below `// expect:`, which show the file's own
 * functions, and below `// output:`, which show what it prints. Also gives the text that would pass.
 */
export function checkExpectations(
  file: SourceFile,
  module: Module,
): { found: Expectation[]; updated: string } {
  const found: Expectation[] = [];
  const lineBreak = /\r\n?|\n/.exec(file.text)?.[0] ?? '\n';
  const sign = PASSES_LINE.exec(file.text)?.[1] ?? '//';
  const updated = file.text.replace(
    sectionPattern(sign),
    (_, kind: Expectation['kind'], comments: string) => {
      const lines = (kind === 'expect' ? ownFunctions(file, module) : output(module)).map((line) =>
        line.trimEnd(),
      );
      const expected = (comments.match(/^.+/gm) ?? []).map((line) =>
        line.slice(sign.length).replace(/^ /, '').trimEnd(),
      );
      found.push({ kind, expected: asText(expected), actual: asText(lines) });
      return [`${kind}:`, ...lines].map((line) => `${sign} ${line}`.trimEnd() + lineBreak).join('');
    },
  );
  return { found, updated };
}

function asText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

function ownFunctions(file: SourceFile, module: Module): string[] {
  const own = [...module.functions.values()].filter(
    ({ span }) => span?.file.path === file.path && userSpan(span) === span,
  );
  return own.flatMap((fn) => printFunction(module, fn).split('\n')).slice(0, -1);
}

function output(module: Module): string[] {
  if (!module.main) return ["(there is no 'main' to run)"];
  const { output: lines, ending } = observe(module, { maxSteps: MOST_STEPS });
  return ending === 'ends normally' ? [...lines] : [...lines, `(the program ${ending})`];
}
