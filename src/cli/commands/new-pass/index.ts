import { lstatSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { builtInPasses, levels } from '../../../passes/pipelines/built-in.ts';
import { findPass, isReservedName, namesIn } from '../../../passes/pipelines/syntax.ts';
import { UsageError } from '../../failure.ts';
import { quoted } from '../../findings.ts';
import { writeOutputs, writing } from '../../outputs.ts';

export function newPassCommand(): Command {
  return new Command('new-pass')
    .description('write a working pass and its test, to start from')
    .argument('<name>', "the pass's name, as in fold-masks")
    .option('--from <pass>', 'copy the source of a built-in pass in place of the small example')
    .action(async (name: string, { from }: { from?: string }) => {
      checkName(name);
      const { passTemplate, testTemplate, tsconfigTemplate } = await import('./templates.ts');
      const files =
        from === undefined
          ? new Map([
              [`${name}.ts`, passTemplate(name)],
              [`${name}.rir`, testTemplate(name)],
            ])
          : copyOfBuiltIn(from, name);
      const written = new Set([...files.keys()].map((path) => path.replace(/\/.*/, '/')));
      const taken = [...written].find((path) => isTaken(path.replace('/', '')));
      if (taken) throw new UsageError(`'${taken}' exists already; nothing was written`);
      const declarations = isInstalledHere() ? undefined : fileURLToPath(new URL('types', import.meta.url));
      // The built-in passes use methods of ES2023, which an editor does not assume.
      if ((declarations || from) && !isTaken('tsconfig.json')) {
        files.set('tsconfig.json', tsconfigTemplate(declarations));
        written.add('tsconfig.json');
      }
      if (written.has(`${name}/`)) writing(name, () => mkdirSync(name));
      writeOutputs(files);

      const flags = `--load ./${name}.ts --passes=${quoted(pipelineWith(name, from))}`;
      const commands = [
        ...(from ? [] : [`test ${name}.rir --load ./${name}.ts`]),
        `opt app.dart ${flags} --diff --only=${name}`,
        `profile app.dart ${flags} --against=O2`,
        `run app.dart ${flags}`,
      ];
      const list = new Intl.ListFormat('en-GB').format(written);
      console.log(`Wrote ${list}. Next:\n\n${commands.map((command) => `  reifold ${command}`).join('\n')}`);
    });
}

/** The source of a built-in pass under another name, by path. */
function copyOfBuiltIn(from: string, name: string): Map<string, string> {
  const { name: original } = findPass(from, builtInPasses);
  const sources: [path: string, text: string][] = JSON.parse(
    readFileSync(new URL('pass-sources.json', import.meta.url), 'utf8'),
  );
  const renamed = (text: string): string =>
    text
      .replace(`name: '${original}',`, `name: '${name}',`)
      .replaceAll(`from './${original}/`, `from './${name}/`)
      // TypeScript takes `.js` for the file's source under any settings, and `.ts` only under some.
      .replace(/(from '\.\/.*)\.ts';/g, "$1.js';");
  const own = sources.filter(([path]) => path === `${original}.ts` || path.startsWith(`${original}/`));
  return new Map(own.map(([path, text]) => [name + path.slice(original.length), renamed(text)]));
}

/** `-O2` with the new pass in the place of its original, or else at the end. */
function pipelineWith(name: string, original: string | undefined): string {
  const steps = namesIn(levels.O2);
  if (!original || !steps.includes(original)) return `O2,${name}`;
  return steps.map((step) => (step === original ? name : step)).join();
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
