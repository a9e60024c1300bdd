import { emitJavaScript } from '../../backend/index.ts';
import { isDartFile, isIrFile, type LoadOptions, loadModule } from '../../driver/load.ts';
import { BrokenIr, optimize } from '../../driver/optimize.ts';
import { State } from '../../ir/effects.ts';
import type { IrFunction } from '../../ir/function.ts';
import type { Instruction } from '../../ir/instruction.ts';
import type { Observer } from '../../ir/interpreter/index.ts';
import type { Module } from '../../ir/module.ts';
import { Intrinsic } from '../../ir/ops/index.ts';
import { printModule } from '../../ir/text/index.ts';
import { type Problem, verifyFunctions, verifyModule } from '../../ir/verifier/index.ts';
import type { Pipeline, PipelineObserver } from '../../passes/framework/manager.ts';
import type { Pass } from '../../passes/framework/pass.ts';
import { Diagnostics } from '../../support/diagnostics.ts';
import { SourceFile } from '../../support/source.ts';
import {
  type Behaviour,
  CALLS_JAVASCRIPT,
  coarse,
  differenceBetween,
  type Observed,
  observe,
  stepLimitAfter,
  usesSystem,
} from '../behaviour.ts';
import { combine } from '../observers.ts';

/** A program that takes more steps without passes is only compiled. */
const STEP_LIMIT = 5_000_000;

const MUTANT_SIZE = 1_000_000;
const MUTANT_DEPTH = 2000;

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

export const OWN_ORACLES = ORACLES.filter((oracle) => oracle !== 'reference');

export interface Trial {
  readonly pipeline: Pipeline;
  readonly oracles: readonly Oracle[];
  readonly timeLimitMs?: number;
  /** Between passes, the `verifier` looks only at the functions that were rewritten. */
  readonly isHasty?: boolean;
  /** The IR is verified after these passes, whatever the oracles. */
  readonly suspects?: ReadonlySet<Pass>;
  /** For a mutant. It is refused if it takes more steps without passes, or much memory or stack. */
  readonly mostSteps?: number | undefined;
  /** Sees the module before the passes, and what it does if it can be run to its end. */
  watch?(module: Module, expected: Observed | undefined): PipelineObserver;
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
    const plain = module.main && runWithoutPasses(file, module, trial);
    if (plain?.ending.startsWith('goes wrong')) return found('crash', `the program ${plain.ending}`);
    const expected = plain?.ending === 'never ends' || plain?.ending === CALLS_JAVASCRIPT ? undefined : plain;
    pipeline = trial.pipeline;
    const isVerified = trial.oracles.includes('verifier');
    const verify = isVerified && !trial.isHasty;
    const observers = [trial.watch?.(module, expected), isVerified && !verify && verifyingRewritten(module)];
    const observer = combine(observers.flatMap((each) => each || []));
    optimize(module, pipeline, { verify, suspects: trial.suspects, observer });
    const problems = verify ? [] : verifyModule(module);
    if (problems.length > 0) return found('crash', `the passes broke the IR: ${problems[0]?.message}`);
    const answers = questions(file, module, trial, expected, host);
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

/** Verifies the module now, and after each pass what it rewrote. A rewrite of more than an instruction may concern any function. */
function verifyingRewritten(module: Module): PipelineObserver {
  const refuse = (pass: Pass | undefined, problems: readonly Problem[]): void => {
    if (problems.length > 0) throw new BrokenIr(pass, problems);
  };
  refuse(undefined, verifyModule(module));
  const rewritten = new Set<IrFunction | undefined>();
  return {
    rewritten: (remark) => void rewritten.add(remark.instruction && remark.function),
    afterPass(pass) {
      const functions = [...module.functions.values()].filter((fn) => rewritten.has(fn));
      refuse(pass, rewritten.has(undefined) ? verifyModule(module) : verifyFunctions(module, functions));
      rewritten.clear();
    },
  };
}

function runWithoutPasses(file: SourceFile, module: Module, { mostSteps }: Trial): Observed {
  if (mostSteps === undefined) return observe(module, { maxSteps: STEP_LIMIT, checkTypes: true });
  const maxSteps = Math.min(mostSteps, STEP_LIMIT);
  const observed = observe(module, { maxSteps, checkTypes: true, observer: refusingExcess() });
  // Written IR may rely on the number that was changed.
  if (observed.ending === 'never ends' || (isIrFile(file) && observed.ending.startsWith('goes wrong')))
    throw new Rejected(`the mutant ${observed.ending}`);
  return observed;
}

/** A changed number can ask for more memory than there is, or for a stack that only some ways of running have. */
function refusingExcess(): Observer {
  let depth = 0;
  const isCall = ({ op }: Instruction): boolean => op.name.startsWith('Call');
  const isHuge = (value: unknown): boolean =>
    (typeof value === 'number' || typeof value === 'bigint') && (value > MUTANT_SIZE || value < -MUTANT_SIZE);
  return {
    before(instruction, inputs) {
      // A call that throws stays counted, which errs on the safe side.
      if (isCall(instruction) && ++depth > MUTANT_DEPTH) throw new Rejected('the mutant recurses deeply');
      if (!instruction.is(Intrinsic)) return;
      const { allocates, canThrow, changes } = instruction.effects;
      const kinds =
        allocates || canThrow || changes & State.listLengths ? instruction.data.intrinsic.inputs : [];
      if (kinds.some((kind, index) => (kind === 'int' || kind === 'NativeBigInt') && isHuge(inputs[index])))
        throw new Rejected('the mutant asks for much memory');
    },
    after(instruction, result) {
      if (isCall(instruction)) depth--;
      const size = typeof result === 'bigint' ? result.toString(16) : result;
      if (typeof size === 'string' && isHuge(size.length)) throw new Rejected('the mutant fills much memory');
    },
  };
}

/** How a module that passes have changed behaves otherwise, if it does. */
export function interpretedDifference(module: Module, expected: Observed): string | undefined {
  return difference(expected, observe(module, { maxSteps: stepLimitAfter(expected), checkTypes: true }));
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
    expected && pipeline.length > 0 ? interpretedDifference(module, expected) : undefined;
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
    if (usesSystem(module)) return undefined;
    return expected && difference(coarse(expected), host.runJavaScript(script, timeLimitMs));
  };
  const compared = (): string | undefined => {
    if (!expected || usesSystem(module) || !isDartFile(file, host.loadOptions?.frontends)) return undefined;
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
export function difference(expected: Behaviour, actual: Behaviour): string | undefined {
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
