import type { Pipeline } from '../../passes/framework/manager.ts';
import type { Pass } from '../../passes/framework/pass.ts';
import { parsePipeline } from '../../passes/pipelines/syntax.ts';
import { SourceFile } from '../../support/source.ts';
import { Random } from '../random.ts';
import { generateProgram } from './generator/index.ts';
import {
  examine,
  type Finding,
  type Host,
  isReferenceOutvoted,
  ORACLES,
  screenByReference,
  type Trial,
} from './oracles.ts';
import { randomPipeline } from './pipelines.ts';

/** How many programs share one call of the reference. */
const BATCH_SIZE = 25;

const OWN_ORACLES = ORACLES.filter((oracle) => oracle !== 'reference');

export interface Campaign {
  /** The seed of the first run. */
  readonly first: number;
  readonly runs: number;
  readonly seconds: number;
  readonly passes: readonly Pass[];
  /** Each random list of passes has these. */
  readonly featured: readonly Pass[];
  /** In place of the levels and the random lists. */
  readonly chosen: Pipeline | undefined;
  /** In place of the random programs. */
  readonly given: SourceFile | undefined;
}

export interface Outcome {
  /** How many runs agree before the failure, or in all. */
  readonly count: number;
  /** The seeds of the programs in which dart2js differs from both Reifold and the virtual machine. */
  readonly outvoted: readonly number[];
  readonly failure?: { readonly file: SourceFile; readonly finding: Finding };
}

export function runCampaign(campaign: Campaign, host: Host, progress: (text: string) => void): Outcome {
  const { first, runs, given } = campaign;
  const deadline = performance.now() + campaign.seconds * 1000;
  const batchSize = host.runReference && !given ? BATCH_SIZE : 1;
  let count = 0;
  const outvoted: number[] = [];
  const goesOn = (): boolean => count < runs && performance.now() < deadline;
  while (goesOn()) {
    const batch: SourceFile[] = [];
    for (; batch.length < batchSize && goesOn(); count++) {
      const seed = first + count;
      progress(`${count} agree; now seed ${seed}`);
      const file = given ?? new SourceFile(`fuzz-${seed}.dart`, generateProgram(seed));
      for (const trial of trialsFor(seed, campaign)) {
        const found = examine(file, trial, host);
        // The verifier may know of an earlier cause.
        const finding = found && (examine(file, { ...trial, oracles: OWN_ORACLES }, host) ?? found);
        if (finding) return { count, outvoted, failure: { file, finding } };
      }
      batch.push(file);
    }
    if (!host.runReference || (given && count > 1)) continue;
    progress(`asking the reference, up to seed ${first + count - 1}`);
    const suspects = batch.length > 1 ? screenByReference(batch, host) : [true];
    for (const [index, file] of batch.entries()) {
      const finding = suspects[index] && examine(file, { pipeline: [], oracles: ['reference'] }, host);
      if (!finding) continue;
      const earlier = count - batch.length + index;
      if (given || !isReferenceOutvoted(file, host))
        return { count: earlier, outvoted, failure: { file, finding } };
      outvoted.push(first + earlier);
    }
  }
  return { count, outvoted };
}

/**
 * A random program gets one pipeline, and the costly oracles only now and then: a new program is more likely to
 * show a fault than another compilation of the same one. The user's program gets everything.
 */
function trialsFor(seed: number, { first, passes, featured, chosen, given }: Campaign): Trial[] {
  const random = new Random(~seed);
  const list = chosen ?? randomPipeline(random, passes, featured);
  const standard = parsePipeline('O2', passes);
  if (given) {
    const levels = seed === first && !chosen ? [[], standard] : [];
    return [...levels, list].map((pipeline) => ({ pipeline, oracles: OWN_ORACLES }));
  }
  const isLevel = !chosen && featured.length === 0 && random.chance(0.6);
  const odds = { verifier: isLevel ? 0 : 1, interpreter: 1, javascript: 1, determinism: 0.1, text: 0.2 };
  const pipeline = isLevel ? (random.chance(0.85) ? standard : []) : list;
  return [{ pipeline, oracles: OWN_ORACLES.filter((oracle) => random.chance(odds[oracle])) }];
}
