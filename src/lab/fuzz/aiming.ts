/**
 * Runs that aim at some passes. They learn on which kinds of programs, and after which other passes, each one rewrites code
 * that runs. They go there more often, and mutate the programs in which it did. The first seed decides all of it.
 */

import { optimize } from '../../driver/optimize.ts';
import { copyModule } from '../../ir/copy-module.ts';
import type { Module } from '../../ir/module.ts';
import { verifyModule } from '../../ir/verifier/index.ts';
import type { Pipeline, PipelineObserver, Step } from '../../passes/framework/manager.ts';
import type { Pass } from '../../passes/framework/pass.ts';
import { adviceOf } from '../../passes/pipelines/tools.ts';
import { at } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { SourceFile } from '../../support/source.ts';
import type { Observed } from '../behaviour.ts';
import { Random } from '../random.ts';
import type { Campaign } from './campaign.ts';
import { Coverage, Sightings } from './coverage.ts';
import { generateProgram, PROGRAM_KINDS, type ProgramKind } from './generator/index.ts';
import { mutate } from './mutants.ts';
import { examine, type Finding, type Host, interpretedDifference, OWN_ORACLES } from './oracles.ts';
import { randomStep, surroundingPipeline } from './pipelines.ts';

/** How many mutants a run tries, before it takes a new program instead. */
const MUTANT_ATTEMPTS = 3;

/** Each program pays for its share of the library, which a few routines would not repay. */
const ROUTINES = 8;

/** How often a run asks each oracle. The passes under test are verified in any case. */
const ODDS = { verifier: 0.03, interpreter: 1, javascript: 0.3, determinism: 0.03, text: 0.05 };

interface Payoff {
  tries: number;
  gain: number;
}

/** Prefers the choices that have paid, and never gives one up. */
class Bandit<Choice> {
  readonly #records = new Map<Choice, Payoff>();

  /** A choice that was never tried counts as the best. */
  weightOf(choice: Choice): number {
    const meanOf = ({ tries, gain }: Payoff): number => (gain + 0.5) / (tries + 1);
    const record = this.#records.get(choice);
    const best = Math.max(...[...this.#records.values()].map(meanOf));
    return (record ? (meanOf(record) / best) ** 2 : 1) + 0.02;
  }

  /** `gain` is from 0 to 1. */
  record(choice: Choice, gain: number): void {
    const record = memoized(this.#records, choice, () => ({ tries: 0, gain: 0 }));
    record.tries++;
    record.gain += gain;
  }
}

/** Half of it is for rewrites of a rare kind, whose code in the pass has been tested least. */
function gainOf(rewrites: number, rare: number): number {
  return (rewrites / (rewrites + 4) + Math.min(1, rare)) / 2;
}

/** A program that is worth mutating. */
interface Parent {
  readonly file: SourceFile;
  /** The user's file that it comes from, if any. */
  readonly origin: SourceFile | undefined;
  readonly offsets: readonly number[];
  readonly steps: number;
  /** It falls with each mutant. */
  weight: number;
}

/** What has been learned about one pass. */
interface Target {
  readonly pass: Pass;
  readonly coverage: Coverage;
  readonly kinds: Bandit<ProgramKind>;
  /** By the name of the pass before it. */
  readonly positions: Bandit<string>;
  readonly parents: Parent[];
}

interface Subject {
  readonly file: SourceFile;
  readonly origin?: SourceFile | undefined;
  readonly kind?: ProgramKind;
  readonly parent?: Parent;
}

export interface Run {
  readonly file: SourceFile;
  readonly isMutant: boolean;
  readonly finding: Finding | undefined;
}

export class Aimer {
  readonly #campaign: Campaign;
  readonly #host: Host;
  readonly #targets: readonly Target[];

  constructor(campaign: Campaign, host: Host) {
    this.#campaign = campaign;
    this.#host = host;
    this.#targets = campaign.featured.map((pass) => ({
      pass,
      coverage: new Coverage(pass.name),
      kinds: new Bandit(),
      positions: new Bandit(),
      parents: [],
    }));
  }

  get coverage(): Coverage[] {
    return this.#targets.map(({ coverage }) => coverage);
  }

  /** The first runs take the user's files as they are. The later ones aim at each pass in turn. */
  run(seed: number): Run {
    const random = new Random(~seed);
    const index = seed - this.#campaign.first;
    const given = this.#campaign.given[index];
    if (given) {
      const finding = this.#targets.reduce<Finding | undefined>(
        (found, target) => found ?? this.#test({ file: given, origin: given }, target, random),
        undefined,
      );
      return { file: given, isMutant: false, finding };
    }

    const target = at(this.#targets, index % this.#targets.length);
    const { parents } = target;
    const share = parents.some(({ origin, offsets }) => origin && offsets.length > 0) ? 0.7 : 0.3;
    const mutates = parents.length > 0 && random.chance(share);
    for (let attempt = 0; mutates && attempt < MUTANT_ATTEMPTS; attempt++) {
      const mutant = this.#mutantOf(
        random.weighted(parents, ({ weight }) => weight),
        seed,
        random,
      );
      const finding = this.#test(mutant, target, random);
      if (finding?.kind !== 'refusal') return { file: mutant.file, isMutant: true, finding };
    }
    const kind = random.weighted(
      PROGRAM_KINDS,
      (each) => target.kinds.weightOf(each) * (each === 'typed' ? 3 : 1),
    );
    const file = new SourceFile(`fuzz-${seed}.dart`, generateProgram(seed, kind, ROUTINES));
    return { file, isMutant: false, finding: this.#test({ file, kind }, target, random) };
  }

