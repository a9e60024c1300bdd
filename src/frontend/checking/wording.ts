import type { Type } from '../../ir/types/type.ts';
import type { Note } from '../../support/diagnostics.ts';
import type { Span } from '../../support/source.ts';
import { likelyMeant } from '../../support/suggest.ts';
import type { Library } from '../declarations/elements.ts';
import { quoteType } from '../declarations/wording.ts';

export { counted, quoteType } from '../declarations/wording.ts';

/** `a 'String'`, `an 'int'`. */
export function aValueOf(type: Type): string {
  const text = quoteType(type);
  return `${/^'([aeioAEIO]|[FHLMNRSX]\b)/.test(text) ? 'an' : 'a'} ${text}`;
}

export function didYouMean(name: string, candidates: Iterable<string>): string | undefined {
  const others = [...candidates].filter((candidate) => candidate !== name);
  const meant = name.length > 1 ? likelyMeant(name, others) : undefined;
  return meant && `did you mean '${meant}'?`;
}

/** A note at a declaration. The platform's source is not the user's to read, so there it has no place. */
export function noteAt(element: { readonly span: Span; readonly library: Library }, message: string): Note {
  return { message, span: element.library.isPlatform ? undefined : element.span };
}
