import { expect, test } from 'vitest';
import { run } from './support/compile.ts';

const times = (count, text, separator = '\n') =>
  Array.from({ length: count }, (_, i) => text(i)).join(separator);

test('a ladder of 2,000 rungs and a sum of 2,000 terms', () => {
  const program = `int pick(int x) {
      ${times(2000, (i) => `if (x == ${i}) return ${i % 7};`, ' else ')}
      return ${times(2000, () => 'x', ' + ')};
    }
    void main() { for (final x in [10, 1999, 2000]) print(pick(x)); }`;
  expect(run(program)).toBe('3\n4\n4000000\n');
});

test('calls and types that double 40 times', () => {
  const step = (i) =>
    `int f${i}<T>(int n) => n == 0 ? (<T>[] is List<int> ? 1 : 2) : f${i + 1}<Map<T, T>>(n - 1) + f${i + 1}<Map<T, int>>(n - 1);`;
  expect(
    run(
      `${times(40, step)} int f40<T>(int n) => n; void main() { for (final n in [0, 5]) print(f0<int>(n)); }`,
    ),
  ).toBe('1\n64\n');
});
