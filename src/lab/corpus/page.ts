/** A comparison as one page: a chart for each measure, then the table. It has no script, and loads nothing. */
import { formatDiagnostic } from '../../driver/result.ts';
import type { Comparison } from './compare.ts';
import { type Figures, figuresOf, formatRatio, NOISE_NOTE } from './figures.ts';

const COLOURS = ['#8b93aa', '#3b7ded', '#e08a1e', '#1fa37a', '#c257c9', '#d9534f', '#8a9a1b', '#19a7c4'];
const CHART = { width: 440, labels: 160, plot: 220, bar: 11, gap: 7, longestLabel: 26 };
/** A longer bar is cut, and its number still shown. */
const LARGEST_RATIO = 3;

const STYLE = `
  :root { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif; }
  body { max-width: 1400px; margin: 2rem auto; padding: 0 1.5rem; }
  code { overflow-wrap: anywhere; }
  ul { list-style: none; padding: 0; }
  .swatch { display: inline-block; width: .8em; height: .8em; margin-right: .5em; border-radius: 2px; }
  .charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(360px, 1fr)); gap: 1.5rem; }
  figure { margin: 0; }
  figcaption { font-weight: 600; margin-bottom: .3rem; }
  svg { width: 100%; font-size: 11px; fill: currentColor; }
  .scrolls { overflow-x: auto; }
  table { border-collapse: collapse; font-size: 12px; font-variant-numeric: tabular-nums; }
  th, td { padding: .15rem .6rem; text-align: right; white-space: nowrap; }
  tbody { border-top: 1px solid #8885; }
  tbody th, .problem { text-align: left; }
  .ratio { opacity: .7; padding-left: 0; }
  .problem { color: #e0414f; white-space: pre-wrap; }`;

