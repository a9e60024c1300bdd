// What a user's object must be for it to be taken as a pass.
import { isAnalysis } from '../framework/analysis.ts';
import type { Pass } from '../framework/pass.ts';
import { isReservedName } from './syntax.ts';

export function isPass(value: unknown): value is Pass {
  if (typeof value !== 'object' || value === null || !('name' in value) || typeof value.name !== 'string')
    return false;
  return ('run' in value || 'runOnModule' in value) && !isAnalysis(value);
}

export function mistakeInPass(pass: Pass): string | undefined {
  if (!/^[^\s(),=]+$/.test(pass.name) || isReservedName(pass.name))
    return `--passes could not name a pass called '${pass.name}'`;
  const action = 'run' in pass ? pass.run : pass.runOnModule;
  const isAsync = Object.prototype.toString.call(action).startsWith('[object Async');
  return isAsync ? `the pass '${pass.name}' is async, and nothing waits for a pass` : undefined;
}
