import type { Pipeline } from '../framework/manager.ts';
import type { Pass } from '../framework/pass.ts';

/** Each pass once, in order of first appearance. */
export function passesIn(pipeline: Pipeline): Pass[] {
  return [...new Set(inOrder(pipeline))];
}

export function withoutPasses(pipeline: Pipeline, skipped: readonly Pass[]): Pipeline {
  return pipeline.flatMap((step): Pipeline => {
    if ('pass' in step) return skipped.includes(step.pass) ? [] : [step];
    return [{ ...step, repeat: withoutPasses(step.repeat, skipped) }];
  });
}

/** A warning for each pass that never runs after one that it is best after, though the pipeline has that one. */
export function orderWarnings(pipeline: Pipeline): string[] {
  const order = inOrder(pipeline);
  return passesIn(pipeline).flatMap((pass) =>
    adviceOf(pass)
      .filter(([earlier]) => order.findIndex(({ name }) => name === earlier) > order.lastIndexOf(pass))
      .map(
        ([earlier, reason]) =>
          `'${pass.name}' is best after '${earlier}', but runs only before it${reason && `: ${reason}`}`,
      ),
  );
}

/** The passes that this one is best after, each with the reason, which may be empty. */
export function adviceOf({ bestAfter = [] }: Pass): [earlier: string, reason: string][] {
  return Object.entries(bestAfter).map(([key, value]) =>
    Array.isArray(bestAfter) ? [value, ''] : [key, value],
  );
}

/** Two rounds of a repetition show every order in which its passes meet. */
function inOrder(pipeline: Pipeline): Pass[] {
  return pipeline.flatMap((step) => {
    if ('pass' in step) return [step.pass];
    const round = inOrder(step.repeat);
    return step.limit > 1 ? [...round, ...new Set(round)] : round;
  });
}
