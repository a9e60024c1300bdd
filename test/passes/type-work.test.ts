import { expect, test } from 'vitest';
import { profile } from '../../src/lab/api.ts';
import { compile, programsIn, read } from '../support/compile.ts';

test.each(programsIn('type-work'))(
  '$name builds no more types than its first line allows',
  async ({ path }) => {
    const [, most] = /Types built: at most (\d+)/.exec(read(path));
    const { total, output } = await profile(compile(read(path), { path, passes: 'O2' }));
    expect(output).toBe(
      (await profile(compile(read(path), { path, passes: 'O0', omitUnreached: true }))).output,
    );
    expect(total.typesBuilt).toBeLessThanOrEqual(Number(most));
  },
);
