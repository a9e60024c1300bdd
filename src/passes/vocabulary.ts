/** What both `reifold` and `reifold/passes` export: the IR, and how to define a pass or an analysis. */

export type { DominatorTree } from '../ir/analysis/dominators.ts';
export type { Loop, LoopForest } from '../ir/analysis/loops.ts';
export { type Block, blockOf } from '../ir/block.ts';
export type { FunctionBuilder, Variable } from '../ir/builder/index.ts';
export type { ModuleBuilder } from '../ir/builder/module-builder.ts';
export type { Constant } from '../ir/constants.ts';
export { type Effects, isObservable, State } from '../ir/effects.ts';
export { foldIntrinsic } from '../ir/fold.ts';
export type { IrFunction } from '../ir/function.ts';
export type { Instruction, InstructionOf, Parameter, Value } from '../ir/instruction.ts';
export { intrinsics } from '../ir/intrinsics/index.ts';
export type { Intrinsic as IntrinsicRow, ListPart, ResultSource } from '../ir/intrinsics/intrinsic.ts';
export type { Erasable, Global, Module } from '../ir/module.ts';
export {
  Allocate,
  As,
  Await,
  BoundsCheck,
  Branch,
  Call,
  CallChecked,
  CallClosure,
  CallMethod,
  CallSpread,
  Catch,
  Closure,
  FieldGet,
  FieldSet,
  GlobalGet,
  GlobalSet,
  Guard,
  Instantiate,
  Intrinsic,
  Is,
  Jump,
  NewList,
  NullCheck,
  Phi,
  Refine,
  Rethrow,
  Return,
  Throw,
  TypeInfoExpression,
  TypeInfoReadRaw,
  TypeInfoReadVariable,
  Unreachable,
  Yield,
} from '../ir/ops/index.ts';
export type { Op } from '../ir/ops/op.ts';
export type { Selector } from '../ir/selector.ts';
export { isTypeInstruction } from '../ir/type-values.ts';
export type { ClassDef, Field, TypeVariable } from '../ir/types/declarations.ts';
export { formatType } from '../ir/types/format.ts';
export type { TypeStore } from '../ir/types/store.ts';
export { functionType, substitute } from '../ir/types/substitution.ts';
export type { InterfaceType, SignatureType, Type } from '../ir/types/type.ts';
export {
  allocationParts,
  applies,
  closureParts,
  constantTypeOf,
  isGuarded,
  primitiveOf,
  unrefined,
} from '../ir/values.ts';
export { SourceFile, type Span } from '../support/source.ts';
export {
  type AnalysisContext,
  defineAnalysis,
  type FunctionAnalysis,
  type ModuleAnalysis,
} from './framework/analysis.ts';
export type { PassContext, Remark } from './framework/context.ts';
export type { Editor } from './framework/editor/index.ts';
export type { PipelineObserver } from './framework/manager.ts';
export { definePass, type FunctionPass, type ModulePass, type Pass } from './framework/pass.ts';
