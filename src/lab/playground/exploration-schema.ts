import * as v from 'valibot';
import type { Exploration } from '../explorer/model.ts';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const index = v.optional(count);
const name = v.optional(v.string());
const extent = { start: count, end: count };
const size = { instructions: count, typeInstructions: count };
const rewrite = { step: count, reason: v.string(), subject: name, span: index };

const row = v.object({
  key: v.string(),
  text: v.string(),
  kind: v.picklist(['instruction', 'type', 'label', 'frame']),
  block: index,
  value: index,
  mentions: v.optional(v.record(v.string(), count)),
  target: name,
  edges: v.optional(v.array(v.object({ to: count, kind: v.picklist(['plain', 'true', 'false', 'throws']) }))),
});

const event = v.object({
  kind: v.picklist(['made', 'changed', 'moved', 'removed']),
  step: count,
  rewrite: index,
});

const story = v.object({
  name: v.string(),
  span: index,
  isOwn: v.boolean(),
  rows: v.array(row),
  versions: v.array(v.object({ ...size, step: count, rows: v.array(count) })),
  values: v.array(v.object({ span: index, history: v.array(event) })),
  rewrites: v.array(count),
  missed: v.array(v.object({ ...rewrite, value: index })),
  code: v.optional(v.object(extent)),
  body: name,
});

const shape: v.GenericSchema<unknown, Exploration> = v.object({
  title: v.string(),
  files: v.array(v.object({ path: v.string(), text: v.string(), isLibrary: v.boolean() })),
  spans: v.array(v.object({ ...extent, file: count, line: count, column: count, callee: name, call: index })),
  steps: v.array(v.object({ ...size, pass: v.string(), summary: v.string(), changed: v.boolean() })),
  functions: v.array(story),
  opening: count,
  rewrites: v.array(v.object(rewrite)),
  costs: v.array(
    v.object({
      kind: v.picklist(['type-argument', 'check']),
      title: v.string(),
      chain: v.array(v.object({ text: v.string(), span: index })),
    }),
  ),
  javaScript: v.string(),
});

/** An exploration that the explorer's page can show without going wrong, whoever wrote it. */
export const ExplorationSchema = v.pipe(shape, v.check(refersToItself));

/** Every index that the page follows leads somewhere, and a chain of inlined calls has an end. */
function refersToItself({ files, spans, steps, functions, opening, rewrites }: Exploration): boolean {
  const isIn = (list: readonly unknown[]) => (at: number | undefined) => (at ?? -1) < list.length;
  const hasStep = ({ step }: { readonly step: number }): boolean => step < steps.length;
  return (
    files.length > 0 &&
    steps.length > 0 &&
    opening < Math.max(functions.length, 1) &&
    spans.every(({ file, call = -1 }, at) => file < files.length && call < at) &&
    functions.every(
      (fn) =>
        fn.rewrites.every(isIn(rewrites)) &&
        fn.missed.every(hasStep) &&
        fn.values.every(({ history }) => history.every(hasStep)) &&
        fn.versions.every((version) => hasStep(version) && version.rows.every(isIn(fn.rows))) &&
        fn.rows.every(({ value, mentions = {} }) =>
          [value, ...Object.values(mentions)].every(isIn(fn.values)),
        ),
    )
  );
}
