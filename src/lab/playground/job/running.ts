import { interpret } from '../../../ir/interpreter/index.ts';
import type { Module } from '../../../ir/module.ts';
import { messageOf } from '../../../support/fault.ts';
import { callsJavaScript, differenceBetween } from '../../behaviour.ts';
import { profileOf } from '../../reports/profile.ts';
import { countWholeRun } from '../../running/counting.ts';
import { startScript } from '../../running/script.ts';
import { stackWriter, writeStacksWith } from '../../running/stacks.ts';
import { hostWithPromises, processWith, virtualHost } from '../../running/virtual-host.ts';
import type { ReplyOf } from '../protocol.ts';

export type Print = (stream: ReplyOf<'printed'>['stream'], text: string) => void;

/** Runs the very code that the explorer shows. Timers fire in their order, and take no time. */
export async function runJavaScript(module: Module, code: string, print: Print): Promise<void> {
  const host = callsJavaScript(module) ? hostWithPromises() : virtualHost();
  const globals = {
    ...host.globals,
    console: {
      log: (text: string) => print('output', `${text}`),
      warn: (text: string) => print('log', `${text}`),
      error: (text: string) => print('error', `${text}`.trimEnd()),
    },
    process: processWith([]),
  };
  const writeStack = stackWriter(module);
  const restoreStacks = writeStacksWith((sites) =>
    writeStack(sites.map((site) => site && [site[0] - 1, site[1]])),
  );
  try {
    startScript(code, globals);
    await host.finish();
  } catch (thrown) {
    // A module reports its own exceptions, but for a limit of the engine and a `toString` that throws.
    const message = messageOf(thrown);
    print('error', `Unhandled exception:\n${message.includes('call stack') ? 'Stack Overflow' : message}`);
  } finally {
    restoreStacks();
  }
}

/** For a program that uses `dart:io`. */
export function runInSandbox(module: Module, print: Print): void {
  print(
    'log',
    'dart:io needs Node, so the interpreter runs this program, with no input and with files in memory.',
  );
  const result = interpret(module, {
    print: (line) => print('output', line),
    log: (line) => print('log', line),
  });
  if (result.kind === 'uncaught')
    print('error', `Unhandled exception:\n${result.text}\n${result.stack}`.trimEnd());
  if (result.kind === 'fault') print('error', `The module went wrong ${result.message}`);
  if (result.kind === 'finished' && result.status) print('log', `The exit status is ${result.status}.`);
}

/** Runs the user's module and that of plain -O2 again, and compares what they cost and what they do. */
export async function count(ownModule: Module, plainModule: Module | undefined): Promise<ReplyOf<'counted'>> {
  const own = await countWholeRun(ownModule);
  const plain = plainModule === ownModule ? own : plainModule && (await countWholeRun(plainModule));
  return {
    kind: 'counted',
    own: profileOf(own.counts).total,
    plain: plain && profileOf(plain.counts).total,
    difference: plain && differenceBetween(plain, own),
  };
}
