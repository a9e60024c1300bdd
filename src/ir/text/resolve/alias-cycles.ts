import type { AliasSyntax } from '../syntax.ts';
import { TextError, unknown } from '../text-error.ts';

/** Checks that the aliases, used or not, mention only known ones and never themselves. */
export function checkAliases(aliases: ReadonlyMap<string, AliasSyntax>): void {
  const finished = new Set<AliasSyntax>();
  const onPath = new Set<AliasSyntax>();
  const path = [...aliases.values()].reverse();
  for (let alias = path.at(-1); alias !== undefined; alias = path.at(-1)) {
    if (finished.has(alias) || onPath.delete(alias)) {
      finished.add(alias);
      path.pop();
      continue;
    }
    onPath.add(alias);
    for (const name of alias.mentions) {
      const mentioned = aliases.get(name.text) ?? unknown('type', name, aliases.keys());
      if (onPath.has(mentioned)) {
        throw new TextError(
          'cyclic-alias',
          name.span,
          `the alias '${name.text}' is defined in terms of itself`,
        );
      }
      path.push(mentioned);
    }
  }
}
