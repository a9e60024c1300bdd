import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { writeOutput } from '../outputs.ts';

export function playgroundCommand(): Command {
  return new Command('playground')
    .description('write a page in which to edit, compile and run programs and passes')
    .requiredOption('-o, --output <file>', 'where to write the page, as in playground.html')
    .action(({ output }: { readonly output: string }) => {
      writeOutput(output, readFileSync(new URL('playground.html', import.meta.url), 'utf8'));
    });
}
