import type { Diagnostics } from '../../../support/diagnostics.ts';
import type * as ast from '../../syntax/ast.ts';
import type { LanguageVersion } from '../../syntax/language-version.ts';
import { checkDistinct } from '../duplicates.ts';

export const OBJECT_MEMBERS: ReadonlySet<string> = new Set([
  '==',
  'hashCode',
  'noSuchMethod',
  'runtimeType',
  'toString',
]);

/** No name of a field may be private, repeat, or be one that the record has anyway. */
export function checkRecordFieldNames(
  diagnostics: Diagnostics,
  {
    positional,
    named,
  }: Record<'positional' | 'named', readonly { readonly name: ast.Identifier | undefined }[]>,
  version: LanguageVersion,
): void {
  const names = [...positional, ...named].map(({ name }) => name);
  for (const [index, written] of names.entries()) {
    if (!written || (version.isWildcard(written.name) && index < positional.length)) continue;
    const { name, span } = written;
    const refuse = (reason: string): void =>
      diagnostics.error(
        'invalid-record-field',
        span,
        `a record's field can't be called '${name}': ${reason}`,
      );
    const position = /^\$[1-9]\d*$/.test(name) ? Number(name.slice(1)) : Number.POSITIVE_INFINITY;
    if (name.startsWith('_')) refuse('it would be private');
    else if (OBJECT_MEMBERS.has(name)) refuse('every object has that member');
    else if (position <= positional.length && position !== index + 1)
      refuse('a positional field has that getter');
  }
  checkDistinct(
    diagnostics,
    names.filter((name) => name !== undefined),
    version,
  );
}
