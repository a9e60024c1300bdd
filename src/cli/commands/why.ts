import { Command } from 'commander';
import { formatPlace } from '../../lab/places.ts';
import { nearest } from '../../support/suggest.ts';
import { type CompilationFlags, compiling, prepare } from '../compiling/compilation.ts';
import { UsageError } from '../failure.ts';
import { outputColors } from '../terminal/colors.ts';
import { printJson } from '../terminal/table.ts';

export function whyCommand(): Command {
  return compiling(
    new Command('why').description(
      'list the type arguments and checks that are paid for at run time, and why',
    ),
  )
    .argument('[name]', 'only this class, function or variable, as in Box or Box.T')
    .option('--json', 'print the list as JSON')
    .action(
      async (
        path: string,
        name: string | undefined,
        flags: CompilationFlags & { readonly json?: boolean },
      ) => {
        const { explainCosts, isAbout } = await import('../../lab/reports/why.ts');
        const compilation = await prepare(path, flags);
        const module = compilation.load();
        const names = [
          ...module
            .allClasses()
            .flatMap((cls) => [cls.name, ...cls.typeParameters.map((each) => `${cls.name}.${each.name}`)]),
          ...module.functions.keys(),
        ];
        const costs = explainCosts(compilation.optimize(module)).filter(
          (cost) => name === undefined || isAbout(cost, name),
        );
        if (name !== undefined && costs.length === 0 && !names.includes(name)) {
          throw new UsageError(
            `there is no class or function '${name}'; did you mean '${nearest(name, names)}'?`,
          );
        }
        if (flags.json) return printJson(costs);
        if (costs.length === 0)
          console.log(`No type argument or check${name ? ` of ${name}` : ''} is paid for at run time.`);
        for (const { title, chain } of costs) {
          const steps = chain.map(({ text, place }) => {
            if (!place) return text;
            return `${text} at ${place.file === path ? `${place.line}:${place.column}` : formatPlace(place)}`;
          });
          console.log(`${outputColors.bold(title)}: ${steps.join(', ')}`);
        }
      },
    );
}
