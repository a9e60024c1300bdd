import type { ChildProcess } from 'node:child_process';
import { Duplex } from 'node:stream';
import { Command } from 'commander';
import { emitJavaScript } from '../../../backend/index.ts';
import type { Module } from '../../../ir/module.ts';
import { PROGRAM_URL, type StackWriter, stackWriter, writeStacksWith } from '../../../lab/running/stacks.ts';
import { type CompilationFlags, prepare, running } from '../../compiling/compilation.ts';
import { restoreJit } from '../../compiling/jit.ts';
import { watchable } from '../../compiling/watch.ts';
import { ExitStatus } from '../../failure.ts';
import { printLine } from '../../streams.ts';
import { renderDiagnostic } from '../../terminal/diagnostics.ts';
import { ASK_FOR_STACKS } from './stacks-apart.ts';

interface RunFlags extends CompilationFlags {
  readonly interpret?: boolean;
}

export function runCommand(): Command {
  const command = running(new Command('run').description('compile a program and run it')).option(
    '--interpret',
    'run the IR itself, not the JavaScript',
  );
  let watchedRun: ChildProcess | undefined;
  return watchable(command, async (path, flags: RunFlags) => {
    watchedRun?.kill();
    const args = command.args.slice(1);
    const compilation = await prepare(path, { ...flags, omitUnreached: true, compilesOnce: !flags.watch });
    const module = compilation.optimize(compilation.loadProgram());
    if (flags.interpret) return runInterpreted(module, args, compilation.isDart);
    const emitted = compilation.stages.during('writing JavaScript', () => emitJavaScript(module));
    const code = `${emitted.code}\n//# sourceURL=${PROGRAM_URL}`;
    // A program finds its arguments where Node puts those of a script.
    process.argv.splice(2, process.argv.length, ...args);
    restoreJit();
    if (flags.watch) watchedRun = await runApart(code, args, stackWriter(module));
    else await runHere(code, stackWriter(module));
  });
}

async function runHere(code: string, writeStack: StackWriter): Promise<void> {
  writeStacksWith(writeStack);
  console.log = printLine;
  try {
    const { importModule } = await import('../../native-import.ts');
    await importModule(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);
  } catch (error) {
    // A module reports its own exceptions, but for a limit of the engine.
    if (!(error instanceof RangeError)) throw error;
    const text = error.message.includes('call stack') ? 'Stack Overflow' : error.message;
    reportUncaught(text, `${error.stack}`.replace(/^.*\n/, ''));
  }
}

function reportUncaught(text: string, stack: string): void {
  console.error(`Unhandled exception:\n${text}\n${stack}`);
  process.exitCode = ExitStatus.programError;
}

/** Standard input is the program's own, so its code comes by another descriptor. */
const IMPORT_FROM_PIPE = `
  import { readFileSync } from 'node:fs';
  await import('data:text/javascript;base64,' + readFileSync(4, 'base64'));`;

/** In a process of its own, so that the next change can stop a program that is still running. */
async function runApart(
  code: string,
  args: readonly string[],
  writeStack: StackWriter,
): Promise<ChildProcess> {
  const { createInterface } = await import('node:readline');
  const { spawn } = await import('node:child_process');
  const prelude = `--import=data:text/javascript,${encodeURIComponent(ASK_FOR_STACKS)}`;
  const options = [...process.execArgv, prelude, '--input-type=module', '--eval', IMPORT_FROM_PIPE];
  const child = spawn(process.execPath, [...options, '--', 'main.mjs', ...args], {
    stdio: ['inherit', 'inherit', 'inherit', 'pipe', 'pipe'],
  });
  const [, , , questions, source] = child.stdio;
  if (source instanceof Duplex) source.on('error', () => {}).end(code);
  if (questions instanceof Duplex) {
    createInterface(questions.on('error', () => {}))
      .on('error', () => {})
      // The module of a run that has been stopped is spoiled by the next compilation.
      .on('line', (sites) => child.killed || questions.write(`${writeStack(JSON.parse(sites))}\0`));
  }
  return child;
}

async function runInterpreted(module: Module, args: readonly string[], isDart: boolean): Promise<void> {
  restoreJit();
  const { interpret, needsJavaScript } = await import('../../../ir/interpreter/index.ts');
  const result = interpret(module, {
    print: printLine,
    log: console.warn,
    arguments: args,
    workingDirectory: process.cwd(),
    system: await import('../../../runtime/system.ts'),
  });
  if (result.kind === 'finished' && result.status !== undefined) process.exitCode = result.status | 0;
  if (result.kind === 'fault' && needsJavaScript(result)) {
    const { message, instruction } = result;
    const help = 'run the program without --interpret';
    console.error(
      renderDiagnostic({ id: 'needs-javascript', severity: 'error', message, span: instruction?.span, help }),
    );
    process.exitCode = ExitStatus.programError;
  } else if (result.kind === 'fault') {
    const message = `the module went wrong ${result.message}`;
    if (isDart) throw new Error(message);
    // The verifier takes the types that written IR or another frontend claims on trust.
    console.error(
      renderDiagnostic({ id: 'wrong-module', severity: 'error', message, span: result.instruction?.span }),
    );
    process.exitCode = ExitStatus.programError;
  }
  if (result.kind === 'uncaught') reportUncaught(result.text, result.stack);
}
