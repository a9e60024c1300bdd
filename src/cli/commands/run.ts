import type { ChildProcess } from 'node:child_process';
import { basename } from 'node:path';
import { Command } from 'commander';
import { emitJavaScript } from '../../backend/index.ts';
import type { Module } from '../../ir/module.ts';
import { importModule } from '../bundle/native-import.ts';
import { type CompilationFlags, compiling, prepare } from '../compilation.ts';
import { ExitStatus, framesOf } from '../failure.ts';
import { resumeJit } from '../jit.ts';
import { watchable } from '../watch.ts';

interface RunFlags extends CompilationFlags {
  readonly interpret?: boolean;
}

export function runCommand(): Command {
  const command = compiling(new Command('run').description('compile a program and run it'))
    .argument('[arguments...]', "what 'main' is called with; put '--' before them")
    .option('--interpret', 'run the IR itself, not the JavaScript');
  let watchedRun: ChildProcess | undefined;
  return watchable(command, async (path, flags: RunFlags) => {
    watchedRun?.kill();
    const args = command.args.slice(1);
    const compilation = await prepare(path, { ...flags, omitUnreached: true, compilesOnce: !flags.watch });
    const module = compilation.optimize(compilation.loadProgram());
    if (flags.interpret) return runInterpreted(module, args);
    // The name stands in stack traces, which would otherwise repeat the whole URL.
    const code = `${emitJavaScript(module).code}\n//# sourceURL=${encodeURIComponent(basename(path))}.mjs`;
    // A program finds its arguments where Node puts those of a script.
    process.argv.splice(2, process.argv.length, ...args);
    resumeJit();
    if (flags.watch) watchedRun = await runApart(code, args);
    else await runHere(code);
  });
}

async function runHere(code: string): Promise<void> {
  console.log = stoppingPrinter();
  try {
    await importModule(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);
  } catch (error) {
    // A module reports its own exceptions, but for a limit of the engine and a `toString` that throws.
    if (!(error instanceof RangeError || (error instanceof Error && 'value' in error))) throw error;
    const text = error.message.includes('call stack') ? 'Stack Overflow' : error.message;
    reportUncaught(text || "an object whose 'toString' throws", framesOf(error));
  }
}

/** A running program gives Node no turn in which to tell that the reader of its output has gone. */
function stoppingPrinter(): (line: string) => void {
  const { log } = console;
  const { stdout } = process;
  return (line) => {
    log(line);
    if (stdout.errored) stdout.emit('error', stdout.errored);
  };
}

function reportUncaught(text: string, stack: string): void {
  console.error(`Unhandled exception:\n${text}\n${stack}`);
  process.exitCode = ExitStatus.programError;
}

/** In a process of its own, so that the next change can stop a program that is still running. */
async function runApart(code: string, args: readonly string[]): Promise<ChildProcess> {
  const { spawn } = await import('node:child_process');
  const child = spawn(process.execPath, ['--input-type=module', '-', ...args], {
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  child.stdin.on('error', () => {}).end(code);
  return child;
}

async function runInterpreted(module: Module, args: readonly string[]): Promise<void> {
  resumeJit();
  const { interpret } = await import('../../ir/interpreter/index.ts');
  const result = interpret(module, { print: stoppingPrinter(), arguments: args });
  if (result.kind === 'fault') throw new Error(`the module went wrong ${result.message}`);
  if (result.kind === 'uncaught') reportUncaught(result.text, result.stack);
}
