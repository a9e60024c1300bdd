import type * as ast from '../../syntax/ast.ts';
import type { Element, Pragma } from '../elements.ts';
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

/** Whether an annotation names `staticInterop`. That decides what kind of type a class is, before any constant has a value. */
export function hasStaticInterop(annotations: readonly ast.Annotation[], scope: Scope): boolean {
  return annotations.some(({ expression }) => {
    const named = elementNamedBy(expression, scope);
    return named?.kind === 'variable' && named.name === 'staticInterop' && named.library.isPlatform;
  });
}

function elementNamedBy(expression: ast.Expression, scope: Scope): Element | undefined {
  if (expression.kind === 'Identifier') return scope.lookup(expression.name)?.read;
  if (expression.kind !== 'PropertyAccess') return undefined;
  const prefix = elementNamedBy(expression.target, scope);
  return prefix?.kind === 'prefix' ? prefix.scope.lookup(expression.name.name)?.read : undefined;
}
