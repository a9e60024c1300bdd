import { nearest } from '../../support/suggest.ts';
import type { Pipeline, Step } from '../framework/manager.ts';
import type { Pass } from '../framework/pass.ts';
import { isLevel, levels } from './built-in.ts';

/** Passes that undo each other never reach a fixed point, so every `repeat` has a limit. */
const DEFAULT_REPEAT_LIMIT = 20;

export class PipelineError extends Error {}

/**
 * Reads a list such as `O1, repeat(simplify, gvn), inline(budget=80)`: passes with their options, levels,
 * and groups that run until they change nothing. Throws a `PipelineError` that says what is wrong.
 */
export function parsePipeline(text: string, passes: readonly Pass[]): Pipeline {
  const tokens = text.match(/[(),=]|[^\s(),=]+/g) ?? [];
  const elements = readElements(tokens, text);
  if (tokens.length > 0) throw new PipelineError(`unexpected '${tokens[0]}' in the pipeline '${text}'`);
  return elements.flatMap((element) => stepsOf(element, passes));
}

/** Whether a word has a meaning of its own in a list of passes, so that no pass can be called so. */
export function isReservedName(name: string): boolean {
  return isLevel(name) || name === 'repeat' || name === 'all';
}

/** The names in a plain list such as `gvn, dce`. */
export function namesIn(list: string): string[] {
  return list.match(/[^\s,]+/g) ?? [];
}

export function findPass(name: string, passes: readonly Pass[], alsoValid: readonly string[] = []): Pass {
  const pass = passes.findLast((candidate) => candidate.name === name);
  if (pass) return pass;
  const suggestion = nearest(name, [...passes.map((candidate) => candidate.name), ...alsoValid]);
  throw new PipelineError(`there is no pass '${name}'; did you mean '${suggestion}'?`);
}

/** The inverse of `parsePipeline`. */
export function formatPipeline(pipeline: Pipeline): string {
  const format = (step: Step): string => {
    if ('repeat' in step) return `repeat(${formatPipeline(step.repeat)},limit=${step.limit})`;
    const options = Object.entries(step.options ?? {}).map(([name, value]) => `${name}=${value}`);
    return options.length > 0 ? `${step.pass.name}(${options})` : step.pass.name;
  };
  return pipeline.map(format).join(',');
}

interface Element {
  readonly name: string;
  readonly value?: string;
  readonly inner: readonly Element[];
}

function readElements(tokens: string[], text: string): Element[] {
  const skip = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const word = (): string => {
    const token = tokens.shift();
    if (token !== undefined && !'(),='.includes(token)) return token;
    throw new PipelineError(`a name or a number is missing in the pipeline '${text}'`);
  };
  const elements: Element[] = [];
  while (tokens.length > 0 && tokens[0] !== ')') {
    const name = word();
    if (skip('=')) elements.push({ name, value: word(), inner: [] });
    else if (skip('(')) {
      elements.push({ name, inner: readElements(tokens, text) });
      if (!skip(')')) throw new PipelineError(`a ')' is missing in the pipeline '${text}'`);
    } else elements.push({ name, inner: [] });
    if (!skip(',')) break;
  }
  return elements;
}

function stepsOf({ name, value, inner }: Element, passes: readonly Pass[]): Pipeline {
  if (value !== undefined)
    throw new PipelineError(`an option goes after its pass, as in 'pass(${name}=${value})'`);
  if (isLevel(name) && inner.length === 0) return parsePipeline(levels[name], passes);
  if (name === 'repeat') {
    const isOption = (element: Element): boolean => element.value !== undefined;
    const { limit = DEFAULT_REPEAT_LIMIT } = optionsOf(name, inner.filter(isOption), ['limit']);
    const body = inner.filter((element) => !isOption(element));
    return [{ repeat: body.flatMap((element) => stepsOf(element, passes)), limit }];
  }
  const pass = findPass(name, passes, Object.keys(levels));
  return [{ pass, options: optionsOf(name, inner, Object.keys(pass.options ?? {})) }];
}

function optionsOf(
  owner: string,
  given: readonly Element[],
  known: readonly string[],
): Record<string, number> {
  const entries = given.map(({ name, value }): [string, number] => {
    if (!known.includes(name)) {
      const hint = known.length > 0 ? `did you mean '${nearest(name, known)}'?` : 'it takes none';
      throw new PipelineError(`'${owner}' has no option '${name}'; ${hint}`);
    }
    if (!/^\d+$/.test(value ?? ''))
      throw new PipelineError(`the option '${name}' of '${owner}' takes a whole number`);
    return [name, Number(value)];
  });
  return Object.fromEntries(entries);
}
