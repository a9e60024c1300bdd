import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Timing } from './speed.ts';

const COLOURS = ['#2563eb', '#d97706', '#9ca3af'];
const LEFT = 110;
const TOP = 56;
const PLOT_WIDTH = 560;
const BAR = 9;

/** Draws each compiler's time as a multiple of the hand-written program's. */
export function drawChart(timings: readonly Timing[], path: string): void {
  const rows = timings.map(({ name, cells }) => ({
    name,
    bars: cells.slice(0, -1).map((cell) => ({ ...cell, ratio: cell.time / (cells.at(-1)?.time ?? NaN) })),
  }));
  const compilers = rows[0]?.bars.map(({ name }) => name) ?? [];
  const most = Math.ceil(Math.max(...rows.flatMap(({ bars }) => bars.map(({ ratio }) => ratio))));
  const x = (ratio: number): number => Math.round(LEFT + (ratio / most) * PLOT_WIDTH);
  const rowHeight = compilers.length * (BAR + 1) + 8;
  const bottom = TOP + rows.length * rowHeight;
  const text = (left: number, y: number, content: string, more = ''): string =>
    `<text x="${left}" y="${y}"${more}>${content}</text>`;
  const box = (left: number, y: number, width: number, colour = ''): string =>
    `<rect x="${left}" y="${y}" width="${width}" height="${BAR}" fill="${colour}"/>`;

  const title = 'CPU time as a multiple of hand-written JavaScript (shorter is better)';
  const legend = compilers.flatMap((name, index) => [
    box(LEFT + index * 130, 33, 14, COLOURS[index]),
    text(LEFT + index * 130 + 20, 42, name),
  ]);
  const grid = Array.from({ length: most + 1 }, (_, tick) => [
    `<path d="M${x(tick)} ${TOP - 4}V${bottom}" stroke="${tick === 1 ? '#111827' : '#e5e7eb'}"/>`,
    text(x(tick), bottom + 14, `${tick}`, ' text-anchor="middle"'),
  ]);
  const groups = rows.flatMap(({ name, bars }, row) => {
    const top = TOP + row * rowHeight;
    return [
      text(LEFT - 8, top + rowHeight / 2, name, ' text-anchor="end"'),
      ...bars.flatMap(({ ratio, isRight }, index) => [
        box(LEFT, top + index * (BAR + 1), x(ratio) - LEFT, COLOURS[index]),
        ...(isRight
          ? []
          : [text(x(ratio) + 4, top + index * (BAR + 1) + 8, 'wrong output', ' font-size="10"')]),
      ]),
    ];
  });
  const size = `width="${LEFT + PLOT_WIDTH + 30}" height="${bottom + 24}"`;
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12" fill="#111827">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#ffffff"/>',
    text(LEFT, 20, title, ' font-weight="bold"'),
    ...legend,
    ...groups,
    ...grid.flat(),
    '</svg>\n',
  ];
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, svg.join('\n'));
  console.log(`\nThe chart is in ${path}`);
}
