export { Checker } from './checker.ts';
