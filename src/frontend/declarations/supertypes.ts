/** Resolves what a class extends and implements, and drops what it may not. */
import type { InterfaceType } from '../../ir/types/type.ts';
import type * as ast from '../syntax/ast.ts';
import type { Context } from './context.ts';
import type { ClassElement } from './elements.ts';
import type { TypeScope } from './scope.ts';
import { findTypeElement, resolveType } from './type-resolution.ts';
import { Variance, varianceIn } from './variance.ts';
import { quoteType } from './wording.ts';

type Relation = 'extended' | 'implemented';

export function fillSupertypes(context: Context, cls: ClassElement, scope: TypeScope): void {
  const { def, ast: declaration } = cls;
  const resolve = (written: ast.NamedType, relation: Relation): InterfaceType | undefined => {
    const type = resolveSupertype(context, written, scope, relation);
    if (type) checkVariance(context, cls, type, written);
    else context.incompleteClasses.add(def);
    return type;
  };
  const superclass = declaration.superclass
    ? resolve(declaration.superclass, 'extended')
    : context.types.object;
  const interfaces: InterfaceType[] = [];
  for (const written of declaration.interfaces) {
    const type = resolve(written, 'implemented');
    if (!type) continue;
    if (type.class === superclass?.class || interfaces.some((other) => other.class === type.class)) {
      const relation = type.class === superclass?.class ? 'extends' : 'implements';
      const message = `'${cls.name}' already ${relation} '${type.class.displayName}'`;
      context.diagnostics.error('repeated-supertype', written.span, message);
    } else {
      interfaces.push(type);
    }
  }
  const { typeParameters, isAbstract, span } = cls;
  context.publication.builder.fillClass(def, { typeParameters, superclass, interfaces, isAbstract, span });
  context.publication.checkLater(() => {
    const wasCut = def.superclass !== superclass || def.interfaces.length < interfaces.length;
    if (wasCut) context.incompleteClasses.add(def);
  });
}

function resolveSupertype(
  context: Context,
  written: ast.NamedType,
  scope: TypeScope,
  relation: Relation,
): InterfaceType | undefined {
  const type = resolveType(context, written, scope, 'regular');
  if (type === context.errorType) return undefined;
  const refuse = (reason: string): undefined => {
    const name = type.kind === 'Interface' ? `'${type.class.displayName}'` : quoteType(type);
    context.diagnostics.error('invalid-supertype', written.span, `${name} can't be ${relation}, ${reason}`);
  };
  if (type.kind === 'Nullable') return refuse('because it is nullable');
  if (type.kind !== 'Interface') return refuse("because it isn't a class");
  if (namesTypeParameter(context, written, scope)) {
    return refuse(`because '${written.name.name}' stands for one of its own type parameters`);
  }
  const target = context.classOf(type.class);
  const { modifier } = target.ast;
  if (target.library.privateKey === scope.library.privateKey || !modifier) return type;
  if (modifier === 'interface') return relation === 'implemented' ? type : refuse('only implemented');
  if (modifier === 'base' && relation === 'extended') return type;
  return refuse(`because it is a ${modifier} class`);
}

/** Whether `written` names a typedef such as `typedef Same<T> = T`, which is no class whatever `T` is. */
function namesTypeParameter(context: Context, written: ast.NamedType, scope: TypeScope): boolean {
  const element = findTypeElement(context, written, scope);
  return element?.kind === 'typedef' && element.aliased.kind === 'Variable';
}

/** A class is covariant in its parameters, so its supertypes must be too. */
function checkVariance(
  context: Context,
  cls: ClassElement,
  type: InterfaceType,
  written: ast.NamedType,
): void {
  for (const variable of cls.typeParameters) {
    if (!(varianceIn(type, (other) => other === variable) & Variance.contravariant)) continue;
    const message = `'${variable.name}' can only be used covariantly in a supertype, and isn't in ${quoteType(type)}`;
    context.diagnostics.error('supertype-variance', written.span, message);
  }
}
