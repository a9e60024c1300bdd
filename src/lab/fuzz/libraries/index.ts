/** Calls a library from JavaScript, without passes and with them, and compares what the caller sees. */
import { emitJavaScript } from '../../../backend/index.ts';
import { type LoadOptions, loadModule } from '../../../driver/load.ts';
import { optimize } from '../../../driver/optimize.ts';
import type { Module } from '../../../ir/module.ts';
import { verifyModule } from '../../../ir/verifier/index.ts';
import type { Pipeline } from '../../../passes/framework/manager.ts';
import { parsePipeline } from '../../../passes/pipelines/syntax.ts';
import { Diagnostics } from '../../../support/diagnostics.ts';
import { SourceFile } from '../../../support/source.ts';
import { type Behaviour, usesSystem } from '../../behaviour.ts';
import { Random } from '../../random.ts';
import type { Campaign } from '../campaign.ts';
import { difference, type Finding } from '../oracles.ts';
import { randomPipeline } from '../pipelines.ts';
import { BREACH, generateCaller } from './caller.ts';
import { generateLibrary } from './library.ts';

export { generateLibrary };

export interface LibraryHost {
  /** Runs a script to the end of its promises and timers. */
  runCaller(script: string): Behaviour;
  readonly loadOptions?: LoadOptions | undefined;
}

export interface LibraryFailure {
  readonly file: SourceFile;
  /** A script that takes the exports from `lib`. */
  readonly caller: string;
  readonly finding: Finding;
}

export interface LibraryOutcome {
  readonly count: number;
  /** How many of the runs compared nothing, since the calls took too long or too much stack without passes. */
  readonly skipped: number;
  readonly failure?: LibraryFailure;
}

export function runLibraryCampaign(
  { first, runs, seconds, passes, chosen, given }: Omit<Campaign, 'featured'>,
  host: LibraryHost,
  progress: (text: string) => void,
): LibraryOutcome {
  const deadline = performance.now() + seconds * 1000;
  let [count, skipped] = [0, 0];
  for (; count < runs && performance.now() < deadline; count++) {
    const seed = first + count;
    progress(`${count} agree; now seed ${seed}`);
    const random = new Random(~seed);
    const file = given[count % given.length] ?? new SourceFile(`fuzz-${seed}.dart`, generateLibrary(seed));
    const list = random.chance(0.2) ? randomPipeline(random, passes) : parsePipeline('O2', passes);
    let caller = '';
    const onExports: LoadOptions['onExports'] = (boundary) => {
      caller = generateCaller(boundary, new Random(seed));
    };
    const finding = examineLibrary(file, chosen ?? list, () => caller, host, onExports);
    if (finding === 'skipped') skipped++;
    else if (finding) return { count, skipped, failure: { file, caller, finding } };
  }
  return { count, skipped };
}

export function examineLibrary(
  file: SourceFile,
  pipeline: Pipeline,
  callerOf: () => string,
  host: LibraryHost,
  onExports?: LoadOptions['onExports'],
): Finding | 'skipped' | undefined {
  const found = (kind: Finding['kind'], message: string, passes = pipeline): Finding => ({
    kind,
    oracle: 'javascript',
    pipeline: passes,
    message,
  });
  const call = (module: Module): Behaviour =>
    host.runCaller(`${asScript(emitJavaScript(module, { shortMemberNames: true }).code)}\n${callerOf()}`);
  try {
    const diagnostics = new Diagnostics();
    const module = loadModule(file, { ...host.loadOptions, omitUnreached: true, onExports }, diagnostics);
    if (!module)
      return found(
        'refusal',
        `${diagnostics.sorted().find(({ severity }) => severity === 'error')?.message}`,
      );
    if (module.exports.size === 0 || usesSystem(module)) return 'skipped';
    const expected = call(module);
    const lapse = expected.output.find((line) => line.includes(BREACH));
    if (lapse) return found('difference', `in call ${lapse}`, []);
    if (
      expected.ending === 'never ends' ||
      expected.output.some((line) => /call stack|Stack Overflow/.test(line))
    )
      return 'skipped';
    optimize(module, pipeline);
    const [problem] = verifyModule(module);
    if (problem) return found('crash', `the passes broke the IR: ${problem.message}`);
    const message = difference(expected, call(module));
    return message === undefined ? undefined : found('difference', message);
  } catch (error) {
    return found('crash', error instanceof Error ? error.message : `${error}`);
  }
}

/** Declares `lib`, in place of the module's exports. */
function asScript(code: string): string {
  const fields: string[] = [];
  const body = code.replace(/^export \{ (.*) \};$/gm, (_, list: string) => {
    fields.push(...list.split(', ').map((each) => each.split(' as ').reverse().join(': ')));
    return '';
  });
  return `'use strict'; const lib = (() => { ${body}\nreturn { ${fields.join(', ')} }; })();`;
}
