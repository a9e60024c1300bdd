/** Finds the file that the URI of a directive stands for. */
import type { Diagnostics } from '../../../support/diagnostics.ts';
import { SourceFile, type Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import { LanguageVersion } from '../../syntax/language-version.ts';
import { suggestion } from '../wording.ts';
import { type Package, parsePackageConfig } from './package-config.ts';
import { normalizeUri, resolveUri } from './uris.ts';

export interface Location {
  /** A `package:` or `file:` URI. As in Dart, one file under two URIs is two libraries. */
  readonly uri: string;
  readonly file: URL;
  /** That of the package around the file. */
  readonly version: LanguageVersion;
  /** It has a `package:` URI, of another package than the entry's. */
  readonly isDependency: boolean;
}

export interface FileSystem {
  /** What a relative path starts from; the root if absent. */
  readonly workingDirectory?: string | undefined;
  /** Gives the text of a file, or nothing if there is none. */
  readonly readFile?: ((path: string) => string | undefined) | undefined;
}

export const CONFIG_PATH = '.dart_tool/package_config.json';

export class Locations {
  /** Under the URI by which its own package knows it, if it lies in one. */
  readonly entry: Location;
  readonly #ownPackage: Package | undefined;
  readonly #files: FileSystem;
  readonly #diagnostics: Diagnostics;
  /** Left off the paths that start with it, if the entry's path is relative too. */
  readonly #omittedPrefix: string;
  readonly #packages: ReadonlyMap<string, Package> | undefined;

  constructor(entry: SourceFile, files: FileSystem, diagnostics: Diagnostics) {
    this.#files = files;
    this.#diagnostics = diagnostics;
    const directory = urlOf(`${files.workingDirectory ?? ''}/`.replace(/[\\/]+$/, '/'), 'file:///');
    const file = urlOf(entry.path, directory.href);
    this.#omittedPrefix =
      file.href === urlOf(entry.path, 'file:///other/').href ? '' : absolutePath(directory);
    this.#packages = this.#findPackages(file);
    const around = this.#packageAround(file);
    const uri =
      around && file.href.startsWith(around.libraries.href)
        ? `package:${around.name}/${file.href.slice(around.libraries.href.length)}`
        : file.href;
    this.#ownPackage = around;
    this.entry = { uri, file, version: versionOf(around), isDependency: false };
  }

  /** Reports a URI that leads nowhere. */
  resolve({ value, span }: ast.StringLiteral, from: Location): Location | undefined {
    const refuse = (reason: string): undefined =>
      void this.#diagnostics.error('invalid-uri', span, `'${value}' ${reason}`);
    const uri = resolveUri(value, from.uri);
    if (uri === undefined) return refuse("isn't a valid URI");
    const scheme = uri.slice(0, uri.indexOf(':') + 1);
    if (scheme !== 'file:' && scheme !== 'package:') {
      this.#diagnostics.unsupported(span, `the URI scheme '${scheme}'`);
      return undefined;
    }
    if (/[?#]|%2F|%00/.test(uri)) return refuse("names no file, for it has a '?', a '#', '%2F' or '%00'");
    if (scheme === 'file:') {
      const file = new URL(uri);
      if (file.host) return refuse('names a file on another host');
      return { uri, file, version: versionOf(this.#packageAround(file)), isDependency: false };
    }
    const [, name, path] = /^package:([^/]+)\/([^/].*)/.exec(uri) ?? [];
    if (!name || !path) return refuse("isn't of the form 'package:name/path'");
    const found = this.#findPackage(name, span);
    if (!found) return undefined;
    const { libraries } = found;
    if (libraries.protocol !== 'file:' || libraries.host) {
      this.#diagnostics.unsupported(span, `a package at '${libraries.href}', outside the file system,`);
      return undefined;
    }
    const isDependency = found !== this.#ownPackage;
    return { uri, file: new URL(`./${path}`, libraries), version: versionOf(found), isDependency };
  }

  /** Reports a file that is missing at `span`. */
  read({ file }: Location, span: Span): SourceFile | undefined {
    const source = this.#readIfPresent(file);
    if (!source) this.#diagnostics.error('missing-file', span, `can't read the file '${this.#pathOf(file)}'`);
    return source;
  }

  #findPackage(name: string, span: Span): Package | undefined {
    const packages = this.#packages;
    const found = packages?.get(name);
    if (found) return found;
    const advice = packages
      ? suggestion(name, packages.keys())
      : { help: `no folder around the program has a '${CONFIG_PATH}'; 'dart pub get' writes one` };
    this.#diagnostics.error('unknown-package', span, `there is no package '${name}'`, advice);
    return undefined;
  }

  /** The innermost one. */
  #packageAround(file: URL): Package | undefined {
    const around = [...(this.#packages?.values() ?? [])].filter(({ root }) =>
      file.href.startsWith(root.href),
    );
    return around.sort((a, b) => b.root.href.length - a.root.href.length)[0];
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

function versionOf(around: Package | undefined): LanguageVersion {
  return new LanguageVersion(around?.languageVersion, around && { package: around.name });
}

function urlOf(path: string, base: string): URL {
  const escaped = normalizeUri(`/${path.replace(/[%#?]/g, encodeURIComponent)}`).slice(1);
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
