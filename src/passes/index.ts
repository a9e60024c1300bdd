/** `reifold/passes`: all that a pass needs, and all that the built-in passes import. docs/analyses.md and docs/editing.md describe it. */

export type { ClassHierarchy } from '../ir/analysis/class-hierarchy.ts';
export type { PostDominatorTree } from '../ir/analysis/dominators.ts';
export { loopHeaders } from '../ir/analysis/loops.ts';
export type { Reachability } from '../ir/analysis/reachability.ts';
export { readsElement, SymbolicTypes } from '../ir/analysis/symbolic-types.ts';
export { type CallSite, callSiteAt, knownClosure } from '../ir/call-sites.ts';
// Editing
export type { Clone } from '../ir/clone.ts';
export type { ConstantTable, Primitive } from '../ir/constants.ts';
// Reading code
export { INT32, isWithin, type Range } from '../ir/range.ts';
export { fillHoles, isDecidedByClass, templateOf } from '../ir/type-values.ts';
export {
  commonBound,
  instanceBound,
  interfaceOf,
  isBelow,
  narrowed,
  withoutNull,
} from '../ir/types/narrowing.ts';
export { hasShape, isRecordClass, rawTuple } from '../ir/types/records.ts';
export { approximate, bind, substituteArguments } from '../ir/types/substitution.ts';
export { freeVariables, partsOf } from '../ir/types/type.ts';
export { isUnion, membersOf, withoutQuestionMark } from '../ir/types/unions.ts';
export { isAllocation, phiInputs, sizeOf, usesOutsideBlock, valueOnEdge } from '../ir/values.ts';
// For code under `noUncheckedIndexedAccess`
export { at } from '../support/fault.ts';
export { memoized } from '../support/memoized.ts';
export {
  type Aliasing,
  aliasing,
  initialContents,
  isSamePlace,
  type LoopChanges,
  mayOverlap,
  type Place,
  placeRead,
  stateOverwrittenBy,
  storeOf,
} from './analyses/aliasing.ts';
export {
  type BranchFacts,
  branchFacts,
  type Comparison,
  comparisonIn,
  type Fact,
} from './analyses/branch-facts.ts';
export { type CallGraph, callGraph, reachability } from './analyses/call-graph.ts';
export { type Ranges, ranges } from './analyses/ranges.ts';
export type { AbstractValue } from './analyses/type-flow/abstract-values.ts';
export { bindsTypes, type CallingContext } from './analyses/type-flow/calling-context.ts';
export {
  type NoTypeFlow,
  type Trial,
  type TypeFlow,
  typeFlow,
  typeFlowFor,
} from './analyses/type-flow/index.ts';
export { typeFlowOptions } from './analyses/type-flow/limits.ts';
export type { Mixture, MixtureOrigin } from './analyses/type-flow/mixtures.ts';
// Questions about types
export {
  decideIdentical,
  decideIs,
  decideSubtype,
  evaluateTypeTest,
  exactClassOf,
  populationOf,
  type TestOutcome,
} from './analyses/type-questions.ts';
// Analyses
export { classHierarchy, dominators, loops, postDominators } from './framework/analysis.ts';
export { type CloneOptions, canMerge } from './framework/editor/control-flow.ts';
export { canReplace, saysAsMuch } from './framework/editor/instructions.ts';
export {
  argumentsOf,
  type CallFamily,
  callFamilies,
  type NewParameter,
} from './framework/editor/signatures.ts';
export type { SsaVariable } from './framework/editor/ssa-variable.ts';
export {
  callDirectly,
  devirtualizeCall,
  rebuildType,
  sourcesOfType,
  weakenToNullCheck,
  weakenToType,
} from './rewrites.ts';
export * from './vocabulary.ts';
