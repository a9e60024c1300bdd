import { fault } from '../../../support/fault.ts';
import { once } from '../../../support/once.ts';
import { type Region, tokenize } from '../lexer/lexer.ts';
import { Parser } from './parser.ts';

/** Consumes a `deferred` token, and gives a function that parses its region when it is first called. */
export function defer<T>(p: Parser, parse: (p: Parser) => T): () => T {
  const { input, deferredRegions, inAsync, inGenerator } = p;
  const { start } = p.advance();
  const parseRegion = (region: Region | undefined): T => {
    const tokens = region && tokenize(input.file, region, input.diagnostics)?.tokens;
    if (!region || !tokens) fault(`the index of ${input.file.path} does not match its text`);
    return parse(Object.assign(new Parser(input, tokens, region[2] ?? []), { inAsync, inGenerator }));
  };
  let result: T | undefined;
  return () => {
    result ??= parseRegion(deferredRegions.find((region) => region[0] === start));
    return result;
  };
}

/** Passes over a block, or over an expression up to its `;`, and gives a function that parses it when it is first called. */
export function skim<T>(p: Parser, what: 'block' | 'expression', parse: (p: Parser) => T): () => T {
  const later = p.fork();
  if (what === 'block') p.index = p.peek().partner + 1;
  else {
    while (!p.at(';') && !p.at('}') && !p.at('end'))
      p.index = p.at('<') ? p.index + 1 : Math.max(p.index, p.peek().partner) + 1;
  }
  const end = p.index;
  return once(() => {
    const result = parse(later);
    return later.index === end ? result : later.expected("';'");
  });
}
