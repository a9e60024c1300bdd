import { emitJavaScript } from '../../backend/index.ts';
import { isIrFile, type LoadOptions, loadModule } from '../../driver/load.ts';
import { optimize } from '../../driver/optimize.ts';
import type { Module } from '../../ir/module.ts';
import { printModule } from '../../ir/text/index.ts';
import type { Pipeline } from '../../passes/manager.ts';
import { Diagnostics } from '../../support/diagnostics.ts';
import { SourceFile } from '../../support/source.ts';
import { type Behaviour, differenceBetween, type Observed, observe, stepLimitAfter } from '../behaviour.ts';

/** A program that takes more steps without passes is not judged. */
const STEP_LIMIT = 5_000_000;

export interface Host {
  runJavaScript(code: string): Behaviour;
  /** What the source does under the reference compiler. Nothing, if that crashes. */
  readonly runReference?: ((source: string) => Behaviour | undefined) | undefined;
  readonly loadOptions?: LoadOptions;
}

export type Oracle =
  'frontend' | 'crash' | 'interpreter' | 'javascript' | 'determinism' | 'text' | 'reference';

export interface Finding {
  readonly oracle: Oracle;
  readonly pipeline: Pipeline;
  readonly message: string;
}

class Rejected extends Error {}

/** The first disagreement about a program. With `only`, it spares the work of the other oracles. */
export function examine(
  file: SourceFile,
  pipelines: readonly Pipeline[],
  host: Host,
  only?: Oracle,
): Finding | undefined {
  let pipeline: Pipeline = [];
  const found = (oracle: Oracle, message: string): Finding => ({ oracle, pipeline, message });
  try {
    const unoptimized = load(file, host);
    const expected = observe(unoptimized, STEP_LIMIT, true);
    if (expected.ending === 'never ends') return undefined;
    if (expected.ending.startsWith('goes wrong')) return found('crash', `the program ${expected.ending}`);
    for (const [index, each] of pipelines.entries()) {
      pipeline = each;
      const module = index === 0 ? unoptimized : load(file, host);
      optimize(module, pipeline, { verify: true });
      for (const [oracle, ask] of questions(file, module, pipeline, expected, host)) {
        // One trip through text, and one second compilation, are enough for a program.
        const isRepeated = index < pipelines.length - 1 && (oracle === 'text' || oracle === 'determinism');
        const isAsked = only === undefined ? !isRepeated : only === oracle || only === 'crash';
        const message = isAsked ? ask() : undefined;
        if (message !== undefined) return found(oracle, message);
      }
    }
    pipeline = [];
    if (!host.runReference || isIrFile(file) || (only ?? 'reference') !== 'reference') return undefined;
    const reference = host.runReference(file.text);
    const message = reference && differenceBetween(reference, coarse(expected));
    return message === undefined ? undefined : found('reference', message);
  } catch (error) {
    return found(
      error instanceof Rejected ? 'frontend' : 'crash',
      error instanceof Error ? error.message : `${error}`,
    );
  }
}

function questions(
  file: SourceFile,
  module: Module,
  pipeline: Pipeline,
  expected: Observed,
  host: Host,
): [Oracle, () => string | undefined][] {
  let emitted: string | undefined;
  const code = (): string => (emitted ??= emitJavaScript(module).code);
  const interpreted = (): string | undefined =>
    pipeline.length > 0
      ? differenceBetween(expected, observe(module, stepLimitAfter(expected), true))
      : undefined;
  const compiledAgain = (): string | undefined => {
    const again = load(file, host);
    optimize(again, pipeline);
    return emitJavaScript(again).code === code() ? undefined : 'two compilations give different JavaScript';
  };
  const readBack = (): string | undefined => {
    const text = printModule(module);
    try {
      const parsed = load(new SourceFile('printed.rir', text), host);
      if (printModule(parsed) !== text) return 'the IR prints differently once it is read back';
      return emitJavaScript(parsed).code === code()
        ? undefined
        : 'the IR gives different JavaScript once it is read back';
    } catch (error) {
      if (error instanceof Rejected) return `the IR cannot be read back: ${error.message}`;
      throw error;
    }
  };
  return [
    ['interpreter', interpreted],
    ['javascript', () => differenceBetween(coarse(expected), host.runJavaScript(code()))],
    ['determinism', compiledAgain],
    ['text', readBack],
  ];
}

function load(file: SourceFile, host: Host): Module {
  const diagnostics = new Diagnostics();
  const module = loadModule(file, { ...host.loadOptions, omitUnreached: true }, diagnostics);
  if (module) return module;
  throw new Rejected(diagnostics.sorted().find(({ severity }) => severity === 'error')?.message);
}

export const REFUSED = 'is refused';
export const UNCAUGHT = 'ends with an uncaught exception';

/** Outside the interpreter, the class of an uncaught exception is not known. */
function coarse({ output, ending }: Behaviour): Behaviour {
  return { output, ending: ending.startsWith('ends with an uncaught') ? UNCAUGHT : ending };
}
