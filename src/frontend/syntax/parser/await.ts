import type { Parser } from './parser.ts';

/** What may start an operand and can't follow a name. */
const OPERAND_STARTS = [
  'integer',
  'double',
  'string',
  'null',
  'true',
  'false',
  'this',
  'new',
  'const',
] as const;

/** Outside an asynchronous function `await` is a name, unless what follows shows that the keyword was meant. */
export function atAwait(p: Parser): boolean {
  if (!p.atWord('await')) return false;
  if (p.inAsync || OPERAND_STARTS.some((kind) => p.at(kind, 1))) return true;
  // `await x = 1` declares a variable of a type with that name.
  return p.at('identifier', 1) && !p.atWord('as', 1) && !p.atWord('when', 1) && !p.at('=', 2);
}

export function atAwaitFor(p: Parser): boolean {
  return p.atWord('await') && p.at('for', 1);
}

export function skipAwait(p: Parser): void {
  const keyword = p.advance();
  if (p.inAsync) return;
  p.error('misplaced-await', p.spanOf(keyword), "'await' can only be used in an asynchronous function", {
    help: `write '${p.inGenerator ? 'async*' : 'async'}' before the function's body`,
  });
}
