/**
 * URIs as Dart's `Uri` class reads them, so that two spellings name one library exactly where they do in Dart.
 * `URL` alone would not do: it keeps `%73` apart from `s`, and drops spaces and tabs.
 */

const SCHEME = /^[a-z][a-z\d+.-]*:/i;

/** Gives the scheme in lower case, escapes only what must be escaped, and removes dot segments after a scheme. */
export function normalizeUri(written: string): string {
  const uri = written
    .replace(SCHEME, (scheme) => scheme.toLowerCase())
    .replaceAll('\\', '/')
    .replace(/%([\da-f]{2})|[^\w.~!$&'()*+,;=:@/?#-]/giu, (text, hex: string | undefined) => {
      if (hex === undefined) return percentEncoded(text);
      const character = String.fromCharCode(Number.parseInt(hex, 16));
      return /[\w.~-]/.test(character) ? character : text.toUpperCase();
    });
  // `URL` removes no dot segments from a path without a leading slash.
  const [, scheme, path] = /^(dart:|package:)(?!\/)(.*)/.exec(uri) ?? [];
  return scheme && path ? scheme + withoutDotSegments(path) : uri;
}

/** What `written` stands for in the file at `base`, normalized; nothing if it is no URI. */
export function resolveUri(written: string, base: string): string | undefined {
  const uri = normalizeUri(written);
  if (SCHEME.test(uri) && !uri.startsWith('file:')) return uri;
  if (!SCHEME.test(uri) && /^[^/?#]*:/.test(uri)) return undefined;
  if (uri.startsWith('file:')) return URL.canParse(uri) ? new URL(uri).href : undefined;
  const [root] = /^package:[^/]+/.exec(base) ?? [];
  if (root && uri.startsWith('//')) return `package:${uri}`;
  // A package's name is the root of its paths: `/a.dart` starts there, and `..` stops there.
  const from = root ? `root:${base.slice(root.length)}` : base;
  return URL.canParse(uri, from)
    ? new URL(uri, from).href.replace(/^root:/, () => root ?? 'root:')
    : undefined;
}

/** As in RFC 3986, a `..` that removes the first segment leaves a leading slash. */
function withoutDotSegments(path: string): string {
  const [first, ...rest] = path.replace(/^(\.\.?\/)+/, '').split('/');
  const segments = [first];
  for (const segment of rest) {
    if (segment === '..') segments.splice(-1, 1, ...(segments.length === 1 ? [''] : []));
    else if (segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

function percentEncoded(character: string): string {
  const hex = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  return Array.from(new TextEncoder().encode(character), hex).join('');
}
