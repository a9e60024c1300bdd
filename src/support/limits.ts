import type { Diagnostics } from './diagnostics.ts';
import type { SourceFile } from './source.ts';

/** The most characters in one file. IR is several times as long as the source that it comes from. */
export const longestFile = { source: 16_000_000, IR: 128_000_000 } as const;

/** Reports a file that is past its limit. */
export function fitsSizeLimit(
  file: SourceFile,
  kind: keyof typeof longestFile,
  diagnostics: Diagnostics,
): boolean {
  if (file.text.length <= longestFile[kind]) return true;
  const message = `the file is too large: the limit for ${kind} is ${longestFile[kind] / 1e6} million characters`;
  diagnostics.error('size-limit', file.span(0, 0), message);
  return false;
}
