// Foreign values in text IR, at each level and in the interpreter.
import { describe, expect, test } from 'vitest';
import { interpret } from '../../src/driver/api.ts';
import { compile, outputOf } from '../support/compile.ts';

const CALLS_BACK = `rir 1
global count: int = 0

function main(): void {
  %global = Intrinsic foreign.global
  %Array = Intrinsic foreign.get %global, "Array"
  %array = Intrinsic foreign.invoke2 %Array, "of", 1, 2
  %before = GlobalGet count
  %function = Intrinsic foreign.function closure(visit, Object Function(Object, Object))
  %mapped = Intrinsic foreign.invoke1 %array, "map", %function
  %text = Intrinsic foreign.toString %mapped
  Intrinsic io.print %text
  %after = GlobalGet count
  %grown: int = Intrinsic num.subtract %after, %before
  %number = Intrinsic num.toString %grown
  Intrinsic io.print %number
  Return null
}

closure function visit(%self: Object, %arguments: Object): Object {
  %old = GlobalGet count
  %new: int = Intrinsic num.add %old, 10
  GlobalSet count %new
  %result = Intrinsic foreign.of %new
  Return %result
}`;

describe.each(['O0', 'O2'])('at %s', (passes) => {
  test('JavaScript calls back into a closure, which changes a global', () => {
    expect(outputOf(compile(CALLS_BACK, { path: 'main.rir', passes }))).toBe('10,20\n20\n');
  });
});

test('the interpreter says that it cannot call JavaScript', () => {
  const result = interpret(compile(CALLS_BACK, { path: 'main.rir', passes: 'O0' }));
  expect(result.diagnostics.map(({ message }) => message)).toEqual([
    "the interpreter cannot call JavaScript, as 'main' does",
  ]);
});
