import { interpret } from '../../../ir/interpreter/index.ts';
import type { Module } from '../../../ir/module.ts';
import { messageOf } from '../../../support/fault.ts';
import { differenceBetween } from '../../behaviour.ts';
import { profileOf } from '../../reports/profile.ts';
import { countRun } from '../../running/counting.ts';
import { PROGRAM_URL, stackWriter, writeStacksWith } from '../../running/stacks.ts';
import { virtualHost } from '../../running/virtual-host.ts';
import type { ReplyOf } from '../protocol.ts';

export type Print = (stream: ReplyOf<'printed'>['stream'], text: string) => void;

/** Runs the very code that the explorer shows. Timers fire in their order, and take no time. */
export function runJavaScript(module: Module, code: string, print: Print): void {
  const host = virtualHost();
  const globals = {
    ...host.globals,
    console: {
      log: (text: string) => print('output', `${text}`),
      warn: (text: string) => print('log', `${text}`),
      error: (text: string) => print('error', `${text}`.trimEnd()),
    },
    process: { argv: ['node', 'main.mjs'] },
  };
  const body = code.replace(/^export .*$/gm, '');
  const script = `'use strict'; (({ ${Object.keys(globals)} }) => {\n${body}\n})\n//# sourceURL=${PROGRAM_URL}`;
  const writeStack = stackWriter(module);
  const restoreStacks = writeStacksWith((sites) =>
    writeStack(sites.map((site) => site && [site[0] - 1, site[1]])),
  );
  try {
    // biome-ignore lint/security/noGlobalEval: running the user's code is what the sandbox is for
    globalThis.eval(script)(globals);
    host.finish();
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
export function count(ownModule: Module, plainModule: Module | undefined): ReplyOf<'counted'> {
  const own = countRun(ownModule);
  const plain = plainModule === ownModule ? own : plainModule && countRun(plainModule);
  return {
    kind: 'counted',
    own: profileOf(own.counts).total,
    plain: plain && profileOf(plain.counts).total,
    difference: plain && differenceBetween(plain, own),
  };
}
