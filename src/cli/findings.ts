import type { Finding } from '../lab/fuzz/oracles.ts';
import { formatPipeline } from '../passes/pipelines/syntax.ts';
import type { DefineFlags } from './compiling/surroundings.ts';

export interface FindingFlags extends DefineFlags {
  readonly load?: readonly string[];
  readonly enableAsserts?: boolean;
}

const headlines: Readonly<Record<Finding['oracle'], string>> = {
  verifier: 'The IR is broken',
  interpreter: 'The passes change what the program does',
  javascript: 'The JavaScript differs from the interpreter',
  determinism: 'The output is not deterministic',
  text: 'The text form loses something',
  reference: 'The reference disagrees',
};

export function describeFinding({ kind, oracle, message }: Finding): string {
  const headline = {
    refusal: 'The program is refused',
    crash: 'The compiler goes wrong',
    difference: headlines[oracle],
  };
  return `${headline[kind]}: ${message}`;
}

/** The command that shows the finding again, for a file that holds its program, or for the words that choose one. */
export function commandFor(
  subject: string | readonly string[],
  { kind, oracle, pipeline, message }: Finding,
  flags: FindingFlags,
): string {
  // `bisect` does not hold each value to its type, as the fuzzer does.
  const canBisect = kind === 'difference' && oracle === 'interpreter' && !message.includes('goes wrong');
  const words = [
    ...['reifold', canBisect ? 'bisect' : 'fuzz', ...[subject].flat()],
    ...(flags.load ?? []).flatMap((file) => ['--load', file]),
    ...['--passes', formatPipeline(pipeline) || 'O0'],
    ...compilerFlags(flags),
    ...(oracle === 'reference' ? ['--reference'] : []),
  ];
  return words.map(quoted).join(' ');
}

/** Those that change what a program means. `dart` spells them the same way. */
export function compilerFlags({ enableAsserts, define = new Map() }: FindingFlags): string[] {
  return [
    ...(enableAsserts ? ['--enable-asserts'] : []),
    ...[...define].map(([name, value]) => `-D${name}=${value}`),
  ];
}

export function quoted(word: string): string {
  return /^[\w./,=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
