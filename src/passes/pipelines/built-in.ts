import { dce } from '../dce.ts';
import { devirtualize } from '../devirtualize.ts';
import { erase } from '../erase/index.ts';
import type { Pass } from '../framework/pass.ts';
import { gvn } from '../gvn.ts';
import { inline } from '../inline/index.ts';
import { licm } from '../licm.ts';
import { loadElimination } from '../load-elimination.ts';
import { pruneFields } from '../prune/fields.ts';
import { pruneParameters } from '../prune/parameters.ts';
import { ranges } from '../ranges/index.ts';
import { scalarReplacement } from '../scalar-replacement/index.ts';
import { shake } from '../shake/index.ts';
import { simplify } from '../simplify/index.ts';
import { specialize } from '../specialize.ts';
import { typeFlow } from '../type-flow/index.ts';

export const builtInPasses: readonly Pass[] = [
  shake,
  devirtualize,
  inline,
  simplify,
  gvn,
  loadElimination,
  licm,
  dce,
  ranges,
  scalarReplacement,
  specialize,
  typeFlow,
  erase,
  pruneParameters,
  pruneFields,
];

/** The optimization levels, written as `--passes` takes them. */
export const levels = {
  O0: '',
  O1: 'devirtualize, simplify, inline(budget=8), simplify, gvn, dce, shake',
  O2: `devirtualize, simplify, inline, shake, simplify,
       type-flow, simplify, dce, shake,
       inline, simplify, dce, scalar-replacement, simplify, gvn, load-elimination, gvn, ranges, shake,
       erase, prune-parameters, prune-fields, simplify, licm, dce`,
} as const;

export type Level = keyof typeof levels;

export function isLevel(name: string): name is Level {
  return Object.hasOwn(levels, name);
}
