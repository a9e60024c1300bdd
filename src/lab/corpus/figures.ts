/** A comparison as rows of text, for the terminal and the page alike. */
import { type Comparison, MEASURE_TITLES, type Measures, type PipelineResult } from './compare.ts';

/** A longer pipeline goes by a letter. */
const LONGEST_LABEL = 16;

const ALWAYS_MEASURED = [
  'instructions',
  'typesBuilt',
  'subtypeTests',
  'allocations',
  'minifiedBytes',
  'compileMilliseconds',
] as const;

export const NOISE_NOTE = '~ marks a difference in run time that is within the noise.';

export interface Line {
  readonly label: string;
  /** One for each column; none if there is a problem. */
  readonly figures: readonly { readonly value: string; readonly ratio: string }[];
  readonly problem: string | undefined;
}

export interface Figures {
  readonly columns: readonly { readonly name: keyof Measures; readonly title: string }[];
  /** One for each pipeline. */
  readonly labels: readonly string[];
  /** Each program, then the means. */
  readonly groups: readonly {
    readonly title: string;
    readonly results: readonly PipelineResult[];
    readonly lines: readonly Line[];
  }[];
  readonly isTimed: boolean;
}

export function figuresOf({ pipelines, programs, means }: Comparison): Figures {
  const isTimed = programs.some(({ results }) =>
    results.some(({ measures }) => measures?.runMilliseconds !== undefined),
  );
  const names = isTimed ? ([...ALWAYS_MEASURED, 'runMilliseconds'] as const) : ALWAYS_MEASURED;
  const isShort = pipelines.every(({ length }) => length <= LONGEST_LABEL);
  const labels = pipelines.map((pipeline, index) =>
    isShort ? pipeline : index < 26 ? String.fromCharCode(65 + index) : `#${index + 1}`,
  );
  const lineOf = (result: PipelineResult, index: number): Line => {
    const { measures, ratios, difference, failure, isWithinNoise } = result;
    const problem = difference === undefined ? failure : `changes the behaviour: ${difference}`;
    const figures = names.map((name) => ({
      value: formatNumber(measures?.[name], name.endsWith('Milliseconds') ? 1 : 0),
      ratio:
        index === 0 && measures
          ? ''
          : formatRatio(ratios?.[name], name === 'runMilliseconds' && isWithinNoise),
    }));
    return { label: labels[index] ?? '', figures: problem === undefined ? figures : [], problem };
  };
  const count = programs.filter(({ results }) => results.every(({ measures }) => measures)).length;
  const groups = [
    ...programs.map(({ path, results }) => ({ title: path, results })),
    ...(means.length > 1
      ? [{ title: `geometric mean of ${count} ${count === 1 ? 'program' : 'programs'}`, results: means }]
      : []),
  ];
  return {
    columns: names.map((name) => ({ name, title: MEASURE_TITLES[name] })),
    labels,
    groups: groups.map((group) => ({ ...group, lines: group.results.map(lineOf) })),
    isTimed,
  };
}

export function formatRatio(ratio: number | null | undefined, isWithinNoise = false): string {
  if (ratio === undefined) return '';
  if (ratio === null) return 'from 0';
  const figure = ratio > 0 && ratio < 0.001 ? '<0.001' : formatNumber(ratio, 3);
  return `${isWithinNoise ? '~' : ''}${figure}x`;
}

function formatNumber(value: number | undefined, digits: number): string {
  return (
    value?.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? ''
  );
}
