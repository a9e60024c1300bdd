import type { Diagnostics } from '../../../support/diagnostics.ts';
import { messageOf } from '../../../support/fault.ts';
import type { SourceFile } from '../../../support/source.ts';
import { resolveUri } from './uris.ts';

export interface Package {
  readonly name: string;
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
    const config: unknown = JSON.parse(file.text);
    const entries = property(config, 'packages');
    if (!Array.isArray(entries)) throw new Error("it has no list of 'packages'");
    if (property(config, 'configVersion') !== 2) throw new Error("its 'configVersion' must be 2");
    const packages = new Map<string, Package>();
    const roots = new Set<string>();
    for (const entry of entries) {
      const own = parsePackage(entry, url);
      if (packages.has(own.name)) throw new Error(`it lists the package '${own.name}' twice`);
      if (roots.has(own.root.href)) throw new Error(`'${own.name}' has the 'rootUri' of another package`);
      packages.set(own.name, own);
      roots.add(own.root.href);
    }
    return packages;
  } catch (error) {
    diagnostics.error(
      'invalid-package-config',
      file.span(0, 0),
      `this isn't a package configuration: ${messageOf(error)}`,
    );
    return new Map();
  }
}

function parsePackage(entry: unknown, url: URL): Package {
  const [name, rootUri, packageUri, languageVersion] = [
    'name',
    'rootUri',
    'packageUri',
    'languageVersion',
  ].map((key) => {
    const value = property(entry, key);
    if (value !== undefined && typeof value !== 'string') throw new Error(`a '${key}' must be a string`);
    return value;
  });
  if (name === undefined || rootUri === undefined)
    throw new Error("each package needs a 'name' and a 'rootUri'");
  if (languageVersion !== undefined && !/^(0|[1-9]\d*)\.(0|[1-9]\d*)$/.test(languageVersion))
    throw new Error(`the 'languageVersion' of '${name}' must be two numbers, such as '3.4'`);
  const root = folderAt(rootUri, url);
  const libraries = folderAt(packageUri ?? '', root);
  if (!libraries.href.startsWith(root.href))
    throw new Error(`the 'packageUri' of '${name}' must lie inside its 'rootUri'`);
  return { name, root, libraries, languageVersion };
}

function folderAt(written: string, base: URL): URL {
  const uri = resolveUri(written || '.', base.href);
  if (uri === undefined || !URL.canParse(uri)) throw new Error(`'${written}' isn't a valid URI`);
  return new URL(uri.endsWith('/') ? uri : `${uri}/`);
}

function property(value: unknown, key: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;
}
