export { Variable } from '../ssa-updater.ts';
export { FunctionBuilder } from './function-builder.ts';
