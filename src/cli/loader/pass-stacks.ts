/** Stacks that show the user's own files in place of a bundle. Node applies no source map to a `data:` module. */
import { realpathSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { fileURLToPath } from 'node:url';

/** By the name of the bundle. A stack belongs to the process, so these do too. */
const maps = new Map<string, SourceMap>();

/** Gives the name, a new one each time, that the bundle must have as its `sourceURL`. */
export function mapStacksWith(map: string): string {
  const name = `reifold:pass-${maps.size}`;
  maps.set(name, new SourceMap(JSON.parse(map)));
  Error.prepareStackTrace = (error, frames) =>
    [Error.prototype.toString.call(error), ...frames.map(describe)].join('\n    at ');
  return name;
}

function describe(frame: NodeJS.CallSite): string {
  const map = maps.get(frame.getScriptNameOrSourceURL() ?? '');
  const entry = map?.findEntry((frame.getLineNumber() ?? 1) - 1, (frame.getColumnNumber() ?? 1) - 1);
  if (!map || !entry || !('originalSource' in entry) || !entry.originalSource) return `${frame}`;
  const source = new URL(entry.originalSource, map.payload.sourceRoot);
  if (source.protocol !== 'file:') return `${frame}`;
  const place = `${fileURLToPath(source)}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  return `${frame}`.replace(/reifold:pass-[\d:]+/, () => place);
}

/** `path:line:column` of the innermost frame of an error that lies in that file, or just the path. */
export function placeInFile(error: unknown, path: string): string {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const file = realpathSync(path);
  const frame = stack.match(/^ +at .*/gm)?.find((each) => each.includes(`${file}:`));
  return path + (frame?.match(/(:\d+:\d+)\)?$/)?.[1] ?? '');
}
