/** After an error, parsing resumes at the next statement, member or declaration. */
import type { Parser } from './parser.ts';

/** Parses items up to a `}`, the end of the input, or wherever `stops` says. Broken ones are left out. */
export function parseSequence<T>(
  p: Parser,
  parseItem: (p: Parser) => T,
  stops?: (p: Parser) => boolean,
): T[] {
  const items: T[] = [];
  while (!p.at('}') && !p.at('end') && !stops?.(p)) {
    const start = p.index;
    const item = p.attempt(parseItem);
    if (item === undefined) skipBrokenItem(p, start);
    else items.push(item);
  }
  return items;
}

/** Walks from the item's start, over whole brackets, to the first plausible end at or past the error. */
function skipBrokenItem(p: Parser, start: number): void {
  const failure = p.index;
  p.index = start;
  while (!p.at('}') && !p.at('end')) {
    const { kind, partner } = p.advance();
    if (partner >= 0 && kind !== '<') p.index = partner + 1;
    if (p.index >= failure && (kind === ';' || kind === '{') && !continuesItem(p, kind)) return;
  }
}

function continuesItem(p: Parser, previous: ';' | '{'): boolean {
  if (p.at('else')) return true;
  if (previous === ';') return false;
  if (p.at('catch') || p.at('finally') || p.atWord('on')) return true;
  return !p.startsLine(p.index) && !p.at('identifier') && !p.at('void') && !p.at('class');
}
