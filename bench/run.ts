// npm run bench -- [--rounds N] [--only speed|size|compile|passes] [NAME...]
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { measureCompileTime, measureSize } from './harness/builds.ts';
import { measurePassWorth } from './harness/pass-worth.ts';
import { measureSpeed } from './harness/speed.ts';
import { dart2js, hasDart, reifold, root } from './harness/tools.ts';

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '5' }, only: { type: 'string' } },
});
const rounds = Number(options.rounds);
const wants = (part: string): boolean => options.only === undefined || options.only === part;
const rivals = (...levels: string[]) => (hasDart ? levels.map(dart2js) : []);

function programsIn(folder: string): string[] {
  return readdirSync(join(root, folder))
    .filter(
      (file) => file.endsWith('.dart') && (names.length === 0 || names.some((name) => file.includes(name))),
    )
    .sort()
    .map((file) => join(root, folder, file));
}

if (!hasDart) console.log('dart is not on PATH, so dart2js is left out.');
const scratch = mkdtempSync(join(tmpdir(), 'reifold-bench-'));
try {
  for (const group of wants('speed') ? ['generic', 'plain'] : []) {
    const sources = programsIn(`bench/${group}`);
    if (sources.length > 0)
      measureSpeed(group, sources, [reifold('Reifold'), ...rivals('-O2', '-O4')], rounds, scratch);
  }
  const apps = ['bench/small', 'test/programs/apps-core'].flatMap(programsIn);
  if (wants('size')) {
    measureSize(apps, [reifold('Reifold'), reifold('--minify', '--minify'), ...rivals('-O2')], scratch);
  }
  if (wants('compile')) measureCompileTime(apps, [reifold('Reifold'), ...rivals('-O2')], rounds, scratch);
  // This part is slow, so it runs only when asked for.
  if (options.only === 'passes') {
    measurePassWorth(programsIn('bench/generic'), programsIn('test/programs/apps-core'), rounds, scratch);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
