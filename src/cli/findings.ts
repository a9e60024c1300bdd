import type { Finding } from '../lab/fuzz/oracles.ts';
import { formatPipeline } from '../passes/pipeline-syntax.ts';

export interface FindingFlags {
  readonly load?: readonly string[];
  readonly enableAsserts?: boolean;
}

const headlines: Readonly<Record<Finding['oracle'], string>> = {
  frontend: 'The program is refused',
  crash: 'The compiler goes wrong',
  interpreter: 'The passes change what the program does',
  javascript: 'The JavaScript differs from the interpreter',
  determinism: 'The output is not deterministic',
  text: 'The text form loses something',
  reference: 'The reference disagrees',
};

export function describeFinding({ oracle, message }: Finding): string {
  return `${headlines[oracle]}: ${message}`;
}

/** The command that shows the finding again, for a file that holds its program. */
export function commandFor(path: string, { oracle, pipeline }: Finding, flags: FindingFlags): string {
  const words = [
    ...['reifold', oracle === 'interpreter' ? 'bisect' : 'fuzz', path],
    ...(flags.load ?? []).flatMap((file) => ['--load', file]),
    ...['--passes', formatPipeline(pipeline) || 'O0'],
    ...(flags.enableAsserts ? ['--enable-asserts'] : []),
    ...(oracle === 'reference' ? ['--reference'] : []),
  ];
  return words.map(quoted).join(' ');
}

export function quoted(word: string): string {
  return /^[\w./,=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
