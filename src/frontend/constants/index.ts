export { ConstantEvaluator } from './evaluator.ts';
export * from './values.ts';
