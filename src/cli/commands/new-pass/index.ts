import { lstatSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { builtInPasses } from '../../../passes/pipelines/built-in.ts';
import { isReservedName } from '../../../passes/pipelines/syntax.ts';
import { UsageError } from '../../failure.ts';
import { writeOutputs } from '../../outputs.ts';

export function newPassCommand(): Command {
  return new Command('new-pass')
    .description('write a working pass and its test, to start from')
    .argument('<name>', "the pass's name, as in fold-masks")
    .action(async (name: string) => {
      checkName(name);
      const { passTemplate, testTemplate, tsconfigTemplate } = await import('./templates.ts');
      const files = new Map([
        [`${name}.ts`, passTemplate(name)],
        [`${name}.rir`, testTemplate(name)],
      ]);
      const taken = [...files.keys()].find(isTaken);
      if (taken) throw new UsageError(`'${taken}' exists already; nothing was written`);
      if (!isInstalledHere() && !isTaken('tsconfig.json')) {
        const declarations = fileURLToPath(new URL('types/index.d.ts', import.meta.url));
        files.set('tsconfig.json', tsconfigTemplate(declarations));
      }
      writeOutputs(files);

      const flags = `--load ./${name}.ts --passes=O2,${name}`;
      console.log(`Wrote ${new Intl.ListFormat('en-GB').format(files.keys())}. Next:

  reifold test ${name}.rir --load ./${name}.ts
  reifold opt app.dart ${flags} --diff --only=${name}
  reifold profile app.dart ${flags} --against=O2
  reifold run app.dart ${flags}`);
    });
}

function checkName(name: string): void {
  if (!/^[a-z][\w-]{0,99}$/i.test(name)) {
    throw new UsageError(
      `'${name}' cannot name a pass: start with a letter, and go on with up to 99 letters, digits, '-' and '_'`,
    );
  }
  if (isReservedName(name))
    throw new UsageError(`'${name}' cannot name a pass: it has a meaning in a list of passes`);
  if (builtInPasses.some((pass) => pass.name === name))
    throw new UsageError(`there is a built-in pass '${name}' already`);
}

function isTaken(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function isInstalledHere(): boolean {
  try {
    createRequire(resolve('pass.js')).resolve('reifold');
    return true;
  } catch {
    return false;
  }
}
