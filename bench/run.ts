// npm run bench -- [--rounds N] [--only speed|size|compile|watch|scale|passes] [--chart FILE] [NAME|FILE.dart...]
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { measureCompileTime, measureSize } from './harness/builds.ts';
import { drawChart } from './harness/chart.ts';
import { measurePassWorth } from './harness/pass-worth.ts';
import { measureRebuilds } from './harness/rebuilds.ts';
import { measureScale } from './harness/scale.ts';
import { measureSpeed } from './harness/speed.ts';
import { dart2js, hasDart, reifold, root } from './harness/tools.ts';

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '5' },
    only: { type: 'string' },
    chart: { type: 'string', default: join(root, 'bench/out/benchmark.svg') },
  },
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
  const timings = (wants('speed') ? ['generic', 'plain', 'everyday', 'async'] : []).flatMap((group) => {
    const sources = programsIn(`bench/${group}`);
    const compilers = [reifold('Reifold'), ...rivals('-O2', '-O4')];
    return sources.length > 0 ? measureSpeed(group, sources, compilers, rounds, scratch) : [];
  });
  const charted = timings.filter(({ hasTwin }) => hasTwin);
  if (charted.length > 0) drawChart(charted, options.chart);

  const apps = ['test/programs/apps-core', 'test/programs/apps-full'].flatMap(programsIn);
  const given = names.filter((name) => name.endsWith('.dart')).map((path) => resolve(path));
  const smallAndApps = [...programsIn('bench/small'), ...apps, ...given];
  if (wants('size')) {
    measureSize(
      smallAndApps,
      [reifold('Reifold'), reifold('--minify', '--minify'), ...rivals('-O2')],
      scratch,
    );
  }
  const compilers = [reifold('Reifold'), ...rivals('-O2')];
  if (wants('compile')) measureCompileTime(smallAndApps, compilers, rounds, scratch);
  if (wants('watch')) await measureRebuilds(apps, rivals('-O2'), rounds, scratch);
  if (wants('scale') && names.length === 0) measureScale(compilers, rounds, scratch);
  // This part is slow, so it runs only when asked for.
  if (options.only === 'passes') {
    measurePassWorth(programsIn('bench/generic'), programsIn('test/programs/apps-core'), rounds, scratch);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
