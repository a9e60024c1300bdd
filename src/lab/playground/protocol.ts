/**
 * What the page and the sandbox tell each other. The sandbox runs a stranger's code, which can send anything in its
 * name, so the page believes a reply only after `readReply`.
 */
import * as v from 'valibot';
import { ExplorationSchema } from './exploration-schema.ts';

/** All that the user edits. It is what a job is given, what is saved, and what a link holds. */
export const WorkSchema = v.object({
  language: v.picklist(['dart', 'rir']),
  program: v.string(),
  pipeline: v.string(),
  pass: v.string(),
});
export type Work = v.InferOutput<typeof WorkSchema>;
export type Field = Exclude<keyof Work, 'language'>;

export interface Example {
  readonly title: string;
  readonly work: Work;
}

/** The output is cut after this many lines or characters. */
export const MOST_OUTPUT = { lines: 2000, characters: 200_000 };
const LONGEST_REPLY = 50_000_000;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const ProblemSchema = v.object({
  field: v.picklist(['program', 'pipeline', 'pass']),
  severity: v.picklist(['error', 'warning']),
  message: v.string(),
  /** Notes and help. */
  details: v.array(v.string()),
  /** Absent if it is about no place in the field. */
  extent: v.optional(v.object({ start: count, end: count })),
});
export type Problem = v.InferOutput<typeof ProblemSchema>;

const CostSchema = v.object({
  instructions: count,
  typesBuilt: count,
  subtypeTests: count,
  allocations: count,
});

/** A job compiles, runs and counts, and sends one reply at the end of each. It ends early if it has nothing to run. */
const ReplySchema = v.variant('kind', [
  v.object({
    kind: v.literal('compiled'),
    problems: v.array(ProblemSchema),
    /** All that the pipeline may name. */
    passes: v.array(v.object({ name: v.string(), summary: v.string(), isOwn: v.boolean() })),
    /** Absent after an error. */
    exploration: v.optional(ExplorationSchema),
    hasMain: v.boolean(),
  }),
  v.object({ kind: v.literal('printed'), stream: v.picklist(['output', 'error', 'log']), text: v.string() }),
  v.object({ kind: v.literal('ran') }),
  v.object({
    kind: v.literal('counted'),
    /** Under the user's pipeline, and under plain -O2. */
    own: CostSchema,
    plain: v.optional(CostSchema),
    /** How the program's behaviour differs from that under -O2. */
    difference: v.optional(v.string()),
  }),
]);
export type Reply = v.InferOutput<typeof ReplySchema>;
export type ReplyOf<Kind extends Reply['kind']> = Extract<Reply, { kind: Kind }>;

/** Replies travel as JSON, which can hold no port, no shared memory and no cycle. */
export function readReply(message: unknown): Reply | undefined {
  return typeof message === 'string' && message.length <= LONGEST_REPLY
    ? readJson(ReplySchema, message)
    : undefined;
}

export function readWork(text: string): Work | undefined {
  return readJson(WorkSchema, text);
}

function readJson<T>(schema: v.GenericSchema<unknown, T>, text: string): T | undefined {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text, { abortEarly: true });
  return result.success ? result.output : undefined;
}

/** Tells a worker that its job will come later. */
export interface Wait {
  /** The latest job that compiled. */
  readonly previous: Work | undefined;
}

/** What a worker can do. */
export interface Jobs {
  run(work: Work, send: (reply: Reply) => void): Promise<void>;
  /** Runs the frontend alone, and leaves its cache for the next job. */
  prepare(work: Work): void;
}
