export { type LibraryNeeds, parseModule } from './parse.ts';
export { FunctionPrinter, type Line, listFunction, printFunction, StableNames } from './print/function.ts';
export { printModule } from './print/module.ts';
