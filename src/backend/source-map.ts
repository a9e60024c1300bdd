import { addSegment, GenMapping, setIgnore, setSourceContent, toEncodedMap } from '@jridgewell/gen-mapping';
import { memoized } from '../support/memoized.ts';
import { focusOf, type SourceFile, userSpan } from '../support/source.ts';
import type { LocatedCode } from './js/marks.ts';

/** A source map of version 3, ready for `JSON.stringify`. */
export interface SourceMap {
  readonly version: 3;
  readonly sources: readonly (string | null)[];
  readonly sourcesContent?: readonly (string | null)[] | undefined;
  readonly names: readonly string[];
  readonly mappings: string;
  /** The indices of the sources that are not the user's. */
  readonly ignoreList?: readonly number[] | undefined;
}

export interface SourceMapOptions {
  /** Turns the path of one of the user's files into the one that leads there from the map. */
  readonly pathFromMap?: (path: string) => string;
  /** Maps the code that has no source to itself, as a source of this name. A minifier would drop such gaps. */
  readonly ownName?: string | undefined;
}

/** A map holds one place for inlined code: the innermost in the user's files, if there is any. */
export function sourceMapOf({ code, origins }: LocatedCode, options: SourceMapOptions = {}): SourceMap {
  const { pathFromMap = (path) => path, ownName } = options;
  const map = new GenMapping();
  const addSource = (url: string, text: string, isIgnored: boolean): string => {
    setSourceContent(map, url, text);
    if (isIgnored) setIgnore(map, url);
    return url;
  };
  const urls = new Map<SourceFile, string>();
  const urlOf = (file: SourceFile): string =>
    memoized(urls, file, () =>
      addSource(file.libraryUri ?? asUrl(pathFromMap(file.path)), file.text, file.libraryUri !== undefined),
    );
  if (ownName !== undefined) addSource(ownName, code, true);
  for (const { line, column, span, function: fn, startsFunction } of origins) {
    const shown = userSpan(span) ?? span;
    if (shown) {
      const place = shown.file.unitPosition(focusOf(shown));
      const segment = [map, line, column, urlOf(shown.file), place.line - 1, place.column - 1] as const;
      if (fn && startsFunction) addSegment(...segment, fn.sourceName);
      else addSegment(...segment);
    } else if (ownName === undefined) addSegment(map, line, column);
    else addSegment(map, line, column, ownName, line, column);
  }
  const { version, sources, sourcesContent, names, mappings, ignoreList } = toEncodedMap(map);
  return { version, sources, sourcesContent, names, mappings, ignoreList };
}

/** Escapes what a path may hold and a relative URL would read otherwise. */
export function asUrl(path: string): string {
  return path.replaceAll(/[%#?:\\\s]/g, encodeURIComponent);
}
