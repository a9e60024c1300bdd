import type { Diagnostics } from '../../support/diagnostics.ts';
import type { Span } from '../../support/source.ts';
import type * as ast from '../syntax/ast.ts';
import type { LanguageVersion } from '../syntax/language-version.ts';
import type { TopLevelElement } from './elements.ts';
import type { Sides } from './scope.ts';
import { noteAt } from './wording.ts';

interface Named {
  readonly name: string;
  readonly span: Span;
}

export function reportDuplicate(diagnostics: Diagnostics, first: Named, second: Named): void {
  const advice = noteAt(first.span, 'the other declaration is here');
  diagnostics.error('duplicate-name', second.span, `'${second.name}' is already declared`, advice);
}

/** Reports the names that repeat. The wildcard `_` declares nothing, so it may. */
export function checkDistinct(
  diagnostics: Diagnostics,
  names: readonly Named[],
  version: LanguageVersion,
): void {
  if (names.length < 2) return;
  const seen = new Map<string, Named>();
  for (const named of names) {
    const first = seen.get(named.name);
    if (first) reportDuplicate(diagnostics, first, named);
    else if (!version.isWildcard(named.name)) seen.set(named.name, named);
  }
}

export function checkParameterNames(
  diagnostics: Diagnostics,
  parameters: readonly (ast.Parameter | ast.FunctionTypeParameter)[],
  version: LanguageVersion,
): void {
  const names: Named[] = [];
  for (const parameter of parameters) {
    if (!parameter.name) continue;
    const { name, span } = parameter.name;
    const publicName = parameter.kind === 'Parameter' ? parameter.publicName : name;
    names.push(parameter.name);
    if (publicName !== name) names.push({ name: publicName, span });
    if (parameter.position === 'named' && publicName.startsWith('_')) {
      diagnostics.error('private-named-parameter', span, "a named parameter can't start with '_'");
    }
  }
  checkDistinct(diagnostics, names, version);
}

/** Enters `element` in `table`, unless its name is taken. Only a getter and a setter can share one. */
export function declare<E extends TopLevelElement>(
  diagnostics: Diagnostics,
  table: Map<string, Sides<E>>,
  key: string,
  element: E,
): void {
  const declared: TopLevelElement = element;
  const read = declared.kind === 'setter' ? undefined : element;
  const isWritable = declared.kind === 'setter' || (declared.kind === 'variable' && declared.hasSetter);
  const write = isWritable ? element : undefined;
  const known = table.get(key);
  const rival = (read && known?.read) ?? (write && known?.write) ?? unpairable(known, element);
  if (rival) reportDuplicate(diagnostics, rival, element);
  else table.set(key, { read: known?.read ?? read, write: known?.write ?? write });
}

function unpairable<E extends TopLevelElement>(known: Sides<E> | undefined, element: E): E | undefined {
  const other = known?.read ?? known?.write;
  return other && !(isAccessor(other) && isAccessor(element)) ? other : undefined;
}

function isAccessor({ kind }: TopLevelElement): boolean {
  return kind === 'getter' || kind === 'setter' || kind === 'variable';
}
