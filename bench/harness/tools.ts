import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../', import.meta.url));
export const cli = process.env.REIFOLD_CLI ?? `${root}dist/cli.js`;
const preload = fileURLToPath(new URL('preload.cjs', import.meta.url));

export interface Compiler {
  readonly name: string;
  readonly extension: string;
  command(source: string, output: string): readonly [string, ...string[]];
}

export function reifold(name: string, ...flags: string[]): Compiler {
  return {
    name,
    extension: 'mjs',
    command: (source, output) => [process.execPath, cli, 'build', source, '-o', output, ...flags],
  };
}

export function dart2js(level: string): Compiler {
  return {
    name: `dart2js ${level}`,
    extension: 'cjs',
    command: (source, output) => ['dart', 'compile', 'js', level, '-o', output, source],
  };
}

export const hasDart: boolean = spawnSync('dart', ['--version']).status === 0;

export interface Build {
  readonly path: string;
  readonly bytes: number;
  /** Wall time of the whole process. */
  readonly milliseconds: number;
}

export function compile(compiler: Compiler, source: string, folder: string): Build {
  const path = `${folder}/${`${source.split(/[\\/]/).at(-1)}-${compiler.name}`.replace(/\W+/g, '-')}.${compiler.extension}`;
  const [program, ...args] = compiler.command(source, path);
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8' });
  const milliseconds = performance.now() - start;
  if (status !== 0) throw new Error(`${compiler.name} failed on ${source}:\n${stdout}${stderr}`);
  return { path, bytes: statSync(path).size, milliseconds };
}

/** The most memory that a compilation holds at once, in MB, as GNU time reports it. */
export function peakMegabytes(compiler: Compiler, source: string, folder: string): number {
  const command = compiler.command(source, `${folder}/memory.${compiler.extension}`);
  const { stderr } = spawnSync('time', ['-f', '%M', ...command], { encoding: 'utf8' });
  return Number(stderr?.trim().split('\n').at(-1)) / 1024;
}

export interface Run {
  readonly output: string;
  /** User and system time of the whole process, on all its threads. */
  readonly cpuMilliseconds: number;
}

export function run(path: string): Run {
  const { output } = spawnSync(process.execPath, ['--require', preload, path], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  });
  return { output: output[1] ?? '', cpuMilliseconds: Number(output[3]) };
}

export function passesOfO2(): string[] {
  const listing: { pipelines: { name: string; passes: string }[] } = JSON.parse(
    spawnSync(process.execPath, [cli, 'passes', '--json'], { encoding: 'utf8' }).stdout,
  );
  return [
    ...new Set(
      listing.pipelines
        .find(({ name }) => name === 'O2')
        ?.passes.split(',')
        .map((step) => step.replace(/\(.*/, '')),
    ),
  ];
}
