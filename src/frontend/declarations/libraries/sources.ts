import type { FileIndex } from '../../syntax/index.ts';

export interface LibraryFile {
  readonly path: string;
  readonly text: string;
  readonly index: FileIndex;
}

/**
 * The platform's libraries, keyed by what follows `dart:`. The files of one library share a scope and
 * need no directives. All of them see one another, and share one private namespace.
 */
export type LibrarySources = Readonly<Record<string, readonly LibraryFile[]>>;
