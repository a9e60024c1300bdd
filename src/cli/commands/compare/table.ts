import type { Comparison } from '../../../lab/corpus/compare.ts';
import { figuresOf, NOISE_NOTE } from '../../../lab/corpus/figures.ts';
import { at } from '../../../support/fault.ts';
import { outputColors } from '../../terminal/colors.ts';

/** Under each program's path, a line for each pipeline. A ratio follows its figure. */
export function printComparison(comparison: Comparison): void {
  const { columns, labels, groups, isTimed } = figuresOf(comparison);
  if (groups.length === 0) return;
  const legend = comparison.pipelines.flatMap((pipeline, index) =>
    labels[index] === pipeline ? [] : `${labels[index]} = ${pipeline}\n`,
  );
  if (legend.length > 0) console.log(legend.join(''));

  const all = groups.flatMap(({ lines }) => lines);
  const widest = (texts: readonly string[]): number =>
    texts.reduce((most, { length }) => Math.max(most, length), 0);
  const widths = columns.map(({ title }, column) => {
    const figures = all.flatMap((line) => line.figures[column] ?? []);
    const ratio = widest(figures.map((each) => each.ratio));
    return {
      ratio,
      whole: Math.max(title.length, widest(figures.map(({ value }) => value)) + (ratio && ratio + 1)),
    };
  });
  const print = (label: string, cells: readonly string[]): void =>
    console.log(`  ${label.padEnd(widest(labels))}  ${cells.join('  ')}`.trimEnd());

  print(
    '',
    columns.map(({ title }, column) => title.padStart(at(widths, column).whole)),
  );
  for (const { title, lines } of groups) {
    console.log(outputColors.bold(title));
    for (const { label, figures, problem } of lines) {
      const cells = figures.map(({ value, ratio }, column) => {
        const width = at(widths, column);
        const room = width.ratio && width.ratio + 1;
        return value.padStart(width.whole - room) + ratio.padStart(room);
      });
      print(label, problem === undefined ? cells : [outputColors.red(problem.replace(/\n.*/s, ''))]);
    }
  }
  if (isTimed && labels.length > 1) console.log(`\n${NOISE_NOTE}`);
}
