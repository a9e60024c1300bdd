import { Command } from 'commander';
import { builtInPasses, levels } from '../../passes/pipelines/built-in.ts';
import { formatPipeline, parsePipeline } from '../../passes/pipelines/syntax.ts';
import { adviceOf } from '../../passes/pipelines/tools.ts';
import { loading } from '../compiling/compilation.ts';
import { loadPlugins } from '../loader/plugins.ts';
import { printJson } from '../terminal/table.ts';

export function passesCommand(): Command {
  return loading(new Command('passes').description('list the passes and the pipelines'))
    .option('--json', 'print the list as JSON')
    .action(async (flags: { readonly load?: string[]; readonly json?: boolean }) => {
      const all = [...builtInPasses, ...(await loadPlugins(flags)).passes.keys()];
      const passes = all.map((pass) => ({
        name: pass.name,
        summary: pass.summary ?? '',
        options: pass.options ?? {},
        bestAfter: Object.fromEntries(adviceOf(pass)),
      }));
      const pipelines = Object.keys(levels).map((name) => ({
        name,
        passes: formatPipeline(parsePipeline(name, all)),
      }));
      if (flags.json) return printJson({ passes, pipelines });

      const width = Math.max(...passes.map(({ name }) => name.length));
      for (const { name, summary, options } of passes) {
        const defaults = Object.entries(options).map(([option, value]) => ` (${option}=${value.default})`);
        console.log(`${name.padEnd(width)}  ${summary}${defaults.join('')}`);
      }
      for (const pipeline of pipelines)
        console.log(`${pipeline.name.padEnd(width)}  ${pipeline.passes || 'no passes'}`);
    });
}
