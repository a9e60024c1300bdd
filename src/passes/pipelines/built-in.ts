import dce from '../built-in/dce.ts';
import devirtualize from '../built-in/devirtualize.ts';
import elideStacks from '../built-in/elide-stacks.ts';
import erase from '../built-in/erase.ts';
import gvn from '../built-in/gvn.ts';
import hoistTypes from '../built-in/hoist-types.ts';
import inline from '../built-in/inline.ts';
import licm from '../built-in/licm.ts';
import loadElimination from '../built-in/load-elimination.ts';
import pruneFields from '../built-in/prune-fields.ts';
import pruneParameters from '../built-in/prune-parameters.ts';
import ranges from '../built-in/ranges.ts';
import readTypes from '../built-in/read-types.ts';
import scalarReplacement from '../built-in/scalar-replacement.ts';
import shake from '../built-in/shake.ts';
import shareTypes from '../built-in/share-types.ts';
import simplify from '../built-in/simplify.ts';
import specialize from '../built-in/specialize.ts';
import typeFlow from '../built-in/type-flow.ts';
import unswitchTypes from '../built-in/unswitch-types.ts';
import type { Pass } from '../framework/pass.ts';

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
  readTypes,
  shareTypes,
  hoistTypes,
  unswitchTypes,
  elideStacks,
];

/** The optimization levels, written as `--passes` takes them. */
export const levels = {
  O0: '',
  O1: 'devirtualize, simplify, inline(budget=8), simplify, gvn, dce, shake',
  O2: `devirtualize, simplify, inline, shake, simplify, specialize(types=0),
       type-flow, simplify, dce, shake, erase,
       inline, simplify, dce, scalar-replacement, simplify, gvn, load-elimination, read-types, gvn, ranges, shake,
       hoist-types, prune-parameters, prune-fields, simplify, licm, unswitch-types, share-types, dce, elide-stacks`,
} as const;

export type Level = keyof typeof levels;

export function isLevel(name: string): name is Level {
  return Object.hasOwn(levels, name);
}
