import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import { DeclaredClass } from '../elements/class.ts';
import { DeclaredExtension } from '../elements/extension.ts';
import { createMembers } from '../elements/members.ts';
import { DeclaredTypedef } from '../elements/typedef.ts';
import type { Library, TopLevelElement } from '../elements.ts';

/** An element for each top-level declaration of a file. */
export function createElements(
  context: Context,
  unit: ast.CompilationUnit,
  library: Library,
): TopLevelElement[] {
  return unit.declarations.flatMap((declaration): TopLevelElement[] => {
    switch (declaration.kind) {
      case 'TypedefDeclaration':
        return [new DeclaredTypedef(context, declaration, library)];
      case 'ExtensionDeclaration':
        return [new DeclaredExtension(context, declaration, library)];
      case 'FunctionDeclaration':
      case 'VariableDeclaration':
        return createMembers(context, declaration, library, undefined);
      default:
        return [new DeclaredClass(context, declaration, library)];
    }
  });
}

export function isNamed(element: TopLevelElement): boolean {
  return element.kind !== 'extension' || element.ast.name !== undefined;
}
