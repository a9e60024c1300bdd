import { join } from 'node:path';

/** The text of the pass that `new-pass` writes. `name` has only letters, digits, `-` and `_`. */
export function passTemplate(name: string): string {
  return `// Turns a doubling into an addition, which gives the same result for every number.
//
//   %y = Intrinsic num.multiply %x, 2     becomes     %y = Intrinsic num.add %x, %x
//
//   reifold test ${name}.rir --load ./${name}.ts
//   reifold opt app.dart --load ./${name}.ts --passes=O2,${name} --diff --only=${name}
import { applies, definePass, Intrinsic, intrinsics, primitiveOf } from 'reifold';

export default definePass({
  // What --passes calls it.
  name: '${name}',
  summary: 'turns x * 2 into x + x',
  // A pipeline that has these passes only after this one gets a warning.
  bestAfter: { simplify: 'a factor may be 2 only once constants are folded' },

  // Runs on each function in turn. To see the whole program, write runOnModule(module, cx) instead.
  run(fn, cx) {
    for (const instruction of fn.instructionsOf(Intrinsic)) {
      if (!applies(instruction, intrinsics['num.multiply'])) continue;

      // An input is an instruction, a parameter or a constant. primitiveOf gives a constant's value.
      const [left, right] = [instruction.input(0), instruction.input(1)];
      const doubled = primitiveOf(right) === 2 ? left : primitiveOf(left) === 2 ? right : undefined;
      if (!doubled) {
        // --remarks shows this at the line of the source.
        cx.missed(instruction, 'neither factor is 2');
        continue;
      }

      // Every change goes through cx, so that it can be counted, explained and bisected.
      // To use a value that exists already, cx.replace(instruction, value, reason) is enough.
      cx.rewrite(instruction, 'doubling is adding', (edit) => {
        edit.replaceWith(instruction, Intrinsic, { intrinsic: intrinsics['num.add'] }, [doubled, doubled]);
      });
    }
  },
});
`;
}

export function testTemplate(name: string): string {
  return `// Check:   reifold test ${name}.rir --load ./${name}.ts
// With --update, that command rewrites the expectations below to what the passes give.

// passes: ${name}
rir 1

function sixTimes(%x: int): int {
  %twice: int = Intrinsic num.multiply %x, 2
  %result: int = Intrinsic num.multiply %twice, 3
  Return %result
}

function main(): void {
  %answer: int = Call sixTimes 7
  Call print %answer
  Return null
}

// expect:
// function sixTimes(%x: int): int {
//   %twice: int = Intrinsic num.add %x, %x
//   %result: int = Intrinsic num.multiply %twice, 3
//   Return %result
// }
//
// function main(): void {
//   %answer: int = Call sixTimes 7
//   %1 = Call print %answer
//   Return null
// }

// output:
// 42
`;
}

/** `declarations` is the folder of the API's types, where no `node_modules` holds them. */
export function tsconfigTemplate(declarations: string | undefined): string {
  const compilerOptions = {
    target: 'es2023',
    module: 'esnext',
    moduleResolution: 'bundler',
    strict: true,
    skipLibCheck: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    paths: declarations && {
      reifold: [join(declarations, 'index.d.ts')],
      'reifold/passes': [join(declarations, 'passes/index.d.ts')],
    },
  };
  return `${JSON.stringify({ compilerOptions }, undefined, 2)}\n`;
}
