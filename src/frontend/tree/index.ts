/**
 * The typed tree: what the checker makes of a body, and all that lowering and the constant
 * evaluator need to know of it. Names are resolved, sugar is gone and every conversion is explicit.
 *
 * Flat source stays flat. Ladders and sequences are lists, and a long chain of operators or calls
 * is cut into pieces by temporaries, so a reader may recurse. Children run in the order in which
 * they are declared here. Without compile errors, no type is unknown, erroneous or promoted.
 */
export type * from './bodies.ts';
export type * from './expressions.ts';
export type * from './statements.ts';
export * from './variables.ts';
