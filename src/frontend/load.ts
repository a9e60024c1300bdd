/** Loads a program's declarations, with a checker for their bodies. */
import { TypeStore } from '../ir/types/store.ts';
import type { Diagnostics } from '../support/diagnostics.ts';
import { Checker } from './checking/index.ts';
import type { Library } from './declarations/elements.ts';
import { type Declarations, type DeclarationsInput, loadDeclarations } from './declarations/index.ts';

export type LoadInput = Omit<DeclarationsInput, 'types' | 'inferInitializer'>;

export interface Loaded {
  readonly declarations: Declarations;
  readonly bodies: Checker;
}

export function load(input: LoadInput, diagnostics: Diagnostics): Loaded | undefined {
  const declarations = loadDeclarations(
    {
      ...input,
      types: new TypeStore(),
      inferInitializer: (variable) => bodies.inferInitializer(variable),
    },
    diagnostics,
  );
  if (!declarations) return undefined;
  const bodies: Checker = new Checker(declarations, diagnostics);
  return { declarations, bodies };
}

export function checkLibraries({ declarations, bodies }: Loaded, libraries: readonly Library[]): void {
  for (const library of libraries) declarations.validate(library);
  for (const library of libraries) bodies.checkLibrary(library);
}
