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
  /** Why a source and its flags make no regular expression. It is empty if they make one. */
  problem: intrinsic('regexp.problem', ['String', 'String'], 'String', {
    js: 'regExpProblem($0, $1)',
    evaluate: problemOf,
  }),
  /** The source and the flags have no problem. */
  create: intrinsic('regexp.new', ['String', 'String'], 'NativeRegExp', {
    effects: MAKES,
    js: 'new RegExp($0, $1)',
    evaluate: (source, flags) => new RegExp(source, flags),
  }),
  /** The first match from an index on, or null. The expression is global or sticky. */
  match: intrinsic('regexp.match', ['NativeRegExp', 'String', 'int'], 'dynamic', {
    effects: effects({ allocates: true }),
    gives: ['host object', 'null'],
    js: 'matchFrom($0, $1, $2)',
    evaluate: matchFrom,
  }),
  /** The expression is global, and the replacement is plain text. */
  replaceAll: intrinsic('regexp.replaceAll', ['NativeRegExp', 'String', 'String'], 'String', {
    js: '$1.replace($0, $2.split("$").join("$$"))',
    evaluate: (expression, input, replacement) => input.replace(expression, () => replacement),
  }),

  start: intrinsic('match.start', ['NativeMatch'], 'int', { js: '$0.index', evaluate: ({ index }) => index }),
  /** The whole match counts as a group. */
  groupCount: intrinsic('match.groupCount', ['NativeMatch'], 'int', {
    js: '$0.length',
    evaluate: ({ length }) => length,
  }),
  /** A string, or null for a group that took no part. */
  group: intrinsic('match.group', ['NativeMatch', 'int'], 'dynamic', {
    gives: ['String', 'null'],
    js: '$0[$1] ?? null',
    evaluate: (match, index) => match[index] ?? null,
  }),
  /** The names of the groups, between commas. */
  groupNames: intrinsic('match.groupNames', ['NativeMatch'], 'String', {
    js: 'Object.keys($0.groups ?? []).join()',
    evaluate: ({ groups }) => Object.keys(groups ?? []).join(),
  }),
  /** A string, or null for a group that took no part or does not exist. */
  namedGroup: intrinsic('match.namedGroup', ['NativeMatch', 'String'], 'dynamic', {
    gives: ['String', 'null'],
    js: '$0.groups ? $0.groups[$1] ?? null : null',
    evaluate: ({ groups }, name) => groups?.[name] ?? null,
  }),
} as const satisfies Record<string, Intrinsic>;
