import type { Op } from '../ops/op.ts';

// Phrases that the parser and the verifier share.

export function inputCountMistake({ name, inputs, isVariadic }: Op, count: number): string | undefined {
  if (isVariadic ? count >= inputs.length : count === inputs.length) return undefined;
  const names = inputs.length > 0 ? ` (${inputs.map((input) => input.name).join(', ')})` : '';
  return `${name} takes ${isVariadic ? 'at least ' : ''}${counted(inputs.length, 'input')}${names}, not ${count}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
