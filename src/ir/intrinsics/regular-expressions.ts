import { effects } from '../effects.ts';
import type { HostValues } from './host-values.ts';
import { type Intrinsic, intrinsic } from './intrinsic.ts';

const MAKES = effects({ allocates: true, pinned: true });

function problemOf(source: string, flags: string): string {
  try {
    RegExp(source, flags);
    return '';
  } catch (error) {
    return `${error}`;
  }
}

/** The match is not an array here, for the interpreter takes every array for a list. */
function matchFrom(expression: RegExp, input: string, start: number): HostValues['NativeMatch'] | null {
  expression.lastIndex = start;
  const match = expression.exec(input);
  return match && { ...match, length: match.length };
}

/** JavaScript's regular expressions and their matches, which never change. */
export const regularExpressionIntrinsics = {
  problem: intrinsic('regexp.problem', ['String', 'String'], 'String', {
    summary: 'Why a source and its flags make no regular expression. It is empty if they make one.',
    js: 'regExpProblem($0, $1)',
    evaluate: problemOf,
  }),
  create: intrinsic('regexp.new', ['String', 'String'], 'NativeRegExp', {
    summary: 'A regular expression, from a source and flags that have no problem.',
    effects: MAKES,
    js: 'new RegExp($0, $1)',
    evaluate: (source, flags) => new RegExp(source, flags),
  }),
  match: intrinsic('regexp.match', ['NativeRegExp', 'String', 'int'], 'dynamic', {
    summary: 'The first match from an index on, or null. The expression is global or sticky.',
    effects: effects({ allocates: true }),
    gives: ['host object', 'null'],
    js: 'matchFrom($0, $1, $2)',
    evaluate: matchFrom,
  }),
  replaceAll: intrinsic('regexp.replaceAll', ['NativeRegExp', 'String', 'String'], 'String', {
    summary:
      'Replaces each match in the first string by the second, as plain text. The expression is global.',
    js: '$1.replace($0, $2.split("$").join("$$"))',
    evaluate: (expression, input, replacement) => input.replace(expression, () => replacement),
  }),

  start: intrinsic('match.start', ['NativeMatch'], 'int', {
    summary: 'The index at which the match starts.',
    js: '$0.index',
    evaluate: ({ index }) => index,
  }),
  groupCount: intrinsic('match.groupCount', ['NativeMatch'], 'int', {
    summary: 'The number of groups, of which the whole match is the first.',
    js: '$0.length',
    evaluate: ({ length }) => length,
  }),
  group: intrinsic('match.group', ['NativeMatch', 'int'], 'dynamic', {
    summary: 'The text of a group, or null if it took no part.',
    gives: ['String', 'null'],
    js: '$0[$1] ?? null',
    evaluate: (match, index) => match[index] ?? null,
  }),
  groupNames: intrinsic('match.groupNames', ['NativeMatch'], 'String', {
    summary: 'The names of the groups, between commas.',
    js: 'Object.keys($0.groups ?? []).join()',
    evaluate: ({ groups }) => Object.keys(groups ?? []).join(),
  }),
  namedGroup: intrinsic('match.namedGroup', ['NativeMatch', 'String'], 'dynamic', {
    summary: 'The text of a named group, or null if it took no part or does not exist.',
    gives: ['String', 'null'],
    js: '$0.groups ? $0.groups[$1] ?? null : null',
    evaluate: ({ groups }, name) => groups?.[name] ?? null,
  }),
} as const satisfies Record<string, Intrinsic>;
