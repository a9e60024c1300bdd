export { FunctionBuilder } from './function-builder.ts';
export { Variable } from './variables.ts';
