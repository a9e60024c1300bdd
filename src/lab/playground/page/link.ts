// A link holds the work after its `#`, which a browser sends to no server: JSON, deflated, in base 64.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { readWork, type Work } from '../protocol.ts';

/** A small link can inflate to any size. */
const MOST_BYTES = 2_000_000;

/** Nothing if the work is too large for a link. */
export function pack(work: Work): string | undefined {
  const bytes = strToU8(JSON.stringify(work));
  if (bytes.length > MOST_BYTES) return undefined;
  const base64 = btoa(strFromU8(deflateSync(bytes, { level: 9 }), true));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Nothing if the link is damaged. */
export function unpackLink(code: string): Work | undefined {
  try {
    const bytes = strToU8(atob(code.replaceAll('-', '+').replaceAll('_', '/')), true);
    return readWork(strFromU8(inflateSync(bytes, { out: new Uint8Array(MOST_BYTES) })));
  } catch {
    return undefined;
  }
}
