import { counted } from '../../ir/text/wording.ts';
import type { Pipeline } from '../../passes/framework/manager.ts';
import type { Pass } from '../../passes/framework/pass.ts';
import { parsePipeline } from '../../passes/pipelines/syntax.ts';
import { SourceFile } from '../../support/source.ts';
import { Random } from '../random.ts';
import { Aimer, type Run } from './aiming.ts';
import type { Coverage } from './coverage.ts';
import { generateProgram } from './generator/index.ts';
import {
  examine,
  type Finding,
  type Host,
  isReferenceOutvoted,
  OWN_ORACLES,
  screenByReference,
} from './oracles.ts';
import { randomPipeline } from './pipelines.ts';

/** How many programs share one call of the reference. */
const BATCH_SIZE = 25;

export interface Campaign {
  /** The seed of the first run. */
  readonly first: number;
  readonly runs: number;
  readonly seconds: number;
  readonly passes: readonly Pass[];
  /** The passes to aim at. */
  readonly featured: readonly Pass[];
  /** In place of the levels and the random lists. */
  readonly chosen: Pipeline | undefined;
  /** The user's programs. Where passes are aimed at they come first, and elsewhere in place of the random ones. */
  readonly given: readonly SourceFile[];
}

export interface Outcome {
  /** How many runs agree before the failure, or in all. */
  readonly count: number;
  /** The seeds of the programs in which dart2js differs from both Reifold and the virtual machine. */
  readonly outvoted: readonly number[];
  /** For each pass that was aimed at. */
  readonly coverage: readonly Coverage[];
  readonly failure?: { readonly file: SourceFile; readonly finding: Finding };
}

export function runCampaign(campaign: Campaign, host: Host, progress: (text: string) => void): Outcome {
  const { first, runs, given, featured } = campaign;
  const deadline = performance.now() + campaign.seconds * 1000;
  const aimer = featured.length > 0 ? new Aimer(campaign, host) : undefined;
  const coverage = aimer?.coverage ?? [];
  const batchSize = host.runReference && given.length === 0 ? BATCH_SIZE : 1;
  let count = 0;
  const outvoted: number[] = [];
  const goesOn = (): boolean => count < runs && performance.now() < deadline;
  while (goesOn()) {
    /** What the reference is asked about, by the number of its run. */
    const batch = new Map<number, SourceFile>();
    for (const end = count + batchSize; count < end && goesOn(); count++) {
      const seed = first + count;
      const rewrites = coverage.map(
        ({ pass, rewrites }) => `; '${pass}' has made ${counted(rewrites, 'rewrite')}`,
      );
      progress(`${count} agree; now seed ${seed}${rewrites.join('')}`);
      const { file, isMutant, finding } =
        runAtLevels(count, campaign, host) ?? aimer?.run(seed) ?? runPlainly(seed, campaign, host);
      if (finding) return { count, outvoted, coverage, failure: { file, finding } };
      if (given.includes(file) ? count < given.length : !isMutant) batch.set(count, file);
    }
    if (!host.runReference) continue;
    progress(`asking the reference, up to seed ${first + count - 1}`);
    const suspects = batch.size > 1 ? screenByReference([...batch.values()], host) : [true];
    for (const [index, [earlier, file]] of [...batch].entries()) {
      const finding = suspects[index] && examine(file, { pipeline: [], oracles: ['reference'] }, host);
      if (!finding) continue;
      if (given.includes(file) || !isReferenceOutvoted(file, host))
        return { count: earlier, outvoted, coverage, failure: { file, finding } };
      outvoted.push(first + earlier);
    }
  }
  return { count, outvoted, coverage };
}

/** Each of the user's programs is first tried at `-O0` and `-O2`. Gives nothing if those agree. */
function runAtLevels(index: number, { given, chosen, passes }: Campaign, host: Host): Run | undefined {
  const file = given[index];
  if (!file || chosen) return undefined;
  for (const pipeline of [[], parsePipeline('O2', passes)]) {
    const finding = examine(file, { pipeline, oracles: OWN_ORACLES }, host);
    if (finding) return { file, isMutant: false, finding };
  }
  return undefined;
}

/**
 * A random program gets one pipeline, and the costly oracles only now and then: a new program is more likely to
 * show a fault than another compilation of the same one. The user's program gets every oracle.
 */
function runPlainly(seed: number, { first, passes, chosen, given }: Campaign, host: Host): Run {
  const random = new Random(~seed);
  const own = given[(seed - first) % given.length];
  const file = own ?? new SourceFile(`fuzz-${seed}.dart`, generateProgram(seed));
  const list = chosen ?? randomPipeline(random, passes);
  const isLevel = !own && !chosen && random.chance(0.6);
  const odds = { verifier: isLevel ? 0 : 1, interpreter: 1, javascript: 1, determinism: 0.1, text: 0.2 };
  const pipeline = isLevel ? parsePipeline(random.chance(0.85) ? 'O2' : 'O0', passes) : list;
  const oracles = OWN_ORACLES.filter((oracle) => own || random.chance(odds[oracle]));
  const found = examine(file, { pipeline, oracles, isHasty: !own }, host);
  // The verifier may know of an earlier cause.
  const finding = found && (examine(file, { pipeline, oracles: OWN_ORACLES }, host) ?? found);
  return { file, isMutant: false, finding };
}
