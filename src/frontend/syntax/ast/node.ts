import type { Span } from '../../../support/source.ts';

export interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly span: Span;
}

/** A name, where it is declared or used. It is also an expression. */
export interface Identifier extends Node<'Identifier'> {
  readonly name: string;
}
