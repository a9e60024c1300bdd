import { type Command, InvalidArgumentError } from 'commander';
import type { LoadOptions } from '../../driver/load.ts';

export interface DefineFlags {
  readonly define?: ReadonlyMap<string, string>;
}

export function defining(command: Command): Command {
  return command.option(
    '-D, --define <name=value>',
    "give a value to the 'fromEnvironment' constructors (may be repeated)",
    addDefinition,
  );
}

function addDefinition(
  written: string,
  earlier: ReadonlyMap<string, string> = new Map(),
): Map<string, string> {
  const sign = written.indexOf('=');
  if (sign < 1) throw new InvalidArgumentError('Write it as -Dname=value.');
  return new Map(earlier).set(written.slice(0, sign), written.slice(sign + 1));
}

/** What a program learns from outside its files while it is compiled. */
export function surroundings({ define }: DefineFlags): LoadOptions {
  return { environment: define, workingDirectory: process.cwd() };
}
