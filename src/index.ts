export { definePass } from './passes/pass.ts';
