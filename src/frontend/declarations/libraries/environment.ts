/** What a program can ask about its compilation: by `fromEnvironment`, or by the condition of an import or export. */

import type * as ast from '../../syntax/ast.ts';

const LIBRARY_PREFIX = 'dart.library.';

/** `dart.library.NAME` is true of these on the web, which is how a program tells where it runs. */
const WEB_LIBRARIES = `async collection convert core developer html html_common indexed_db js js_interop
  js_interop_unsafe js_util math svg typed_data web_audio web_gl`.split(/\s+/);

const PLATFORM: ReadonlyMap<string, string> = new Map(
  WEB_LIBRARIES.map((name) => [LIBRARY_PREFIX + name, 'true']),
);

/** What the user defines, but for the names that the platform alone answers for. */
export function environmentWith(
  defined: ReadonlyMap<string, string> = new Map(),
): ReadonlyMap<string, string> {
  return new Map([...[...defined].filter(([name]) => !name.startsWith(LIBRARY_PREFIX)), ...PLATFORM]);
}

/** As in dart2js, a condition sees only the platform's libraries. Any other name is empty, even if it is defined. */
export function chosenUri({
  uri,
  configurations,
}: ast.ImportDirective | ast.ExportDirective): ast.StringLiteral {
  const holds = ({ name, value }: ast.Configuration): boolean =>
    value === (name.startsWith(LIBRARY_PREFIX) ? PLATFORM.get(name) : '');
  return configurations.find(holds)?.uri ?? uri;
}
