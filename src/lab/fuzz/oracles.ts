import { emitJavaScript } from '../../backend/index.ts';
import { isDartFile, type LoadOptions, loadModule } from '../../driver/load.ts';
import { optimize } from '../../driver/optimize.ts';
import type { Module } from '../../ir/module.ts';
import { printModule } from '../../ir/text/index.ts';
import { verifyModule } from '../../ir/verifier/index.ts';
import type { Pipeline } from '../../passes/framework/manager.ts';
import { Diagnostics } from '../../support/diagnostics.ts';
import { SourceFile } from '../../support/source.ts';
import {
  type Behaviour,
  coarse,
  differenceBetween,
  type Observed,
  observe,
  stepLimitAfter,
} from '../behaviour.ts';

/** A program that takes more steps without passes is only compiled. */
const STEP_LIMIT = 5_000_000;

export interface Host {
  runJavaScript(code: string, timeLimitMs?: number): Behaviour;
  /** What each source does under the reference compiler. Nothing, if that crashes. */
  readonly runReference?: ((sources: readonly string[]) => (Behaviour | undefined)[]) | undefined;
  /** What a source prints on Dart's virtual machine. */
  readonly runOnVm?: ((source: string) => readonly string[]) | undefined;
  readonly loadOptions?: LoadOptions;
}

/** The `verifier` runs after each pass. Without it, only the last module is verified. */
export const ORACLES = ['verifier', 'interpreter', 'javascript', 'determinism', 'text', 'reference'] as const;

export type Oracle = (typeof ORACLES)[number];

export interface Trial {
  readonly pipeline: Pipeline;
  readonly oracles: readonly Oracle[];
  readonly timeLimitMs?: number;
}

export interface Finding {
  readonly kind: 'refusal' | 'crash' | 'difference';
  /** The one that disagreed, or was being asked. */
  readonly oracle: Oracle;
  readonly pipeline: Pipeline;
  readonly message: string;
}

class Rejected extends Error {}

/** The first disagreement about a program. */
export function examine(file: SourceFile, trial: Trial, host: Host): Finding | undefined {
  let pipeline: Pipeline = [];
  let oracle: Oracle = 'verifier';
  const found = (kind: Finding['kind'], message: string): Finding => ({ kind, oracle, pipeline, message });
  try {
    const module = load(file, host);
    const expected = module.main && observe(module, { maxSteps: STEP_LIMIT, checkTypes: true });
    if (expected?.ending.startsWith('goes wrong')) return found('crash', `the program ${expected.ending}`);
    pipeline = trial.pipeline;
    const verify = trial.oracles.includes('verifier');
    optimize(module, pipeline, { verify });
    const problems = verify ? [] : verifyModule(module);
    if (problems.length > 0) return found('crash', `the passes broke the IR: ${problems[0]?.message}`);
    const answers = questions(
      file,
      module,
      trial,
      expected?.ending === 'never ends' ? undefined : expected,
      host,
    );
    for (oracle of trial.oracles) {
      const message = answers[oracle]();
      if (message !== undefined) return found('difference', message);
    }
    return undefined;
  } catch (error) {
    return found(
      error instanceof Rejected ? 'refusal' : 'crash',
      error instanceof Error ? error.message : `${error}`,
    );
  }
}

/** Tells for each program whether the reference disagrees, at the cost of one call of it for them all. */
export function screenByReference(files: readonly SourceFile[], host: Host): boolean[] {
  const references = host.runReference?.(files.map(({ text }) => text)) ?? [];
  return files.map((file, index) => {
    const reference = references[index];
    return (
      !reference ||
      differenceFromReference(reference, observe(load(file, host), { maxSteps: STEP_LIMIT })) !== undefined
    );
  });
}

/** Whether the virtual machine prints what Reifold does, in the first line in which dart2js differs. */
export function isReferenceOutvoted(file: SourceFile, host: Host): boolean {
  const [reference] = host.runReference?.([file.text]) ?? [];
  const own = observe(load(file, host), { maxSteps: STEP_LIMIT }).output;
  const agreesAt = (other: readonly string[], line: number): boolean => {
    const only = (output: readonly string[]): Behaviour => ({
      output: output.slice(line, line + 1),
      ending: '',
    });
    return differenceFromReference(only(other), only(own)) === undefined;
  };
  const line = reference ? own.findIndex((_, index) => !agreesAt(reference.output, index)) : -1;
  return line >= 0 && agreesAt(host.runOnVm?.(file.text) ?? [], line);
}

/** Without `expected`, the program cannot be run to its end, and is only compiled. */
function questions(
  file: SourceFile,
  module: Module,
  { pipeline, timeLimitMs }: Trial,
  expected: Observed | undefined,
  host: Host,
): Record<Oracle, () => string | undefined> {
  let emitted: string | undefined;
  const code = (): string => (emitted ??= emitJavaScript(module).code);
  const interpreted = (): string | undefined =>
    expected && pipeline.length > 0
      ? difference(expected, observe(module, { maxSteps: stepLimitAfter(expected), checkTypes: true }))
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
  const executed = (): string | undefined => {
    const script = code();
    return expected && difference(coarse(expected), host.runJavaScript(script, timeLimitMs));
  };
  const compared = (): string | undefined => {
    if (!expected || !isDartFile(file, host.loadOptions?.frontends)) return undefined;
    const [reference] = host.runReference?.([file.text]) ?? [];
    return reference && differenceFromReference(reference, expected);
  };
  return {
    verifier: () => undefined,
    interpreter: interpreted,
    javascript: executed,
    determinism: compiledAgain,
    text: readBack,
    reference: compared,
  };
}

function load(file: SourceFile, host: Host): Module {
  const diagnostics = new Diagnostics();
  const module = loadModule(file, { ...host.loadOptions, omitUnreached: true }, diagnostics);
  if (module) return module;
  throw new Rejected(diagnostics.sorted().find(({ severity }) => severity === 'error')?.message);
}

export const REFUSED = 'is refused';

/** The text of these errors names types, which may be erased or spelled in another way. */
function difference(expected: Behaviour, actual: Behaviour): string | undefined {
  const text = /(?<=\b(?:TypeError|NoSuchMethodError)): .*/g;
  return differenceBetween(replacing(expected, text, ''), replacing(actual, text, ''));
}

/** dart2js prints -0 as `0` where it folds the number or infers it to be an `int`, so that sign is not compared. */
function differenceFromReference(reference: Behaviour, own: Behaviour): string | undefined {
  const negativeZero = /-0\.0\b/g;
  return difference(replacing(reference, negativeZero, '0'), replacing(coarse(own), negativeZero, '0'));
}

function replacing({ output, ending }: Behaviour, pattern: RegExp, replacement: string): Behaviour {
  return { output: output.map((line) => line.replace(pattern, replacement)), ending };
}
