import type { Diagnostics } from '../../../support/diagnostics.ts';
import { messageOf } from '../../../support/fault.ts';
import type { SourceFile } from '../../../support/source.ts';

export interface Package {
  readonly root: URL;
  /** The folder that `package:name/` stands for. */
  readonly libraries: URL;
  readonly languageVersion: string | undefined;
}

/** The packages of a `package_config.json` that lies at `url`, by name. */
export function parsePackageConfig(
  file: SourceFile,
  url: URL,
  diagnostics: Diagnostics,
): Map<string, Package> {
  try {
    const entries = property(JSON.parse(file.text), 'packages');
    if (!Array.isArray(entries)) throw new Error("it has no list of 'packages'");
    return new Map(entries.map((entry: unknown) => parsePackage(entry, url)));
  } catch (error) {
    diagnostics.error(
      'invalid-package-config',
      file.span(0, 0),
      `this isn't a package configuration: ${messageOf(error)}`,
    );
    return new Map();
  }
}

function parsePackage(entry: unknown, url: URL): [string, Package] {
  const [name, rootUri, packageUri, languageVersion] = ['name', 'rootUri', 'packageUri', 'languageVersion']
    .map((key) => property(entry, key))
    .map((value) => (typeof value === 'string' ? value : undefined));
  if (name === undefined || rootUri === undefined)
    throw new Error("each package needs a 'name' and a 'rootUri'");
  const root = folderAt(rootUri, url);
  return [name, { root, libraries: folderAt(packageUri ?? '', root), languageVersion }];
}

function folderAt(uri: string, base: URL): URL {
  return new URL(`${uri || '.'}/`.replace(/\/\/$/, '/'), base);
}

function property(value: unknown, key: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;
}