/** Markup. Any other value that goes into an `html` template is escaped. */
class Html {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Part = Html | string | number | false | readonly Part[];

function html(strings: TemplateStringsArray, ...parts: readonly Part[]): Html {
  const textOf = (part: Part): string => {
    if (part instanceof Html) return part.text;
    if (typeof part === 'object') return part.map(textOf).join('');
    return part === false ? '' : `${part}`.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  };
  return new Html(String.raw({ raw: strings }, ...parts.map(textOf)));
}

export function comparisonPage(comparison: Comparison): string {
  const { pipelines, programs, leftOut } = comparison;
  const figures = figuresOf(comparison);
  const { labels } = figures;
  const legend = pipelines.map(
    (pipeline, index) =>
      html`<li><span class="swatch" style="background: ${colourOf(index)}"></span>${
        labels[index] !== pipeline && html`<b>${labels[index] ?? ''}</b> `
      }<code>${pipeline}</code></li>`,
  );
  const problems = figures.groups.flatMap(({ title, lines }) =>
    lines.flatMap(({ label, problem }) =>
      problem ? html`<li class="problem">${title}, ${label}: ${problem}</li>` : [],
    ),
  );
  const omissions = leftOut.map(
    ({ path, diagnostics }) =>
      html`<li><code>${path}</code>: ${diagnostics.slice(0, 1).map(formatDiagnostic)}</li>`,
  );
  const charts = figures.columns.map(
    (column) =>
      html`<figure><figcaption>${column.title}</figcaption>${chartOf(figures, column, programs.length)}</figure>`,
  );
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${labels.join(' against ')}: a comparison by Reifold</title>
<style>${new Html(STYLE)}</style>
<h1>${labels.join(' against ')}</h1>
<ul>${legend}</ul>
${problems.length > 0 ? html`<ul>${problems}</ul>` : html`<p>Every program behaves as it does without passes.</p>`}
<h2>Ratios to ${labels[0] ?? ''}</h2>
<p>Shorter is better. The line is at 1. ${figures.isTimed && NOISE_NOTE}</p>
<div class="charts">${charts}</div>
<h2>Figures</h2>
<div class="scrolls">${tableOf(figures)}</div>
${omissions.length > 0 && html`<h2>Left out</h2><ul>${omissions}</ul>`}
</html>
`.text;
}

function colourOf(pipeline: number): string {
  return COLOURS[pipeline % COLOURS.length] ?? '';
}

/** The means come first. The first pipeline is the line, and has bars only if it is alone. */
function chartOf(
  { groups, labels }: Figures,
  { name, title }: Figures['columns'][number],
  programCount: number,
): Html {
  const shown = [...labels.keys()].slice(labels.length > 1 ? 1 : 0);
  const largest = groups
    .flatMap(({ results }) =>
      results.map(({ ratios }) => (ratios?.[name] === null ? LARGEST_RATIO : (ratios?.[name] ?? 0))),
    )
    .reduce((most, ratio) => Math.max(most, ratio), 1);
  const scale = Math.min(largest, LARGEST_RATIO);
  const widthOf = (ratio: number): number => Math.round((Math.min(ratio, scale) / scale) * CHART.plot);
  const rowHeight = shown.length * (CHART.bar + 1) + CHART.gap;
  const [programs, means] = [groups.slice(0, programCount), groups.slice(programCount)];
  const rows = [...means, ...programs].map((group, row) => {
    const isMean = row < means.length;
    const top = row * rowHeight;
    const bars = shown.map((index, place) => {
      const { ratios, isWithinNoise } = group.results[index] ?? {};
      const ratio = ratios?.[name];
      const y = top + place * (CHART.bar + 1);
      const width = ratio === undefined ? 0 : widthOf(ratio ?? scale);
      const isNoise = name === 'runMilliseconds' && isWithinNoise === true;
      return html`<rect x="${CHART.labels}" y="${y}" width="${width}" height="${CHART.bar}" fill="${colourOf(index)}" opacity="${isNoise ? 0.4 : 1}"/>
<text x="${CHART.labels + Math.max(width, widthOf(1)) + 5}" y="${y + 9}">${formatRatio(ratio, isNoise) || 'no ratio'}</text>`;
    });
    const label = isMean ? 'geometric mean' : shortened(group.title);
    return html`<g font-weight="${isMean ? 700 : 400}"><title>${group.title}</title>
<text x="${CHART.labels - 6}" y="${top + (rowHeight - CHART.gap) / 2 + 3}" text-anchor="end">${label}</text>${bars}</g>`;
  });
  const height = rows.length * rowHeight;
  return html`<svg viewBox="0 0 ${CHART.width} ${height}" role="img" aria-label="Ratios of ${title}">${rows}
<path d="M${CHART.labels + widthOf(1)} 0V${height - CHART.gap}" stroke="currentColor" opacity=".6"/></svg>`;
}

/** The end of a path tells most. */
function shortened(path: string): string {
  const letters = [...path];
  if (letters.length <= CHART.longestLabel) return path;
  return `…${letters
    .slice(1 - CHART.longestLabel)
    .join('')
    .replace(/^[^/\\]*(?=[/\\])/, '')}`;
}

function tableOf({ columns, groups }: Figures): Html {
  const bodies = groups.map(({ title, lines }) => {
    const rows = lines.map(({ label, figures, problem }, index) => {
      const cells = problem
        ? html`<td class="problem" colspan="${2 * columns.length}">${problem}</td>`
        : figures.map(({ value, ratio }) => html`<td>${value}</td><td class="ratio">${ratio}</td>`);
      return html`<tr>${index === 0 && html`<th rowspan="${lines.length}">${title}</th>`}<th>${label}</th>${cells}</tr>\n`;
    });
    return html`<tbody>${rows}</tbody>`;
  });
  const headings = columns.map(({ title }) => html`<th>${title}</th><td></td>`);
  return html`<table><thead><tr><td></td><td></td>${headings}</tr></thead>${bodies}</table>`;
}
