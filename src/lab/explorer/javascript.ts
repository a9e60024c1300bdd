import type { Extent } from './model.ts';

const HEADING = /^(?:class (?<cls>[\w$]+)|function\*? (?<free>[\w$]+)\(| {2}\*?(?<method>[\w$]+)\()/;

/** Finds each `name` and `Class.method` of an emitted module, by the layout that the backend gives it. */
export function findDefinitions(code: string): Map<string, Extent> {
  const extents = new Map<string, Extent>();
  let owner: string | undefined;
  let open: { readonly name: string; readonly start: number; readonly closing: string } | undefined;
  let start = 0;
  for (const line of code.split('\n')) {
    const end = start + line.length;
    if (!open) {
      const { cls, free, method } = HEADING.exec(line)?.groups ?? {};
      if (!line.startsWith(' ')) owner = cls;
      if (free) open = { name: free, start, closing: '}' };
      else if (method && owner) open = { name: `${owner}.${method}`, start, closing: '  }' };
    }
    if (open && (line === open.closing || (open.start === start && line.endsWith('{}')))) {
      extents.set(open.name, { start: open.start, end });
      open = undefined;
    }
    start = end + 1;
  }
  return extents;
}
