import type { Module } from '../ir/module.ts';
import { printFunction } from '../ir/text/index.ts';
import type { SourceFile } from '../support/source.ts';
import { observe } from './behaviour.ts';

/** A test's program may not run longer than this. */
const MOST_STEPS = 100_000_000;
const SECTION =
  /^\/\/ (expect|output):[ \t]*(?:\r\n?|\n|$(?![\s\S]))((?:\/\/(?! (?:expect|output):\s*$).*(?:\r\n?|\n|$))*)/gm;

export interface Expectation {
  readonly kind: 'expect' | 'output';
  readonly expected: string;
  readonly actual: string;
}

/** The pipeline that a test names in its `// passes:` line. */
export function passesOf(file: SourceFile): string | undefined {
  return /^\/\/ passes:(.*)$/m.exec(file.text)?.[1]?.trim();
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
  const updated = file.text.replace(SECTION, (_section, kind: Expectation['kind'], comments: string) => {
    const lines = (kind === 'expect' ? ownFunctions(file, module) : output(module)).map((line) =>
      line.trimEnd(),
    );
    const expected = (comments.match(/^\/\/.*/gm) ?? []).map((line) => line.replace(/^\/\/ ?/, '').trimEnd());
    found.push({ kind, expected: asText(expected), actual: asText(lines) });
    return [`${kind}:`, ...lines].map((line) => `// ${line}`.trimEnd() + lineBreak).join('');
  });
  return { found, updated };
}

function asText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

function ownFunctions(file: SourceFile, module: Module): string[] {
  const own = [...module.functions.values()].filter(({ span }) => span?.file === file);
  return own.flatMap((fn) => printFunction(module, fn).split('\n')).slice(0, -1);
}

function output(module: Module): string[] {
  if (!module.main) return ["(there is no 'main' to run)"];
  const { output: lines, ending } = observe(module, { maxSteps: MOST_STEPS });
  return ending === 'ends normally' ? [...lines] : [...lines, `(the program ${ending})`];
}
