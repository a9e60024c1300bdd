import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Access, ClassSyntax } from '../elements.ts';

export interface SuperUse {
  readonly name: string;
  readonly access: Access;
  readonly span: Span;
}

/** The members that the code of a mixin reaches through `super`. */
export function superUsesIn({ members, span }: ClassSyntax): SuperUse[] {
  const uses: SuperUse[] = [];
  if (!span.file.text.slice(span.start, span.end).includes('super')) return uses;
  const onlyWritten = new Set<ast.Expression>();
  const pending: object[] = [...members];
  for (const node of pending) {
    for (const child of Object.values(node).flat()) if (isNode(child)) pending.push(child);
    if (!isNode(node)) continue;
    if (node.kind === 'Assignment' || node.kind === 'Update') {
      const { target } = node;
      const name = memberOfSuper(target);
      if (name === '[]') uses.push({ name: '[]=', access: 'read', span: target.span });
      else if (name) uses.push({ name, access: 'write', span: target.span });
      if (!node.operator) onlyWritten.add(target);
    }
    const name = onlyWritten.has(node) ? undefined : memberOfSuper(node);
    if (name) uses.push({ name, access: 'read', span: node.span });
  }
  return uses;
}

/** Nodes of other kinds pass too, and are only walked through. */
function isNode(value: unknown): value is ast.Expression {
  return typeof value === 'object' && value !== null && 'kind' in value;
}

function memberOfSuper(node: ast.Expression): string | undefined {
  switch (node.kind) {
    case 'PropertyAccess':
      return node.target.kind === 'Super' ? node.name.name : undefined;
    case 'Index':
      return node.target.kind === 'Super' ? '[]' : undefined;
    case 'Call':
      return node.callee.kind === 'Super' ? 'call' : undefined;
    case 'Unary':
      return node.operand.kind === 'Super' ? node.operator.replace('-', 'unary-') : undefined;
    case 'Binary':
      return node.left.kind === 'Super' ? node.operator.replace('!=', '==') : undefined;
    default:
      return undefined;
  }
}
