export * from '../tree/values.ts';
export { ConstantEvaluator } from './evaluator.ts';
