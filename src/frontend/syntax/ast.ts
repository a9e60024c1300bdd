/**
 * The syntax tree: what was written, with no name resolved. Every node has a `kind` and a `span`.
 *
 * A file with a syntax error has no tree, so no node stands for broken code. Operator and selector chains
 * nest to the left, and `else if` and `? :` chains to the right, as deep as the input is long: walk them
 * with loops. All other nesting is bounded by `maxNesting`.
 */
export type * from './ast/declarations.ts';
export type * from './ast/expressions.ts';
export type * from './ast/functions.ts';
export type * from './ast/node.ts';
export type * from './ast/patterns.ts';
export type * from './ast/statements.ts';
export type * from './ast/types.ts';
