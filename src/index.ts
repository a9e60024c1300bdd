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
export * from './passes/vocabulary.ts';
