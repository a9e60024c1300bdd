import { runInThisContext } from 'node:vm';
import { emitJavaScript } from '../../src/backend/index.ts';
import { verifyModule } from '../../src/ir/verifier/index.ts';
import { parse } from '../ir/helpers.ts';

/** A module from hand-written IR that names nothing of the library. */
export function verified(text: string) {
  const module = parse(text);
  const [problem] = verifyModule(module, { isUnlinked: true });
  if (problem) throw new Error(problem.message);
  return module;
}

export const emit = (text: string) => emitJavaScript(verified(text)).code;

/** The lines that the code prints. */
export function linesOf(code: string): string[] {
  const lines: string[] = [];
  runInThisContext(`(console) => { 'use strict'; ${code}\n}`)({ log: (line) => lines.push(line) });
  return lines;
}
