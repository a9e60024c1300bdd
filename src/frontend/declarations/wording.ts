import { formatType } from '../../ir/types/format.ts';
import type { Type } from '../../ir/types/type.ts';
import type { Advice } from '../../support/diagnostics.ts';
import { deepestType } from '../../support/limits.ts';
import type { Span } from '../../support/source.ts';
import { likelyMeant } from '../../support/suggest.ts';
import type { ConstructorElement, MemberElement } from './elements.ts';

export const TYPE_TOO_DEEP: string = `the type of this is nested too deeply: the limit is ${deepestType} levels`;

export function quoteType(type: Type): string {
  return `'${formatType(type)}'`;
}

/** `'Box.value'`, `'Box.named'`, or `'Box'` for an unnamed constructor. */
export function quoteMember(member: MemberElement | ConstructorElement): string {
  const { name } = member;
  if (member.kind === 'constructor')
    return name === 'new' ? `'${member.owner.name}'` : `'${member.owner.name}.${name}'`;
  const container = (member.origin ?? member).owner ?? member.extension;
  return container?.ast.name ? `'${container.name}.${name}'` : `'${name}'`;
}

export function nounFor({ kind, owner, extension }: MemberElement): string {
  if (kind === 'function') return owner || extension ? 'method' : 'function';
  return kind === 'variable' && (owner || extension) ? 'field' : kind;
}

/** `1 type argument`, `2 type arguments`, `no type arguments`. */
export function counted(count: number, noun: string): string {
  return `${count === 0 ? 'no' : count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a`, `a and b`, `a, b and c`, with a long tail left out. */
export function listed(items: readonly string[]): string {
  const shown = items.length > 5 ? [...items.slice(0, 4), `${items.length - 4} more`] : items;
  return new Intl.ListFormat('en-GB').format(shown);
}

export function noteAt(span: Span, message: string): Advice {
  return { notes: [{ message, span }] };
}

export function suggestion(name: string, candidates: Iterable<string>): Advice {
  const meant = likelyMeant(name, candidates);
  return meant === undefined || meant === name ? {} : { help: `did you mean '${meant}'?` };
}
