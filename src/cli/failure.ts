import { getSystemErrorMap } from 'node:util';
import { CommanderError } from 'commander';
import { PassFailure } from '../passes/framework/manager.ts';
import { PipelineError } from '../passes/pipelines/syntax.ts';
import { messageOf } from '../support/fault.ts';
import { exceededLimit } from '../support/limits.ts';
import { colors } from './terminal/colors.ts';
import { renderDiagnostic } from './terminal/diagnostics.ts';

export const ExitStatus = { ok: 0, programError: 1, usage: 2, fault: 70 } as const;

/** The command line is wrong, or names a file that cannot be read or written. */
export class UsageError extends Error {}

/** A write that could not be completed. */
export class WriteError extends UsageError {}

/** The input has errors, which have been shown. */
export class CompileErrors extends Error {}

/** A pass or a frontend of the user's own threw, or broke the IR. */
export class PluginError extends Error {
  readonly place: string;

  constructor(place: string, message: string) {
    super(message);
    this.place = place;
  }
}

/** Explains why a command ended early, and gives the exit status. */
export function reportFailure(error: unknown): number {
  if (error instanceof CompileErrors) return ExitStatus.programError;
  if (error instanceof CommanderError) return error.exitCode === 0 ? ExitStatus.ok : ExitStatus.usage;
  const limit = exceededLimit(error);
  if (limit) {
    const span = limit.span ?? (error instanceof PassFailure ? error.function?.span : undefined);
    console.error(renderDiagnostic({ ...limit, span }));
    return ExitStatus.programError;
  }
  const label = colors.bold(colors.red('error:'));
  if (error instanceof UsageError || error instanceof PipelineError) {
    console.error(`reifold: ${label} ${error.message}`);
    if (error.message.includes('there is no pass '))
      console.error(`  ${colors.green('help:')} a pass of your own needs --load FILE`);
    return ExitStatus.usage;
  }
  if (error instanceof PluginError) {
    console.error(`${colors.bold(`${error.place}:`)} ${label} ${error.message}`);
    return ExitStatus.fault;
  }
  console.error(`reifold: internal ${label} ${messageOf(error)}`);
  console.error('This is a fault of the compiler, not of your program. Please report it, with the input.');
  const origin = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  if (origin instanceof Error && process.argv.includes('--verify')) console.error(framesOf(origin));
  return ExitStatus.fault;
}

/** A stack trace without its message. */
export function framesOf({ stack = '' }: Error): string {
  return (stack.match(/^ +at .*/gm) ?? []).join('\n');
}

/** The system's own words for a failed call. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (hasCode(error, 'EISDIR')) return 'it is a directory';
  return ('errno' in error && getSystemErrorMap().get(Number(error.errno))?.[1]) || error.message;
}

export function hasCode(error: unknown, ...codes: readonly string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}
