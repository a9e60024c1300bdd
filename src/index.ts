/** The public API, which docs/api.md describes. It uses nothing of Node's, and gives errors back as data. */

// From text to text
export type { SourceMap } from './backend/source-map.ts';
export {
  type CompileOptions,
  compile,
  type Execution,
  emit,
  type InterpretOptions,
  interpret,
  levels,
  lower,
  type PassOptions,
  parseIr,
  printIr,
  runPasses,
  type SourceOptions,
  verify,
} from './driver/api.ts';
// Writing a frontend
export { buildModule, type Imports } from './driver/build-module.ts';
export { defineFrontend, type Frontend, type FrontendContext } from './driver/frontends.ts';
export type { EmitOptions, Emitted } from './driver/output.ts';
export { type Diagnostic, formatDiagnostic, type Result, type SourceLocation } from './driver/result.ts';
// The IR, and writing a pass
export { copyModule } from './ir/copy-module.ts';
// The laboratory
export {
  bisect,
  type CompareOptions,
  compare,
  explore,
  type PassReports,
  type PipelineOptions,
  passReports,
  profile,
  type ReportOptions,
  runTest,
  type TuneOptions,
  tune,
  type WrongChange,
  why,
} from './lab/api.ts';
export type { Comparison, Measures } from './lab/corpus/compare.ts';
export { comparisonPage } from './lab/corpus/page.ts';
export type { Program } from './lab/corpus/tasks.ts';
export type { Tuning } from './lab/corpus/tune.ts';
export type { Profile } from './lab/reports/profile.ts';
export type { SourceRemark } from './lab/reports/remarks.ts';
export type { KeptCost } from './lab/reports/why.ts';
export * from './passes/vocabulary.ts';
