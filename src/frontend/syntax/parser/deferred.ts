import { fault } from '../../../support/fault.ts';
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