  #mutantOf(parent: Parent, seed: number, random: Random): Subject {
    const { file, offsets, origin } = parent;
    parent.weight *= 0.9;
    // Beside the user's file, where its imports lead to the same places.
    const path = origin?.path.replace(/(\.[^./\\]+)?$/, `.fuzz-${seed}$1`) ?? `fuzz-${seed}.dart`;
    const text = mutate(file, offsets, random, this.#host.loadOptions?.frontends);
    return { file: new SourceFile(path, text), origin, parent };
  }

  /** Takes a program through one pipeline. On the way, it tries the pass on copies of the module, which costs far less than more pipelines. */
  #test({ file, origin, kind, parent }: Subject, target: Target, random: Random): Finding | undefined {
    const isGiven = file === origin;
    const { pipeline, probes } = this.#plan(target, isGiven, random);
    const suspects: Pipeline[] = [];
    let sightings = new Sightings(file, undefined, target.coverage);
    let steps: number | undefined;

    const watch = (module: Module, expected: Observed | undefined): PipelineObserver => {
      sightings = new Sightings(file, expected?.counts, target.coverage);
      steps = expected?.counts.total;
      const names = [''];
      let before = { hits: 0, rare: 0 };
      const observer: PipelineObserver = {
        rewritten: (remark) => {
          const coverage = this.coverage.find(({ pass }) => pass === remark.pass);
          if (coverage) sightings.note(remark, coverage);
        },
        afterPass: (pass) => {
          const now = { hits: sightings.hits, rare: sightings.rareOffsets.length };
          const gain = gainOf(now.hits - before.hits, now.rare - before.rare);
          if (pass === target.pass) target.positions.record(at(names, names.length - 1), gain);
          before = now;
        },
      };
      return {
        ...observer,
        beforePass: () => {
          const position = names.length - 1;
          const probe = probes.get(position);
          if (probe && !survives(copyModule(module), probe, observer, expected))
            suspects.push([...pipeline.slice(0, position), probe]);
        },
        afterPass: (pass, changed) => {
          observer.afterPass?.(pass, changed);
          names.push(pass.name);
        },
      };
    };

    const oracles = OWN_ORACLES.filter((oracle) => isGiven || random.chance(ODDS[oracle]));
    const mostSteps = parent && parent.steps * 4 + 50_000;
    const trial = { pipeline, oracles, suspects: new Set(this.#campaign.featured), mostSteps, watch };
    const found = examine(file, trial, this.#host);
    if (found?.kind === 'refusal') return found;

    const { rareOffsets, newPlaces } = sightings;
    if (kind) target.kinds.record(kind, gainOf(newPlaces, rareOffsets.length));
    if (steps !== undefined && (isGiven || newPlaces > 0)) {
      const isRare = !isGiven && rareOffsets.length > 0;
      const offsets = isRare ? rareOffsets : sightings.offsets;
      const weight = (isRare ? 4 : offsets.length > 0 ? 1 : 0.1) * (isGiven ? 20 : origin ? 2 : 1);
      target.parents.push({ file, origin, offsets, steps, weight });
    }
    // With every oracle, since the verifier may know of an earlier cause.
    for (const each of [...suspects, ...(found ? [found.pipeline] : [])]) {
      const finding = examine(file, { pipeline: each, oracles: OWN_ORACLES }, this.#host);
      if (finding) return finding;
    }
    return found;
  }

  /** A pipeline that has every pass under test, and the earlier positions in it at which to try this one. */
  #plan(
    target: Target,
    isThorough: boolean,
    random: Random,
  ): { pipeline: Pipeline; probes: Map<number, Step> } {
    const { chosen, passes, featured } = this.#campaign;
    if (chosen) return { pipeline: chosen, probes: new Map() };
    const { pass, positions } = target;
    const others = featured.filter((each) => each !== pass);
    const around = surroundingPipeline(
      random,
      passes.filter((each) => each !== pass),
      others,
    );
    const advised = adviceOf(pass).map(([name]) => name);
    const weightOf = (position: number): number => {
      const name = around[position - 1]?.pass.name ?? '';
      // The code as it is lowered differs most from all the rest.
      return positions.weightOf(name) * (name === '' ? 4 : advised.includes(name) ? 2 : 1);
    };
    const all = [...around.keys(), around.length];
    const picked = isThorough ? all : random.several(3, 5, () => random.weighted(all, weightOf));
    const last = Math.max(...picked);
    // What the later passes make of its work matters too, but takes longer to see.
    const rest = isThorough || others.length > 0 || random.chance(0.4) ? around.slice(last) : [];
    return {
      pipeline: [...around.slice(0, last), randomStep(random, pass), ...rest],
      probes: new Map(picked.filter((each) => each < last).map((each) => [each, randomStep(random, pass)])),
    };
  }
}

/** Whether one step leaves a module that verifies and behaves as it should. */
function survives(
  module: Module,
  step: Step,
  observer: PipelineObserver,
  expected: Observed | undefined,
): boolean {
  let isChanged = false;
  const afterPass = (pass: Pass, changed: boolean): void => {
    isChanged = changed;
    observer.afterPass?.(pass, changed);
  };
  try {
    optimize(module, [step], { observer: { ...observer, afterPass } });
    if (!isChanged) return true;
    return verifyModule(module).length === 0 && !(expected && interpretedDifference(module, expected));
  } catch {
    return false;
  }
}
