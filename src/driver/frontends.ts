/** Frontends for other languages, which stand in for the Dart frontend on the files that they claim. */
import { Module } from '../ir/module.ts';
import type { Diagnostics } from '../support/diagnostics.ts';
import { messageOf } from '../support/fault.ts';
import { type SourceFile, userSpan } from '../support/source.ts';
import { Failure, type Result, withSpans } from './result.ts';

export interface FrontendContext {
  /** The text of another file, or nothing if there is none. `--watch` follows what is read this way. */
  readFile(path: string): string | undefined;
  /** The values of `-Dname=value`. */
  readonly environment: Readonly<Record<string, string>>;
  readonly enableAsserts: boolean;
}

export interface Frontend {
  /** How the names of its files end, as in `.twig`. */
  readonly extensions: readonly string[];
  /** Gives a new module on each call, as `buildModule` does. */
  lower(path: string, text: string, context: FrontendContext): Result<{ module: Module }>;
}

export function defineFrontend(frontend: Frontend): Frontend {
  return frontend;
}

/** A frontend threw, or gave something other than a result. */
export class FrontendFailure extends Failure {
  constructor({ path }: SourceFile, problem: string, cause?: unknown) {
    super('frontend-failed', `the frontend failed on ${path}: ${problem}`, cause);
  }
}

/** The last of the frontends that claims the file. */
export function frontendFor(path: string, frontends: readonly Frontend[] = []): Frontend | undefined {
  return frontends.findLast(({ extensions }) => extensions.some((each) => hasExtension(path, each)));
}

export function hasExtension(path: string, extension: string): boolean {
  return path.toLowerCase().endsWith(extension.replace(/^\.?/, '.').toLowerCase());
}

/** The module, not yet verified; nothing if the file has errors. */
export function lowerWith(
  frontend: Frontend,
  file: SourceFile,
  context: FrontendContext,
  diagnostics: Diagnostics,
): Module | undefined {
  const result = callFrontend(frontend, file, context);
  const readFile = (path: string): string | undefined =>
    path === file.path ? file.text : context.readFile(path);
  const thrown = result.diagnostics.find(({ cause }) => cause !== undefined);
  const reported = result.diagnostics.filter((each) => each !== thrown);
  for (const diagnostic of withSpans(reported, readFile)) diagnostics.add(diagnostic);
  if (thrown) throw new FrontendFailure(file, thrown.message, thrown.cause);
  if (diagnostics.errorCount > 0) return undefined;
  if (!result.ok || !(result.module instanceof Module))
    throw new FrontendFailure(file, "'lower' gave neither a module nor an error");
  placeFunctions(result.module);
  return result.module;
}

function callFrontend(
  frontend: Frontend,
  file: SourceFile,
  context: FrontendContext,
): Result<{ module: Module }> {
  try {
    const result = frontend.lower(file.path, file.text, context);
    // The types of a loaded file are not checked.
    if (Array.isArray(result?.diagnostics)) return result;
  } catch (error) {
    throw new FrontendFailure(file, messageOf(error), error);
  }
  throw new FrontendFailure(file, "'lower' must return what 'buildModule' gives");
}

/** The tools know the user's functions by their spans, so one that has none starts where its code does. */
function placeFunctions(module: Module): void {
  for (const fn of module.functions.values()) {
    const first = fn.span ? undefined : fn.instructions().find(({ span }) => userSpan(span))?.span;
    if (first) fn.span = first.file.span(first.start, first.start);
  }
}
