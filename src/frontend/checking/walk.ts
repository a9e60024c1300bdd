import type * as ast from '../syntax/ast.ts';

/** Any node inside a body. The kinds that no walk tells apart are left out of the union. */
export type Syntax =
  | ast.Statement
  | ast.CollectionElement
  | ast.ConstructorDeclaration
  | ast.ConstructorInitializer
  | ast.SwitchGroup
  | ast.SwitchExpressionCase
  | ast.Pattern
  | ast.CatchClause;

/** The nodes directly inside `node`, in no particular order. */
export function childrenOf(node: Syntax): Syntax[] {
  const children: Syntax[] = [];
  for (const value of Object.values(node)) {
    if (isSyntax(value)) children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (isSyntax(item)) children.push(item);
  }
  if ('caseClause' in node && node.caseClause) {
    children.push(node.caseClause.pattern);
    if (node.caseClause.guard) children.push(node.caseClause.guard);
  }
  return children;
}

/** The first declaration of each name in `patterns`. */
export function variablesOf(patterns: readonly ast.Pattern[]): ast.Identifier[] {
  const names = new Map<string, ast.Identifier>();
  const visit = (pattern: ast.Pattern): void => {
    if (pattern.kind !== 'VariablePattern') partsOfPattern(pattern).forEach(visit);
    else if (!names.has(pattern.name.name)) names.set(pattern.name.name, pattern.name);
  };
  patterns.forEach(visit);
  return [...names.values()];
}

function partsOfPattern(pattern: ast.Pattern): readonly ast.Pattern[] {
  switch (pattern.kind) {
    case 'LogicalPattern':
      return pattern.operands;
    case 'ListPattern':
      return pattern.elements.flatMap((element) =>
        element.kind === 'RestPattern' ? (element.pattern ?? []) : element,
      );
    case 'MapPattern':
      return pattern.entries.map(({ value }) => value);
    case 'RecordPattern':
    case 'ObjectPattern':
      return pattern.fields.map((field) => field.pattern);
    default:
      return 'pattern' in pattern ? [pattern.pattern] : [];
  }
}

function isSyntax(value: unknown): value is Syntax {
  return typeof value === 'object' && value !== null && 'kind' in value;
}
