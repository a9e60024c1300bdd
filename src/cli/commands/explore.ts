import { Command } from 'commander';
import { emptyExplorerPage } from '../../lab/empty-page.ts';
import { type CompilationFlags, compiling, prepare } from '../compiling/compilation.ts';
import { watchable } from '../compiling/watch.ts';
import { writeOutput } from '../outputs.ts';
import { withProgress } from '../terminal/progress.ts';

interface ExploreFlags extends CompilationFlags {
  readonly output: string;
}

export function exploreCommand(): Command {
  const command = compiling(new Command('explore').description('write a page that steps through the passes'))
    .requiredOption('-o, --output <file>', 'where to write the page, as in out.html')
    .option('--function <name>', 'keep this function, and open the page at it');
  return watchable(command, async (path, flags: ExploreFlags) => {
    const { explore } = await import('../../lab/explorer/explore.ts');
    const { renderPage } = await import('../../lab/explorer/html.ts');
    const compilation = await prepare(path, flags);
    const module = compilation.load();
    const exploration = withProgress((progress) =>
      explore(compilation.file, module, {
        optimize: (observer) => compilation.optimize(module, observer),
        progress,
        opening: flags.function,
      }),
    );
    writeOutput(flags.output, renderPage(emptyExplorerPage(), exploration));
  });
}
