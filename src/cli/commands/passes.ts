import { Command } from 'commander';
import { formatPipeline, parsePipeline } from '../../passes/pipeline-syntax.ts';
import { builtInPasses, levels } from '../../passes/pipelines.ts';

export function passesCommand(): Command {
  return new Command('passes').description('list the passes and the pipelines').action(() => {
    const rows = [
      ...builtInPasses.map(({ name, summary = '', options = {} }) => {
        const defaults = Object.entries(options).map(([option, value]) => ` (${option}=${value.default})`);
        return { name, text: summary + defaults.join('') };
      }),
      ...Object.keys(levels).map((name) => ({
        name,
        text: formatPipeline(parsePipeline(name, builtInPasses)) || 'no passes',
      })),
    ];
    const width = Math.max(...rows.map(({ name }) => name.length));
    for (const { name, text } of rows) console.log(`${name.padEnd(width)}  ${text}`);
  });
}
