/** Finds the file that the URI of a directive stands for. */
import type { Diagnostics } from '../../../support/diagnostics.ts';
import { once } from '../../../support/once.ts';
import { SourceFile, type Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import { suggestion } from '../wording.ts';
import { type Package, parsePackageConfig } from './package-config.ts';

export interface Location {
  /** A `package:` or `file:` URI. As in Dart, one file under two URIs is two libraries. */
  readonly uri: string;
  readonly file: URL;
}

export interface FileSystem {
  /** What a relative path starts from; the root if absent. */
  readonly workingDirectory?: string | undefined;
  /** Gives the text of a file, or nothing if there is none. */
  readonly readFile?: ((path: string) => string | undefined) | undefined;
}

const CONFIG_PATH = '.dart_tool/package_config.json';

export class Locations {
  readonly entry: Location;
  readonly #files: FileSystem;
  readonly #diagnostics: Diagnostics;
  /** Left off the paths that start with it, if the entry's path is relative too. */
  readonly #omittedPrefix: string;
  readonly #packages: () => ReadonlyMap<string, Package> | undefined;

  constructor(entry: SourceFile, files: FileSystem, diagnostics: Diagnostics) {
    this.#files = files;
    this.#diagnostics = diagnostics;
    const directory = urlOf(`${files.workingDirectory ?? ''}/`.replace(/[\\/]+$/, '/'), 'file:///');
    const file = urlOf(entry.path, directory.href);
    this.#omittedPrefix =
      file.href === urlOf(entry.path, 'file:///other/').href ? '' : absolutePath(directory);
    this.#packages = once(() => this.#findPackages(file));
    this.entry = { uri: file.href, file };
  }

  /** The entry under the URI by which its own package knows it, if it lies in one. */
  packagedEntry(): Location {
    const { uri, file } = this.entry;
    for (const [name, { libraries }] of this.#packages() ?? []) {
      if (uri.startsWith(libraries.href))
        return { uri: `package:${name}/${uri.slice(libraries.href.length)}`, file };
    }
    return this.entry;
  }

  /** The version of the language that the package around a file asks for. */
  languageVersionOf({ file }: Location): string | undefined {
    const around = [...(this.#packages()?.values() ?? [])].filter(({ root }) =>
      file.href.startsWith(root.href),
    );
    return around.sort((a, b) => b.root.href.length - a.root.href.length)[0]?.languageVersion;
  }

  /** Reports a URI that leads nowhere. */
  resolve({ value, span }: ast.StringLiteral, from: Location): Location | undefined {
    // A `package:` URI has no leading slash, without which nothing can be relative to it.
    const [written, base] = [value, from.uri].map((uri) => uri.replace(/^package:/, 'package:/'));
    if (written === undefined || !URL.canParse(written, base) || /%(?![0-9a-f]{2})/i.test(written)) {
      this.#diagnostics.error('invalid-uri', span, `'${value}' isn't a valid URI`);
      return undefined;
    }
    const url = new URL(written, base);
    if (url.protocol === 'package:') return this.#inPackage(url.pathname.slice(1), span);
    if (url.protocol === 'file:') return { uri: url.href, file: url };
    this.#diagnostics.unsupported(span, `the URI scheme '${url.protocol}'`);
    return undefined;
  }

  /** Reports a file that is missing at `span`. */
  read({ file }: Location, span: Span): SourceFile | undefined {
    const source = this.#readIfPresent(file);
    if (!source) this.#diagnostics.error('missing-file', span, `can't read the file '${this.#pathOf(file)}'`);
    return source;
  }

  #inPackage(path: string, span: Span): Location | undefined {
    const [name = '', ...rest] = path.split('/');
    const packages = this.#packages();
    const found = packages?.get(name);
    if (found) return { uri: `package:${path}`, file: new URL(`./${rest.join('/')}`, found.libraries) };
    const advice = packages
      ? suggestion(name, packages.keys())
      : { help: `no folder around the program has a '${CONFIG_PATH}'; 'dart pub get' writes one` };
    this.#diagnostics.error('unknown-package', span, `there is no package '${name}'`, advice);
    return undefined;
  }

  #findPackages(entry: URL): ReadonlyMap<string, Package> | undefined {
    for (let folder = new URL('.', entry); ; folder = new URL('..', folder)) {
      const url = new URL(CONFIG_PATH, folder);
      const config = this.#readIfPresent(url);
      if (config) return parsePackageConfig(config, url, this.#diagnostics);
      if (new URL('..', folder).href === folder.href) return undefined;
    }
  }

  #readIfPresent(file: URL): SourceFile | undefined {
    const path = this.#pathOf(file);
    const text = this.#files.readFile?.(path);
    return text === undefined ? undefined : new SourceFile(path, text);
  }

  #pathOf(file: URL): string {
    const path = absolutePath(file);
    return path.startsWith(this.#omittedPrefix) ? path.slice(this.#omittedPrefix.length) : path;
  }
}

function urlOf(path: string, base: string): URL {
  const escaped = path.replace(/[%#?\s]/g, encodeURIComponent);
  return new URL(
    /^([a-z]:)?[\\/]/i.test(path) ? `file:///${escaped.replace(/^[\\/]+/, '')}` : `./${escaped}`,
    base,
  );
}

function absolutePath({ pathname }: URL): string {
  const bytes = pathname
    .split(/%([0-9a-f]{2})/i)
    .flatMap((part, index) =>
      index % 2 === 1 ? [Number.parseInt(part, 16)] : [...new TextEncoder().encode(part)],
    );
  return new TextDecoder().decode(Uint8Array.from(bytes)).replace(/^\/(?=[a-z]:\/)/i, '');
}
