import type * as ast from '../syntax/ast.ts';

/** Any node inside a body. The kinds that no walk tells apart are left out of the union. */
export type Syntax =
  | ast.Statement
  | ast.CollectionElement
  | ast.ConstructorDeclaration
  | ast.ConstructorInitializer
  | ast.SwitchGroup
  | ast.CatchClause;

/** The nodes directly inside `node`, in no particular order. */
export function childrenOf(node: Syntax): Syntax[] {
  const children: Syntax[] = [];
  for (const value of Object.values(node)) {
    if (isSyntax(value)) children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (isSyntax(item)) children.push(item);
  }
  return children;
}

function isSyntax(value: unknown): value is Syntax {
  return typeof value === 'object' && value !== null && 'kind' in value;
}
