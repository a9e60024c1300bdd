import type { Element, Library, TopLevelElement, VariableElement } from '../../declarations/elements.ts';
import type { Scope } from '../../declarations/scope.ts';
import { childrenOf, type Syntax } from '../walk.ts';

/**
 * The static and top-level variables of a library, each after those that its initializer seems to
 * name. Checking one checks the constants and the inferred types that it uses, so in this order a
 * long chain of them needs no deep recursion.
 * Those of other libraries come too, since imports may form a cycle.
 */
export function variablesInOrderOfUse(
  library: Library,
  isChecked: (variable: VariableElement) => boolean,
): VariableElement[] {
  const pending = library.elements
    .flatMap((element): readonly TopLevelElement[] => ('members' in element ? element.members : [element]))
    .filter((element) => element.kind === 'variable')
    .filter(({ isStatic }) => isStatic)
    .reverse();
  const entered = new Set<VariableElement>();
  const ordered = new Set<VariableElement>();
  for (let variable = pending.at(-1); variable; variable = pending.at(-1)) {
    if (entered.has(variable)) {
      ordered.add(variable);
      pending.pop();
      continue;
    }
    entered.add(variable);
    for (const used of variablesNamedBy(variable)) {
      if (!used.library.isPlatform && !entered.has(used) && !isChecked(used)) pending.push(used);
    }
  }
  return [...ordered];
}

function variablesNamedBy({ initializer, scope }: VariableElement): VariableElement[] {
  const found: VariableElement[] = [];
  const pending: Syntax[] = initializer ? [initializer] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const element = elementNamedBy(node, scope);
    if (element?.kind === 'variable') found.push(element);
    for (const child of childrenOf(node)) pending.push(child);
  }
  return found;
}

/** What `name`, `C.name` or `prefix.C.name` stands for. */
function elementNamedBy(node: Syntax, scope: Scope, dots = 2): Element | undefined {
  if (node.kind === 'Identifier') return scope.lookup(node.name)?.read;
  if (node.kind !== 'PropertyAccess' || dots === 0) return undefined;
  const owner = elementNamedBy(node.target, scope, dots - 1);
  if (owner?.kind === 'prefix') return owner.scope.lookup(node.name.name)?.read;
  return owner && 'staticScope' in owner ? owner.staticScope.lookup(node.name.name)?.read : undefined;
}
