/**
 * Every construct that holds a pattern. Checking a pattern gives the steps that match it (`matcher.ts`)
 * and the values that it is sure to match (`exhaustiveness/`). The steps of all cases then become plain
 * tests, variables and jumps (`translation.ts`).
 */
export { checkCaseCondition } from './cases.ts';
export { checkForInPattern, checkPatternAssignment, checkPatternDeclaration } from './destructuring.ts';
export { patternSchema } from './schema.ts';
export { checkSwitchExpression } from './switch-expression.ts';
export { checkSwitch } from './switch-statement.ts';
