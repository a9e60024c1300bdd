import type * as ast from '../../syntax/ast.ts';
import type { Pragma } from '../elements.ts';
import type { Scope } from '../scope.ts';

/** The annotations that call the platform's `pragma` on string literals, directly or through a constant. */
export function pragmasOf(annotations: readonly ast.Annotation[], scope: Scope): Pragma[] {
  return annotations.flatMap(({ expression }) => {
    if (expression.kind !== 'Identifier') return pragmaIn(expression, scope) ?? [];
    const named = scope.lookup(expression.name)?.read;
    const value = named?.kind === 'variable' && named.initializer;
    return (value && pragmaIn(value, named.scope)) || [];
  });
}

function pragmaIn(expression: ast.Expression, scope: Scope): Pragma | undefined {
  if (expression.kind !== 'Call' && expression.kind !== 'InstanceCreation') return undefined;
  const callee = expression.kind === 'Call' ? expression.callee : expression.constructorName.type.name;
  if (callee.kind !== 'Identifier' || callee.name !== 'pragma') return undefined;
  const cls = scope.lookup(callee.name)?.read;
  if (cls?.kind !== 'class' || !cls.library.isPlatform) return undefined;
  const [name, option] = expression.arguments.items.map(({ value }) =>
    value.kind === 'StringLiteral' ? value.value : undefined,
  );
  return name === undefined ? undefined : { name, option };
}
