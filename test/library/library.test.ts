import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { library } from '../../src/driver/library.generated.ts';
import { checkLibrary } from '../../src/frontend/index.ts';
import { intrinsicsByName } from '../../src/ir/intrinsics/index.ts';
import type { OperandKind } from '../../src/ir/intrinsics/intrinsic.ts';
import { wideRemainder } from '../../src/runtime/numbers.ts';
import { regExpProblem } from '../../src/runtime/regular-expressions.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { formatLocation } from '../../src/support/source.ts';

test('all of lib/ is free of errors', () => {
  const diagnostics = new Diagnostics();
  checkLibrary(library, diagnostics);
  const problems = diagnostics
    .sorted()
    .map(({ span, message }) => `${span && formatLocation(span)}: ${message}`);
  expect(problems).toEqual([]);
});

describe('folding an intrinsic gives what its JavaScript does', () => {
  const int = fc.oneof(fc.integer({ min: -3, max: 40 }), fc.maxSafeInteger(), fc.constant(-0));
  const num = fc.oneof(int, fc.double());
  const operands: Partial<Record<OperandKind, fc.Arbitrary<unknown>>> = {
    int,
    num,
    NativeBigInt: fc.bigInt(),
    bool: fc.boolean(),
    String: fc.string({ unit: fc.constantFrom(...'aB1.-"'), maxLength: 4 }),
  };

  for (const { name, inputs, effects, js, evaluate } of intrinsicsByName.values()) {
    const arbitraries = inputs.flatMap((kind) => operands[kind] ?? []);
    const takesAnyOperands = !effects.pinned && !effects.canThrow && arbitraries.length === inputs.length;
    if (!evaluate || inputs.length === 0 || !takesAnyOperands) continue;
    test(name, () => {
      const run = new Function(
        'regExpProblem',
        'wideRemainder',
        ...inputs.map((_, index) => `$${index}`),
        `return ${js}`,
      );
      const agrees = fc.property(fc.tuple(...arbitraries), (values) =>
        Object.is(evaluate(...values), run(regExpProblem, wideRemainder, ...values)),
      );
      fc.assert(agrees, { seed: 1 });
    });
  }
});
