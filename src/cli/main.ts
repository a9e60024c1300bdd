import { Command } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import { bisectCommand } from './commands/bisect.ts';
import { buildCommand } from './commands/build.ts';
import { checkCommand } from './commands/check.ts';
import { compareCommand } from './commands/compare/index.ts';
import { exploreCommand } from './commands/explore.ts';
import { fuzzCommand } from './commands/fuzz.ts';
import { newPassCommand } from './commands/new-pass/index.ts';
import { optCommand } from './commands/opt/index.ts';
import { passesCommand } from './commands/passes.ts';
import { playgroundCommand } from './commands/playground.ts';
import { profileCommand } from './commands/profile/index.ts';
import { reduceCommand } from './commands/reduce.ts';
import { runCommand } from './commands/run/index.ts';
import { testCommand } from './commands/test.ts';
import { tuneCommand } from './commands/tune.ts';
import { whyCommand } from './commands/why.ts';
import { reportFailure } from './failure.ts';
import { warningOfIdleFlags } from './idle-flags.ts';
import { completeStandardWrites } from './streams.ts';

export const commands: readonly (() => Command)[] = [
  runCommand,
  buildCommand,
  checkCommand,
  optCommand,
  passesCommand,
  exploreCommand,
  playgroundCommand,
  whyCommand,
  profileCommand,
  compareCommand,
  tuneCommand,
  bisectCommand,
  fuzzCommand,
  reduceCommand,
  testCommand,
  newPassCommand,
];

export async function main(args: readonly string[]): Promise<void> {
  const program = new Command('reifold')
    .description('An optimizing compiler from Dart to JavaScript')
    .version(packageJson.version)
    .exitOverride();
  for (const command of commands)
    program.addCommand(warningOfIdleFlags(command().copyInheritedSettings(program)));

  completeStandardWrites();
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = reportFailure(error);
  }
}
